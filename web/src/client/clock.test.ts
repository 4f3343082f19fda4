import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Bench, SEAT } from './testing.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The room's clock, as the client has it after some time. */
function after(bench: Bench, ms: number): number {
  vi.advanceTimersByTime(ms);
  return bench.client.now();
}

test("runs on from a view, by half a round trip ahead, whatever the device's date", () => {
  const bench = new Bench();
  void bench.client.enter({ t: 'resume', ...SEAT });
  bench.open(100);
  bench.view({ now: 48_000 });
  vi.setSystemTime(0);
  expect(after(bench, 1000)).toBe(49_050);
});

test('a view that comes a little late does not move it back', () => {
  const bench = Bench.seated();
  after(bench, 1000);
  bench.view({ now: 850 });
  expect(after(bench, 0)).toBe(1000);
});

test('a small step back is followed once several views agree', () => {
  const bench = Bench.seated();
  for (let views = 0; views < 5; views++) {
    vi.advanceTimersByTime(1000);
    bench.view({ now: views * 1000 + 700 });
  }
  expect(after(bench, 0)).toBe(4700);
});

test('a clock that was set back is followed', () => {
  const bench = Bench.seated();
  after(bench, 5000);
  bench.view({ now: 2000 });
  expect(after(bench, 100)).toBe(2100);
});

test('stands still during a recovery, and then takes even a small step back', () => {
  const bench = Bench.seated();
  after(bench, 1000);
  bench.tell({ t: 'status', room: 'recovering' });
  expect(after(bench, 6000)).toBe(1000);
  bench.view({ now: 900 });
  expect(after(bench, 50)).toBe(950);
});

test('stands still while it is held', () => {
  const bench = Bench.seated();
  bench.view({ now: 700, held: true });
  expect(after(bench, 6000)).toBe(700);
  bench.view({ now: 700 });
  expect(after(bench, 50)).toBe(750);
});

test.each([
  { code: 1006, shown: 200 },
  { code: 1012, shown: 0 },
])('after close code $code it shows $shown', ({ code, shown }) => {
  const bench = Bench.seated();
  bench.drop(code);
  expect(after(bench, 200)).toBe(shown);
});
