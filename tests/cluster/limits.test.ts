import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

import { ask, dial } from '../harness/http.ts';
import {
  describe,
  eventually,
  expect,
  lasting,
  must,
  portOf,
  Process,
  programPath,
  test,
  times,
  type Client,
  type Cluster,
  type Env,
  type Gateway,
} from '../harness/index.ts';

const limited = (cluster: Cluster, env: Env, nodes = 1) =>
  cluster.start({ nodes, env: { PARLOR_RATE_LIMITS: 'on', ...env } });

const nest = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

const from = (address: string) => ({ headers: { 'X-Forwarded-For': address } });

/** "ok", or the error with which a new socket is turned away. */
async function welcome(client: Client): Promise<unknown> {
  client.send({ t: 'ping' });
  const { t, code } = await eventually('a first message', () => client.messages[0]);
  if (t === 'pong') return 'ok';
  expect(await client.closed()).toBe(1013);
  return code;
}

describe.concurrent('a message', () => {
  test('may be 16 KiB, in any pieces, and no more', async ({ cluster }) => {
    await cluster.start({ nodes: 0 });
    const ping = (bytes: number) => '{"t":"ping"}'.padStart(bytes);
    const sendSplit = ({ socket }: Client, text: string) => {
      socket.send(text.slice(0, 9000), { fin: false });
      socket.ping();
      socket.send('', { fin: false });
      socket.send(text.slice(9000), { fin: false });
      socket.send('');
    };
    const [whole, split] = [await cluster.connect(), await cluster.connect()];
    whole.send(ping(16_384));
    sendSplit(split, ping(16_384));
    await Promise.all([whole.next('pong'), split.next('pong')]);

    whole.send(ping(16_385));
    sendSplit(split, ping(16_385));
    expect([await whole.closed(), await split.closed()]).toEqual([1009, 1009]);
  });

  test('must be shallow JSON in UTF-8 text', async ({ cluster }) => {
    const client = await (await cluster.start({ nodes: 0 })).connect();
    const nested = (depth: number) => `{"t":"ping","x":${nest(depth)}}`;
    for (const bad of [nested(8), nested(5000), '', Buffer.from('{"t":"ping"}')]) {
      client.socket.send(bad);
      expect((await client.next('error')).code).toBe('bad_message');
    }
    client.send(nested(7));
    await client.next('pong');

    client.socket.send(Buffer.from([0xc3, 0x28]), { binary: false });
    expect(await client.closed()).toBe(1007);
  });

  test('that cannot be parsed is still refused with its seq', async ({ cluster }) => {
    const client = await (await cluster.start()).connect();
    await client.create('wordchain', 'An');
    const values = [nest(8), nest(5000), '100000000000000000000', '1e999', '1,"x":2'];
    let seq = 0;
    for (const binary of [false, true]) {
      for (const value of values) {
        client.socket.send(`{"t":"chat","y":{"seq":0},"x":${value},"seq":${++seq}}`, { binary });
        expect(await client.next('error')).toEqual({ t: 'error', seq, code: 'bad_message' });
      }
    }
    client.send(`{"t":"chat","text":1e20,"seq":${++seq}}`);
    expect(await client.next('error')).toMatchObject({ seq, code: 'bad_message' });
  });

  test('beyond the rate is refused with its seq, and a flood is closed', async ({ cluster }) => {
    await limited(cluster, { PARLOR_MAX_MESSAGES_PER_SECOND: '2' }, 0);
    const [hasty, other] = [await cluster.connect(), await cluster.connect()];
    for (let seq = 1; seq <= 10; seq++) hasty.send({ t: 'ping' });
    for (let seq = 1; seq <= 100; seq++) hasty.send({ t: 'chat', seq, text: 'hi' });
    const refusal = await hasty.next('error', ({ seq }) => seq === 100);
    expect([refusal.code, hasty.all('pong').length]).toEqual(['rate_limited', 10]);

    for (let i = 0; i < 500; i++) hasty.send({ t: 'ping' });
    expect(await hasty.closed()).toBe(1008);
    expect(await welcome(other)).toBe('ok');
  });
});

describe.concurrent('an address', () => {
  test('may hold a classroom, with the default limits', async ({ cluster }) => {
    await limited(cluster, {});
    const seated = await times(40, async (index) => {
      const pupil = await cluster.connect();
      for (const typo of ['AAAAAA', 'BBBBBB'])
        await expect(pupil.join(typo, 'Pupil')).rejects.toThrow('room_not_found');
      return pupil.create('wordchain', `Pupil ${index}`);
    });
    expect(new Set(seated.map(({ code }) => code)).size).toBe(40);
  });

  test('creates only so many rooms, however it reconnects', async ({ cluster }) => {
    await limited(cluster, { PARLOR_MAX_ROOMS_PER_MINUTE: '1' });
    const first = await cluster.connect();
    await first.create('wordchain', 'An');
    await first.close();

    const again = await cluster.connect();
    await expect(again.create('wordchain', 'An')).rejects.toThrow('rate_limited');
    await expect(again.quick('wordchain', 'An')).rejects.toThrow('rate_limited');
    expect((await again.resume(first)).you).toBe(1);
  });

  test('tries only so many wrong codes and tokens', async ({ cluster }) => {
    const env = { PARLOR_MAX_GUESSES_PER_MINUTE: '2', PARLOR_TRUSTED_PROXIES: '127.0.0.0/8' };
    const owner = await (await limited(cluster, env)).connect();
    const { code } = await owner.create('wordchain', 'An');

    const guesser = await cluster.connect(undefined, from('192.0.2.1'));
    await expect(guesser.watch('AAAAAA')).rejects.toThrow('room_not_found');
    await expect(guesser.resume({ code, token: 'guess' })).rejects.toThrow('bad_token');
    await expect(guesser.join(code, 'Bình')).rejects.toThrow('rate_limited');
    await (await cluster.connect(undefined, from('192.0.2.2'))).join(code, 'Chi');
  });

  test('is taken from X-Forwarded-For only behind a trusted proxy', async ({ cluster }) => {
    await limited(cluster, { PARLOR_MAX_SOCKETS_PER_ADDRESS: '1' }, 0);
    const behind = await cluster.addGateway({ PARLOR_TRUSTED_PROXIES: '127.0.0.1' });
    const enter = async (gateway: Gateway, forwardedFor: string | string[]) =>
      welcome(await cluster.connect(gateway, from(forwardedFor as string)));

    expect(await enter(cluster.gateway(), '192.0.2.1')).toBe('ok');
    expect(await enter(cluster.gateway(), '192.0.2.2')).toBe('rate_limited');

    expect(await enter(behind, '192.0.2.1')).toBe('ok');
    expect(await enter(behind, '192.0.2.2')).toBe('ok');
    // What the client itself wrote comes first, in the proxy's header or in one of its own.
    expect(await enter(behind, '192.0.2.3, 192.0.2.1')).toBe('rate_limited');
    expect(await enter(behind, ['192.0.2.4', '192.0.2.1'])).toBe('rate_limited');
    expect(await enter(behind, ['192.0.2.1', '192.0.2.5'])).toBe('ok');
  });

  test('is not limited with PARLOR_RATE_LIMITS=off', async ({ cluster }) => {
    await limited(cluster, {
      PARLOR_RATE_LIMITS: 'off',
      PARLOR_MAX_SOCKETS_PER_ADDRESS: '1',
      PARLOR_MAX_MESSAGES_PER_SECOND: '1',
      PARLOR_MAX_ROOMS_PER_MINUTE: '1',
      PARLOR_MAX_GUESSES_PER_MINUTE: '1',
    });
    await times(3, async () => {
      const client = await cluster.connect();
      for (let i = 0; i < 10; i++)
        await expect(client.watch('AAAAAA')).rejects.toThrow('room_not_found');
      await client.create('wordchain', 'An');
    });
  });
});

describe.concurrent('a gateway', () => {
  test('takes sockets from its own pages and from listed ones', async ({ cluster }) => {
    await cluster.start({ nodes: 0, env: { PARLOR_ORIGINS: 'https://friend.example' } });
    const open = (origin?: string) => cluster.connect(undefined, { origin });
    for (const origin of [undefined, cluster.gateway().url, 'https://friend.example'])
      expect(await welcome(await open(origin))).toBe('ok');
    for (const origin of ['https://stranger.example', 'http://127.0.0.1:1', 'null'])
      await expect(open(origin)).rejects.toThrow('403');
  });

  test('that is full says so, stays healthy, and has room once one leaves', async ({ cluster }) => {
    await cluster.start({ nodes: 0, env: { PARLOR_MAX_SOCKETS: '2' } });
    const [first] = await times(2, () => cluster.connect());
    expect(await welcome(await cluster.connect())).toBe('server_full');
    expect(await cluster.gateway().status('/healthz')).toBe(200);

    await must(first).close();
    await eventually('room', async () => (await welcome(await cluster.connect())) === 'ok');
  });

  test('closes a handshake that is silent, or that only trickles', async ({ cluster }) => {
    await cluster.start({ nodes: 0, env: { PARLOR_HANDSHAKE_LIMIT: '1s' } });
    const player = await cluster.connect();
    const [, silent] = await dial(cluster.gateway());
    const [socket, trickled] = await dial(cluster.gateway());
    socket.write('GET /ws HTTP/1.1\r\nCookie: ');
    const trickle = setInterval(() => socket.write('x'), 50);
    expect([await silent, await trickled]).toEqual(['', '']);
    clearInterval(trickle);
    expect(await welcome(player)).toBe('ok');
  });

  test('that has no descriptor left neither spins nor stops serving', async ({ cluster }) => {
    const player = await (await cluster.start()).connect();
    const gateway = cluster.gateway();
    await player.create('wordchain', 'An');
    const allow = (files: number) =>
      execFileSync('prlimit', [`--pid=${gateway.pid}`, `--nofile=${files}:`]);
    const cpuMs = () => parseInt(readFileSync(`/proc/${gateway.pid}/schedstat`, 'utf8')) / 1e6;

    allow(gateway.descriptors);
    const waiting = times(20, () => ask(gateway, '/healthz'));
    await gateway.logged('accept_failed');
    const before = cpuMs();
    await lasting(1500);
    expect(cpuMs() - before).toBeLessThan(150);
    await player.command({ t: 'chat', text: 'still here' });

    allow(1000);
    expect((await waiting).map(({ status }) => status)).toEqual(Array(20).fill(200));
  });

  test('with few descriptors keeps some for its links', async ({ cluster }) => {
    await cluster.start({ nodes: 0, gateways: 0 });
    const program = ['--nofile=128', programPath('parlor-gateway')];
    const gateway = new Process('prlimit', program, cluster.env);
    cluster.processes.push(gateway);
    const address = must((await gateway.logged('listening')).address);
    expect((await gateway.logged('sockets_limited')).sockets).toBe('96');

    const player = await cluster.connect({ address });
    const others = await times(150, () => dial({ port: portOf(address) }));
    expect(await Promise.race(others.map(([, answer]) => answer))).toMatch(/^HTTP\/1.1 503/);
    await cluster.addNode();
    await gateway.logged('link_up');
    await player.create('wordchain', 'An');
    for (const [socket] of others) socket.destroy();
  });

  test('refuses a setting that it cannot read, by name', async ({ cluster }) => {
    await cluster.addRedis();
    for (const [name, value] of Object.entries({
      PARLOR_LISTEN: 'off',
      PARLOR_ORIGINS: 'example.com',
      PARLOR_TRUSTED_PROXIES: 'haproxy',
      PARLOR_MAX_SOCKETS: '0',
    })) {
      const { exit, stderr } = await cluster.run('parlor-gateway', [], { [name]: value });
      expect([exit?.code, stderr]).toEqual([1, expect.stringContaining(`${name} must be`)]);
    }
  });
});

describe.concurrent('a node', () => {
  test('holds only so many rooms, and a room so many watchers', async ({ cluster }) => {
    await cluster.start({ env: { PARLOR_MAX_ROOMS: '1', PARLOR_MAX_WATCHERS: '1' } });
    const [owner, late] = [await cluster.connect(), await cluster.connect()];
    const { code } = await owner.create('wordchain', 'An');
    await expect(late.create('wordchain', 'Bình')).rejects.toThrow('server_full');

    await (await cluster.connect()).watch(code);
    await expect(late.watch(code)).rejects.toThrow('room_full');
    await late.join(code, 'Bình');
  });
});
