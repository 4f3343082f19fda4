import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { ENTRY_RETRIES } from './client.js';
import { OUTBOX_MAX } from './outbox.js';
import { parseCode } from './protocol.js';
import { Bench, SEAT } from './testing.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const START = { t: 'start' };
const CHAT = { t: 'chat', text: 'chào' };
const RESUME = { t: 'resume', ...SEAT } as const;

describe('entering', () => {
  const JOIN = { t: 'join', code: SEAT.code, name: 'An' } as const;

  test('succeeds with the first view', async () => {
    const bench = new Bench();
    const answer = bench.client.enter(JOIN);
    expect(bench.client.state.status).toBe('entering');
    bench.open();
    expect(bench.taken()).toEqual([JOIN]);
    bench.tell({ t: 'session', ...SEAT });
    bench.view({ v: 7 });
    expect(await answer).toEqual({ ok: true });
    expect(bench.client.state).toMatchObject({
      status: 'live',
      seat: SEAT,
      view: { v: 7, players: [] },
    });
  });

  test('a refusal ends the stay and closes the socket', async () => {
    const bench = new Bench();
    const answer = bench.client.enter(JOIN);
    bench.open();
    bench.tell({ t: 'error', code: 'room_full' });
    expect(await answer).toEqual({ ok: false, code: 'room_full' });
    expect([bench.client.state.status, bench.socket.closed, vi.getTimerCount()]).toEqual([
      'idle',
      true,
      0,
    ]);
  });

  test('`unavailable` is tried again, but not for ever', async () => {
    const bench = new Bench();
    const answer = bench.client.enter(JOIN);
    bench.open();
    for (let tries = 0; tries <= ENTRY_RETRIES; tries++) {
      expect(bench.taken()).toEqual([JOIN]);
      bench.tell({ t: 'error', code: 'unavailable' });
      vi.advanceTimersByTime(5000);
    }
    expect(await answer).toEqual({ ok: false, code: 'unavailable' });
  });

  test('a socket lost after `session` is followed by a resume, not a second join', () => {
    const bench = new Bench();
    void bench.client.enter(JOIN);
    bench.open();
    bench.tell({ t: 'session', ...SEAT });
    bench.reconnect();
    expect(bench.taken()).toEqual([RESUME]);
  });

  test('a watcher watches again after a break, and cannot command', async () => {
    const bench = new Bench();
    void bench.client.enter({ t: 'watch', code: SEAT.code });
    bench.open();
    bench.view({ you: undefined });
    bench.reconnect();
    expect(bench.taken()).toEqual([{ t: 'watch', code: SEAT.code }]);
    expect(await bench.client.send(START)).toEqual({ ok: false, code: 'not_in_room' });
  });

  test('a waiting player who is moved resumes the new seat, without the old version', () => {
    const bench = Bench.seated();
    bench.view({ v: 9 });
    bench.tell({ t: 'session', code: 'AAAAAA', token: 'new' });
    bench.reconnect();
    expect(bench.taken()).toEqual([{ t: 'resume', code: 'AAAAAA', token: 'new' }]);
  });
});

describe('commands', () => {
  test('go one at a time, with rising seq, each answered by its own ack or error', async () => {
    const bench = Bench.seated();
    const answers = Promise.all([bench.client.send(START), bench.client.send(CHAT)]);
    expect(bench.taken()).toEqual([{ ...START, seq: 1 }]);
    bench.tell({ t: 'error', seq: 1, code: 'unknown_word', suggestion: 'học sinh' });
    expect(bench.taken()).toEqual([{ ...CHAT, seq: 2 }]);
    bench.view({ ack: 0 });
    bench.tell({ t: 'event', kind: 'chat', id: 1, ack: 2 });
    expect(await answers).toMatchObject([
      { ok: false, code: 'unknown_word', suggestion: 'học sinh' },
      { ok: true },
    ]);
  });

  test('continue above the ack of a seat that is resumed afresh', () => {
    const bench = new Bench();
    void bench.client.enter(RESUME);
    void bench.client.send(START);
    bench.open();
    bench.view({ ack: 41 });
    expect(bench.taken()).toEqual([RESUME, { ...START, seq: 42 }]);
    expect(bench.client.state.seat).toEqual(SEAT);
  });

  test.each([
    { ack: 0, resent: [{ ...START, seq: 1 }] },
    { ack: 1, resent: [] },
  ])(
    'an unanswered one is sent again only if it was not applied (ack $ack)',
    async ({ ack, resent }) => {
      const bench = Bench.seated();
      const answer = bench.client.send(START);
      bench.reconnect();
      expect(bench.taken()).toEqual([{ ...RESUME, v: 1 }]);
      bench.view({ ack });
      expect(bench.taken()).toEqual(resent);
      bench.tell({ t: 'ack', ack: 1 });
      expect(await answer).toEqual({ ok: true });
    },
  );

  test('`unavailable` is tried again with the same seq, ahead of later commands', () => {
    const bench = Bench.seated();
    void bench.client.send(START);
    void bench.client.send(CHAT);
    bench.taken();
    bench.tell({ t: 'error', seq: 1, code: 'unavailable' });
    expect(bench.taken()).toEqual([]);
    vi.advanceTimersByTime(500);
    expect(bench.taken()).toEqual([{ ...START, seq: 1 }]);
  });

  test('are not sent again during a recovery, since the gateway does that', () => {
    const bench = Bench.seated();
    void bench.client.send(START);
    bench.tell({ t: 'status', room: 'recovering' });
    expect(bench.client.state.status).toBe('recovering');
    bench.view();
    expect(bench.client.state.status).toBe('live');
    expect(bench.taken()).toHaveLength(1);
  });

  test('the queue is bounded', async () => {
    const { client } = Bench.seated();
    for (let n = 0; n < OUTBOX_MAX; n++) void client.send(CHAT);
    expect(await client.send(CHAT)).toEqual({ ok: false, code: 'rate_limited' });
  });

  test.each([
    { t: 'bye', reason: 'left' },
    { t: 'error', code: 'bad_token' },
  ])('a leave whose answer was lost succeeds on $t', async (reply) => {
    const bench = Bench.seated();
    const answer = bench.client.leave();
    bench.reconnect();
    bench.tell(reply);
    expect(await answer).toEqual({ ok: true });
    expect(bench.client.state.ended).toEqual({ code: SEAT.code, reason: 'left' });
  });

  // A seeded run of lost commands, lost answers and refusals against a room that follows the protocol.
  test.each([1, 2, 3, 4, 5])(
    'each is applied once or refused, and truly answered (seed %i)',
    async (seed) => {
      const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
      const bench = Bench.seated(random);
      const numbers = Array.from({ length: 100 }, (_, n) => n);
      const answers = Promise.all(numbers.map((n) => bench.client.send({ t: 'say', n })));
      const legal = (n: number) => n % 3 > 0;
      const applied: number[] = [];
      let ack = 0;
      for (
        let command;
        (command = bench.taken().at(-1) as { seq: number; n: number } | undefined);
      ) {
        const { seq, n } = command;
        const fate = random();
        if (fate > 0.2 && legal(n) && seq > ack) {
          applied.push(n);
          ack = seq;
        }
        if (fate < 0.4) {
          bench.reconnect();
          bench.taken();
          bench.view({ ack });
        } else {
          bench.tell(seq > ack ? { t: 'error', seq, code: 'no' } : { t: 'ack', ack });
        }
      }
      expect(applied).toEqual(numbers.filter(legal));
      expect((await answers).map(({ ok }) => ok)).toEqual(numbers.map(legal));
    },
  );
});

describe('a seat', () => {
  test('that is replaced is not resumed, and its commands are cancelled', async () => {
    const bench = Bench.seated();
    const answer = bench.client.send(START);
    bench.tell({ t: 'bye', reason: 'replaced' });
    bench.drop();
    bench.client.wake();
    vi.advanceTimersByTime(60_000);
    expect(bench.sockets).toHaveLength(1);
    expect(bench.client.state.ended?.reason).toBe('replaced');
    expect(await answer).toEqual({ ok: false, code: 'cancelled' });
  });

  test.each(['unavailable', 'rate_limited', 'server_full'])('is never given up for %s', (code) => {
    const bench = Bench.seated();
    bench.reconnect();
    for (let tries = 0; tries < 3 * ENTRY_RETRIES; tries++) {
      expect(bench.taken()).toMatchObject([RESUME]);
      bench.tell({ t: 'error', code });
      vi.advanceTimersByTime(5000);
    }
    expect(bench.client.state).toMatchObject({ status: 'reconnecting', seat: SEAT });
  });

  test.each(['bad_token', 'room_not_found'])('is given up for %s', (code) => {
    const bench = Bench.seated();
    bench.reconnect();
    bench.tell({ t: 'error', code });
    expect(bench.client.state).toMatchObject({
      status: 'idle',
      seat: null,
      ended: { reason: code },
    });
  });
});

describe('other messages', () => {
  test('chat that a resume repeats is kept once, in order', () => {
    const bench = Bench.seated();
    for (const id of [5, 3, 5, 8]) bench.tell({ t: 'event', kind: 'chat', id });
    expect(bench.client.state.chat.map(({ id }) => id)).toEqual([3, 5, 8]);
  });

  test('a late listener is given the events that it missed', () => {
    const bench = Bench.seated();
    const kinds: string[] = [];
    bench.tell({ t: 'event', kind: 'early' });
    const stop = bench.client.onEvent(({ kind }) => kinds.push(kind));
    bench.tell({ t: 'event', kind: 'late' });
    stop();
    bench.tell({ t: 'event', kind: 'unheard' });
    expect(kinds).toEqual(['early', 'late']);
  });

  test('relays carry no seq, and are dropped rather than sent late', () => {
    const bench = Bench.seated();
    bench.client.relay({ t: 'paddle', y: 1 });
    expect(bench.taken()).toEqual([{ t: 'paddle', y: 1 }]);
    bench.reconnect();
    bench.client.relay({ t: 'paddle', y: 2 });
    bench.view();
    expect(bench.taken()).toMatchObject([RESUME]);
  });

  test('history is asked again after a break, and answered in order', async () => {
    const bench = Bench.seated();
    const pages = Promise.all([
      bench.client.history({ from: 0 }),
      bench.client.history({ from: -1 }),
    ]);
    bench.reconnect();
    bench.view();
    expect(bench.taken()).toMatchObject([RESUME, { t: 'history', from: 0 }]);
    bench.tell({ t: 'history', from: 0 });
    bench.tell({ t: 'error', code: 'bad_message' });
    expect(await pages).toMatchObject([{ page: { from: 0 } }, { code: 'bad_message' }]);
  });

  test('what is not a message is ignored', () => {
    const bench = Bench.seated();
    const before = bench.client.state;
    for (const data of ['', 'null', '[1]', '{"t":7}', '{"t":"novel"}'])
      bench.socket.onmessage?.({ data });
    expect(bench.client.state).toBe(before);
  });
});

test.each([
  ['k7m2qx', 'K7M2QX'],
  [' K7M – 2QX ', 'K7M2QX'],
  ['join me: https://parlor.test/r/K7M2QX?from=chat', 'K7M2QX'],
  ['K7M2Q', null],
  ['K7M2Q0', null],
  ['K7M2QL', null],
])('the code in %j is %s', (typed, code) => {
  expect(parseCode(typed)).toBe(code);
});
