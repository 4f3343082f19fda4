import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { CROWD_MS } from './backoff.js';
import { PATIENCE_MS, PING_EVERY_MS, WAKE_PATIENCE_MS } from './connection.js';
import { Bench } from './testing.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('waits double up to a limit, and start over only once the room has answered', () => {
  const bench = Bench.seated();
  const fail = () => {
    bench.drop();
    const wait = bench.nextTry();
    bench.open();
    return wait;
  };
  expect(Array.from({ length: 7 }, fail)).toEqual([250, 500, 1000, 2000, 4000, 5000, 5000]);
  bench.view();
  expect(fail()).toBe(250);
});

test.each([1012, 1013])('clients that are sent away with %i return spread out', (code) => {
  const shares = [0.05, 0.25, 0.5, 0.95];
  const waits = shares.map((share) => {
    const bench = Bench.seated(() => share);
    bench.drop(code);
    const wait = bench.nextTry();
    bench.client.close();
    return wait;
  });
  expect(waits).toEqual(shares.map((share) => share * CROWD_MS));
});

test('a silent room keeps its socket for as long as pings are answered', () => {
  const bench = Bench.seated();
  for (let pings = 0; pings < 100; pings++) {
    vi.advanceTimersByTime(PING_EVERY_MS);
    expect(bench.socket.sent.splice(0)).toEqual([{ t: 'ping' }]);
    bench.tell({ t: 'pong' });
  }
  expect(bench.sockets).toHaveLength(1);
});

test('an unanswered ping ends the socket', () => {
  const bench = Bench.seated();
  expect(bench.nextTry()).toBe(PING_EVERY_MS + PATIENCE_MS);
  expect([bench.sockets[0]?.closed, bench.client.state.status]).toEqual([true, 'reconnecting']);
});

test('a socket that never opens is given up', () => {
  const bench = Bench.seated();
  bench.drop();
  bench.nextTry();
  expect(bench.nextTry()).toBe(PATIENCE_MS + 500);
});

test('waking cuts a wait short', () => {
  const bench = Bench.seated();
  bench.drop();
  bench.client.wake();
  expect(bench.sockets).toHaveLength(2);
});

test('waking tests a socket that looks open, and keeps it if it answers', () => {
  const bench = Bench.seated();
  bench.client.wake();
  bench.tell({ t: 'pong' });
  vi.advanceTimersByTime(WAKE_PATIENCE_MS);
  expect(bench.sockets).toHaveLength(1);
  bench.client.wake();
  expect(bench.nextTry()).toBe(WAKE_PATIENCE_MS);
});

test('waking after the device has slept takes a new socket at once', () => {
  const bench = Bench.seated();
  vi.setSystemTime(Date.now() + 60_000);
  bench.client.wake();
  expect(bench.sockets).toHaveLength(2);
});
