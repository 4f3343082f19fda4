/** No promise waits for ever, and no command is failed for another message's fault. */
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { SUSPECT_PATIENCE_MS } from './blame.js';
import { MESSAGE_BYTES_MAX } from './connection.js';
import { Bench } from './testing.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const START = { t: 'start' };
const PADDLE = { t: 'paddle', y: 1 };
const BAD = { t: 'error', code: 'bad_message' };
const REFUSED = { ok: false, code: 'bad_message' };

describe('a refusal with no seq', () => {
  test('fails the command at once if nothing else could have caused it', async () => {
    const bench = Bench.seated();
    const answers = Promise.all([bench.client.send(START), bench.client.send(START)]);
    bench.tell(BAD);
    bench.tell({ t: 'ack', ack: 2 });
    expect(await answers).toMatchObject([REFUSED, { ok: true }]);
  });

  test.each([
    { cause: 'a relay', code: 'bad_message', send: (b: Bench) => b.client.relay(PADDLE) },
    { cause: 'history', code: 'bad_message', send: (b: Bench) => void b.client.history() },
    { cause: 'a ping', code: 'rate_limited', send: (b: Bench) => b.client.wake() },
  ])('for $cause spares the command, the next one and the socket', async ({ code, send }) => {
    const bench = Bench.seated();
    send(bench);
    const answers = Promise.all([bench.client.send(START), bench.client.send(START)]);
    bench.tell({ t: 'error', code });
    bench.tell({ t: 'ack', ack: 1 });
    vi.advanceTimersByTime(SUSPECT_PATIENCE_MS);
    bench.tell({ t: 'ack', ack: 2 });
    expect(await answers).toEqual([{ ok: true }, { ok: true }]);
    expect(bench.sockets).toHaveLength(1);
  });

  test.each(['bad_message', 'rate_limited'])(
    'amid relays is traced to the command by sending it alone (%s)',
    async (code) => {
      const bench = Bench.seated();
      const answer = bench.client.send(START);
      for (let third = 0; third < 3; third++) {
        bench.client.relay(PADDLE);
        bench.tell({ t: 'error', code });
        vi.advanceTimersByTime(SUSPECT_PATIENCE_MS / 3);
      }
      expect(bench.sockets).toHaveLength(2);
      const page = bench.client.history();
      bench.open();
      bench.view();
      bench.client.relay(PADDLE);
      expect(bench.taken().map(({ t }) => t)).toEqual(['resume', 'start']);

      bench.tell({ t: 'error', code });
      expect(await answer).toMatchObject({ ok: false, code });
      bench.client.relay(PADDLE);
      expect(bench.taken()).toEqual([{ t: 'history' }, PADDLE]);
      bench.tell({ t: 'history' });
      expect(await page).toMatchObject({ ok: true });
    },
  );

  test('does not fail a command that was only slow', async () => {
    const bench = Bench.seated();
    bench.client.relay(PADDLE);
    const answer = bench.client.send(START);
    bench.tell(BAD);
    bench.tell({ t: 'status', room: 'recovering' });
    vi.advanceTimersByTime(2 * SUSPECT_PATIENCE_MS);
    expect(bench.sockets).toHaveLength(1);

    bench.view();
    expect(bench.nextTry()).toBe(SUSPECT_PATIENCE_MS);
    bench.open();
    bench.view({ ack: 1 });
    expect(await answer).toEqual({ ok: true });
  });
});

describe('what a gateway would never answer is refused unsent:', () => {
  const room = MESSAGE_BYTES_MAX - JSON.stringify({ t: 'chat', text: '', seq: 1 }).length;

  test.each([
    { what: 'a command a byte too long', command: { t: 'chat', text: 'x'.repeat(room + 1) } },
    { what: 'one too long in UTF-8', command: { t: 'chat', text: 'ữ'.repeat(room / 2) } },
    { what: 'one that JSON cannot hold', command: { t: 'chat', text: 1n } },
    { what: 'a ping as a command', command: { t: 'ping' } },
    { what: 'history as a command', command: { t: 'history' } },
  ])('$what', async ({ command }) => {
    const bench = Bench.seated();
    const answer = bench.client.send(command);
    void bench.client.send({ t: 'chat', text: 'x'.repeat(room) });
    expect(await answer).toEqual(REFUSED);
    expect(bench.socket.sent.map((sent) => JSON.stringify(sent).length)).toEqual([
      MESSAGE_BYTES_MAX,
    ]);
  });

  test('a long history request, relay or join', async () => {
    const name = 'x'.repeat(MESSAGE_BYTES_MAX);
    const bench = Bench.seated();
    bench.client.relay({ ...PADDLE, name });
    expect(await bench.client.history({ name })).toEqual(REFUSED);
    expect(bench.taken()).toEqual([]);

    const answer = bench.client.enter({ t: 'join', code: 'K7M2QX', name });
    bench.open();
    expect(await answer).toEqual(REFUSED);
    expect([bench.taken(), vi.getTimerCount()]).toEqual([[], 0]);
  });
});
