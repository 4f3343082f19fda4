import {
  describe,
  eventually,
  expect,
  must,
  test,
  times,
  type Client,
  type Cluster,
} from '../harness/index.ts';
import { LONG_LEASE, SHORT_LEASE, persist } from './expectations.ts';

async function seeker(cluster: Cluster, game = 'wordchain', options?: object): Promise<Client> {
  const client = await cluster.connect();
  await persist(() => client.quick(game, 'Khách', options));
  return client;
}

/** Every client comes to be in a running game with exactly one other. */
async function expectPaired(clients: Client[]): Promise<void> {
  const views = await Promise.all(clients.map((c) => c.until((view) => view.phase === 'playing')));
  const seats = new Map<string, number[]>();
  for (const { code, you } of views) seats.set(code, [...(seats.get(code) ?? []), must(you)]);
  expect([...seats.values()].map((ids) => new Set(ids).size)).toEqual(
    Array(clients.length / 2).fill(2),
  );
  for (const client of clients) expect(client.code).toBe(client.view.code);
}

describe.concurrent('quick match', () => {
  test('pairs by game and language, and leaves an ordinary lobby', async ({ cluster }) => {
    await cluster.start({ nodes: 2, gateways: 2, env: LONG_LEASE });
    const pools = [
      ['wordchain', { lang: 'vi' }],
      ['wordchain', { lang: 'en' }],
      ['pong', undefined],
    ] as const;
    const waiting = await Promise.all(
      pools.map(([game, options]) => seeker(cluster, game, options)),
    );
    for (const { view } of waiting) expect(view).toMatchObject({ waiting: true, phase: 'lobby' });

    for (const [index, [game, options]] of pools.entries()) {
      const [first, second] = [must(waiting[index]), await seeker(cluster, game, options)];
      await expectPaired([first, second]);
      await second.command({ t: 'leave' });
      const lobby = await first.until((view) => view.phase === 'lobby');
      expect(lobby.waiting).toBeUndefined();
      expect((await seeker(cluster, game, options)).code).not.toBe(first.code);
      await second.join(first.code, 'Bình');
      await second.command({ t: 'ready', ready: true });
      await first.command({ t: 'start' });
    }
  });

  test('makes exactly 50 matches of 100 who ask at once', async ({ cluster }) => {
    await cluster.start({ nodes: 2, gateways: 2, env: LONG_LEASE });
    const clients = await times(100, () => cluster.connect());
    await Promise.all(clients.map((client) => client.quick('wordchain', 'Khách')));
    await expectPaired(clients);
  });

  test('pairs nobody with a player who cancelled, went or took a bot', async ({ cluster }) => {
    await cluster.start({ nodes: 2, gateways: 2, env: LONG_LEASE });
    const ways = [
      (client: Client) => client.command({ t: 'leave' }),
      (client: Client) => client.command({ t: 'bot', level: 'easy' }),
      async (client: Client) => {
        const watcher = await cluster.connect();
        const { v } = await watcher.watch(client.code);
        await client.close();
        await eventually('the room to notice', () => watcher.view.v > v || watcher.all('bye')[0]);
      },
    ];
    let waiting = await seeker(cluster);
    for (const go of ways) {
      await go(waiting);
      const next = await seeker(cluster);
      expect(next.view).toMatchObject({ waiting: true, players: [{ id: next.id }] });
      waiting = next;
    }
    await expectPaired([waiting, await seeker(cluster)]);
  });

  test('starts at once for a waiting player who takes a bot', async ({ cluster }) => {
    await cluster.start();
    const client = await seeker(cluster);
    await client.command({ t: 'bot', level: 'hard' });
    expect(client.view).toMatchObject({ phase: 'playing', players: [{}, { bot: 'hard' }] });
  });

  test('pairs a waiting player who comes back with one who asked meanwhile', async ({
    cluster,
  }) => {
    await cluster.start({ nodes: 2, gateways: 2, env: SHORT_LEASE });
    const first = await seeker(cluster);
    const watcher = await cluster.connect();
    await watcher.watch(first.code);
    await first.close();
    await watcher.until((view) => view.players[0]?.connected === false);
    const second = await seeker(cluster);
    const back = await cluster.connect();
    await back.resume(first);
    await expectPaired([back, second]);
  });

  const faults = {
    'its node is killed': async (cluster: Cluster, code: string) =>
      (await cluster.ownerOf(code)).kill(),
    'its node is stopped': async (cluster: Cluster, code: string) =>
      (await cluster.ownerOf(code)).stop(),
    'its node is frozen': async (cluster: Cluster, code: string) =>
      (await cluster.ownerOf(code)).freeze(),
    'Redis restarts empty': (cluster: Cluster) => cluster.redis.restart('empty'),
  };
  test.for(Object.entries(faults))(
    'finds a waiting room after %s',
    async ([, inject], { cluster }) => {
      await cluster.start({ nodes: 2, gateways: 2, env: SHORT_LEASE });
      const first = await seeker(cluster);
      await inject(cluster, first.code);
      await expectPaired([first, await seeker(cluster)]);
    },
  );

  test('pairs nobody with a player whose gateway died', async ({ cluster }) => {
    await cluster.start({ gateways: 2, env: SHORT_LEASE });
    const [gone, watcher] = [await seeker(cluster), await cluster.connect()];
    await watcher.watch(gone.code);
    await cluster.gateway(0).kill();
    await gone.closed();
    await expectPaired([await seeker(cluster), await seeker(cluster)]);
  });

  test('pairs everyone although a node dies in the rush', async ({ cluster }) => {
    await cluster.start({ nodes: 3, gateways: 2, env: SHORT_LEASE });
    const clients = await times(60, () => cluster.connect());
    const asking = clients.map((client) => persist(() => client.quick('wordchain', 'Khách')));
    await Promise.race(asking);
    await Promise.all([cluster.node().kill(), ...asking]);
    await expectPaired(clients);
  });
});
