import { describe, expect, test } from 'vitest';
import { POWERS, type Power } from './atlas';
import { choicesFor } from './choices';
import { Draft } from './draft.svelte';
import type { Position } from './types';

type Holdings = Partial<Record<Power, string[]>>;

function position(units: Holdings, more: Partial<Position> = {}, centres: Holdings = {}): Position {
  const whole = (part: Holdings) =>
    Object.fromEntries(POWERS.map((power) => [power, part[power] ?? []])) as Position['units'];
  const date = { phase: 1, year: 1901, season: 'spring', stage: 'movement' } as const;
  return { ...date, units: whole(units), centres: whole(centres), dislodged: [], ...more };
}

const texts = (at: Position, power: Power) => choicesFor(at, power).map(({ text }) => text);

function drafting(at: Position) {
  const given: string[] = [];
  const draft = new Draft(
    () => choicesFor(at, 'france'),
    (text) => given.push(text),
  );
  return { draft, given };
}

describe('choices', () => {
  test('a fleet on one coast has that coast’s moves, and supports only where it could go', () => {
    expect(texts(position({ france: ['F spa/nc'], italy: ['A mar'] }), 'france')).toEqual([
      'F spa/nc - gas',
      'F spa/nc - mao',
      'F spa/nc - por',
      'F spa/nc H',
      'F spa/nc S A mar - gas',
    ]);
  });

  test('a fleet convoys only where it can be part of the chain', () => {
    const offered = texts(position({ england: ['F eng', 'F mao', 'A lon'] }), 'england');
    expect(offered).toContain('A lon - por');
    expect(offered).toContain('F mao C A lon - por');
    expect(offered).toContain('F eng C A lon - bel');
    expect(offered).not.toContain('F mao C A lon - bel');
    expect(offered).not.toContain('F eng S A lon - bel');
  });

  test('a dislodged unit retreats or disbands', () => {
    const dislodged: Position['dislodged'] = [{ power: 'italy', unit: 'A ven', retreats: ['tus'] }];
    const at = position({ italy: ['A rom'] }, { stage: 'retreats', dislodged });
    expect(texts(at, 'italy')).toEqual(['A ven - tus', 'Disband A ven']);
  });

  test('builds go in empty home centres that are still owned', () => {
    const centres = { russia: ['mos', 'rum', 'stp', 'war'], turkey: ['sev'] };
    const at = position({ russia: ['A war'], italy: ['A rom'] }, { stage: 'adjustments' }, centres);
    expect(texts(at, 'russia')).toEqual([
      'Build A mos',
      'Build A stp',
      'Build F stp/nc',
      'Build F stp/sc',
    ]);
    expect(texts(at, 'italy')).toEqual(['Disband A rom']);
  });
});

describe('a draft', () => {
  const at = position({ france: ['A par', 'A mar', 'F mao'], germany: ['A mun'] });

  test('moves with two taps, and holds with two on the same unit', () => {
    const { draft, given } = drafting(at);
    for (const province of ['mun', 'par', 'mos', 'par', 'bur', 'mar', 'mar']) draft.tap(province);
    expect(given).toEqual(['A par - bur', 'A mar H']);
  });

  test('asks whom to support, and then where', () => {
    const { draft, given } = drafting(at);
    draft.tap('mar');
    draft.choose('support');
    expect([...draft.targets].sort()).toEqual(['mao', 'mun', 'par']);
    draft.tap('mun');
    expect(draft.targets).toEqual(['bur']);
    draft.tap('bur');
    expect(given).toEqual(['A mar S A mun - bur']);
  });

  test('asks for a coast when there are two', () => {
    const { draft, given } = drafting(at);
    draft.tap('mao');
    draft.tap('spa');
    expect(given).toEqual([]);
    expect(draft.endings.map(({ text }) => text)).toEqual(['F mao - spa/nc', 'F mao - spa/sc']);
  });
});
