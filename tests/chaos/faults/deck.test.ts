import { expect, test } from 'vitest';

import { Random } from '../random.ts';
import { Deck, FAULTS } from './deck.ts';

const KINDS = Object.keys(FAULTS);

function round(seed: number, most: number): string[][] {
  const deck = new Deck(KINDS, new Random(seed));
  const hands: string[][] = [];
  while (hands.flat().length < KINDS.length) hands.push(deck.deal(most));
  return hands;
}

test('a round has each fault once, in an order that its seed decides', () => {
  expect(round(1, 3).flat().sort()).toEqual([...KINDS].sort());
  expect(round(1, 3)).toEqual(round(1, 3));
  expect(round(1, 3)).not.toEqual(round(2, 3));
  expect(round(1, 1)).toHaveLength(KINDS.length);
});

test("faults overlap, but never the loss of Redis's data with that of an owner", () => {
  const hands = Array.from({ length: 200 }, (_, seed) => round(seed, 3)).flat();
  const meet = (a: string, b: string) => hands.some((hand) => hand.includes(a) && hand.includes(b));
  expect(meet('kill-node', 'redis-restart')).toBe(true);
  expect(meet('kill-gateway', 'redis-empty')).toBe(true);
  expect(meet('kill-node', 'redis-empty')).toBe(false);
  expect(meet('kill-gateway', 'redis-deletes-keys')).toBe(false);
  expect(meet('freeze-node', 'proxy-to-stale-replica')).toBe(false);
});
