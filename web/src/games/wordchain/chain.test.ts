import { expect, test } from 'vitest';
import { Chain } from './chain';

const words = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, n) => ({ word: `w${from + n}` }));
const state = (length: number, round = 1) => ({
  round,
  length,
  recent: words(Math.max(0, length - 4), length),
});

/** A chain, and a room whose round 1 has `length` words. */
function setUp(length: number) {
  const seen = { asked: [] as number[], words: [] as { word: string }[] };
  const chain = new Chain(
    (from) => {
      seen.asked.push(from);
      return Promise.resolve({
        ok: true,
        page: { round: 1, from, words: words(from, Math.min(from + 100, length)) },
      });
    },
    (known) => (seen.words = known),
  );
  return { chain, seen };
}

test('a chain that was followed from its start needs no history', async () => {
  const { chain, seen } = setUp(9);
  for (let length = 1; length <= 9; length++) chain.take(state(length));
  expect(await chain.complete()).toBe(true);
  expect(seen).toMatchObject({ asked: [], words: words(0, 9) });
});

test('words that were missed are fetched once, page by page', async () => {
  const { chain, seen } = setUp(250);
  chain.take(state(3));
  chain.take(state(250));
  expect(await Promise.all([chain.complete(), chain.complete()])).toEqual([true, true]);
  expect(seen).toMatchObject({ asked: [3, 103, 203], words: words(0, 250) });
});

test("a page of the last game is not mixed into the next game's chain", async () => {
  const { chain, seen } = setUp(50);
  chain.take(state(50));
  const filling = chain.complete();
  chain.take(state(1, 2));
  await filling;
  expect(seen.words).toMatchObject(words(0, 1));
});

test('a page that fills nothing is not asked for again and again', async () => {
  const { chain, seen } = setUp(0);
  chain.take(state(50));
  expect(await chain.complete()).toBe(false);
  expect(seen.asked).toEqual([0]);
});
