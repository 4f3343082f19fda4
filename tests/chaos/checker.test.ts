import { describe, expect, test } from 'vitest';

import { must } from '../harness/wait.ts';
import { check, type History, type Stored, type Violation } from './checker.ts';
import { wordChain } from './games/wordchain.ts';
import { Storm } from './storm.ts';

interface Room {
  an: History;
  binh: History;
  stored: Stored;
}

function soundRoom(): Room {
  const history = (): History => ({
    views: [
      { v: 4, position: 'first' },
      { v: 6, position: 'second' },
    ],
    moves: [
      { index: 0, move: 'tea' },
      { index: 1, move: 'ant' },
    ],
    chat: [
      { id: 3, text: 'hello' },
      { id: 5, text: 'your turn' },
    ],
    wrongs: [],
  });
  const stored = { v: 7, moves: ['tea', 'ant', 'toe'], chat: [{ id: 5, text: 'your turn' }] };
  return { an: history(), binh: history(), stored };
}

const HARM: [string, Violation['kind'], (room: Room) => unknown][] = [
  ['a move missing from Redis', 'lost', ({ stored }) => stored.moves.splice(1)],
  ['another move in its place', 'lost', ({ stored }) => (stored.moves[1] = 'axe')],
  [
    'a move that one player alone saw',
    'lost',
    ({ an }) => an.moves.push({ index: 2, move: 'tin' }),
  ],
  ['a version missing from Redis', 'lost', ({ stored }) => (stored.v = 5)],
  ['a line missing from Redis', 'lost', ({ an }) => an.chat.push({ id: 6, text: 'hm' })],
  ['a move stored twice', 'doubled', ({ stored }) => stored.moves.push('ant')],
  ['a line said twice', 'doubled', ({ stored }) => stored.chat.push({ id: 7, text: 'hello' })],
  [
    'two positions at one version',
    'forked',
    ({ an }) => an.views.push({ v: 6, position: 'other' }),
  ],
  ['two lines with one id', 'forked', ({ binh }) => binh.chat.push({ id: 3, text: 'bye' })],
  ['an old view', 'rewound', ({ binh }) => binh.views.push({ v: 4, position: 'first' })],
  ['a lost turn', 'wronged', ({ an }) => an.wrongs.push('the game ended by timeout')],
];

describe('the checker', () => {
  test('accepts a room whose last move nobody saw and whose old chat is forgotten', () => {
    const { an, binh, stored } = soundRoom();
    expect(check([an, binh], stored)).toEqual({ moves: 2, lines: 2, violations: [] });
  });

  test.for(HARM)('finds %s', ([, kind, harm]) => {
    const room = soundRoom();
    harm(room);
    const { violations } = check([room.an, room.binh], room.stored);
    expect([...new Set(violations.map((violation) => violation.kind))]).toEqual([kind]);
  });

  test('finds the loss when a real room is rolled back in Redis', async ({ onTestFinished }) => {
    const storm = new Storm({
      seed: 1,
      games: [wordChain(10)],
      leaseMs: 60_000,
      kinds: [],
      overlap: 1,
      faults: 0,
      seconds: 0,
    });
    onTestFinished(() => storm.close());
    await storm.start();
    const table = must(storm.tables[0]);
    const { cluster } = storm.arena;
    const older = await cluster.store.read(table.seat.code);
    const seen = () => must(table.players[0]?.history.moves.at(-1)).index;
    const later = seen() + 5;
    await expect.poll(seen).toBeGreaterThan(later);

    await Promise.all(cluster.nodes.map((node) => node.kill()));
    await cluster.store.plant(older);
    await storm.auditAll();
    expect(storm.violations.map(({ kind, detail }) => `${kind} ${detail}`).join()).toMatch(
      /lost .* move \d+/,
    );
  });
});
