import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Bench, SEAT } from './testing.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('a shared screen makes one room, and watches it after a break', async () => {
  const bench = new Bench();
  const entered = bench.client.enter({ t: 'create', game: 'quiz', screen: true });
  bench.open();
  expect(bench.taken()).toEqual([{ t: 'create', game: 'quiz', screen: true }]);
  bench.view({ you: undefined, ack: undefined });
  expect(await entered).toEqual({ ok: true });
  expect(await bench.client.send({ t: 'start' })).toMatchObject({ code: 'not_in_room' });

  bench.reconnect();
  expect(bench.taken()).toEqual([{ t: 'watch', code: SEAT.code }]);
});
