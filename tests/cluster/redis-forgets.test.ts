/** A room survives if its owner does, however Redis comes to lose it. */
import {
  ChainGame,
  describe,
  eventually,
  expect,
  must,
  test,
  times,
  type Cluster,
} from '../harness/index.ts';
import { SHORT_LEASE, expectIntact, expectSoon } from './expectations.ts';

async function gamesInProgress(cluster: Cluster, env = {}): Promise<ChainGame[]> {
  await cluster.start({ env: { ...SHORT_LEASE, ...env } });
  const games = await times(5, () => ChainGame.start(cluster));
  await Promise.all(games.map((game) => game.play(2)));
  return games;
}

/** The games go on, and Redis holds all of them for the next node. */
async function expectStoredAgain(cluster: Cluster, games: ChainGame[]): Promise<void> {
  await Promise.all(games.map(expectIntact));
  const owner = cluster.node();
  await cluster.addNode();
  await owner.kill();
  await Promise.all(games.map(expectIntact));
}

const keyCount = async (cluster: Cluster) => (await cluster.store.roomKeys()).length;

describe.concurrent('an owner stores its rooms again after Redis', () => {
  test.for(['setFull', 'setReadOnly'] as const)(
    'has let them expire under %s',
    async (refuse, { cluster }) => {
      const games = await gamesInProgress(cluster, {
        PARLOR_ROOM_TTL: '2s',
        PARLOR_TURN_LIMIT: '7s',
      });
      await cluster.redis[refuse](true);
      for (const key of await cluster.store.roomKeys()) {
        await expectSoon(() => cluster.redis.client.exists(key), 0);
      }
      await cluster.redis[refuse](false);
      await expectStoredAgain(cluster, games);
    },
  );

  test('was full, and then flushed', async ({ cluster }) => {
    const games = await gamesInProgress(cluster);
    await cluster.redis.setFull(true);
    await cluster.node().logged('lease_lost');
    await cluster.redis.client.flushall();
    await cluster.redis.setFull(false);
    await expectStoredAgain(cluster, games);
  });

  test('has evicted them while nobody moved', async ({ cluster }) => {
    await cluster.addRedis({ config: ['maxmemory 8mb', 'maxmemory-policy volatile-lru'] });
    const games = await gamesInProgress(cluster);
    const { client } = cluster.redis;
    const evicted = async () => Number(/evicted_keys:(\d+)/.exec(await client.info('stats'))?.[1]);
    let count = 0;
    await eventually('evictions', async () => {
      await client.set(`filler${count++}`, 'x'.repeat(1 << 20)).catch(() => undefined);
      return (await evicted()) >= 2 * games.length;
    });
    await client.del(...(await client.keys('filler*')));
    await expectSoon(() => keyCount(cluster), 2 * games.length);
    await expectStoredAgain(cluster, games);
  });

  test.for(['lease', 'log'] as const)(
    "has evicted only each one's %s, unseen by its node's lease",
    async (part, { cluster }) => {
      await cluster.addRedis({ config: ['maxmemory 1gb', 'maxmemory-policy volatile-lru'] });
      const games = await gamesInProgress(cluster);
      await cluster.redis.client.del(...games.map(({ code }) => cluster.store.key(code, part)));
      await expectSoon(() => keyCount(cluster), 2 * games.length);
      await expectStoredAgain(cluster, games);
    },
  );

  test('has evicted them just before its policy was put right', async ({ cluster }) => {
    await cluster.addRedis({ config: ['maxmemory 1gb', 'maxmemory-policy volatile-lru'] });
    // Rounds of checks are half a lease apart, which is longer than it takes to read the policy.
    const games = await gamesInProgress(cluster, {
      PARLOR_LEASE_TTL: '4s',
      PARLOR_TURN_LIMIT: '2m',
    });
    const { client } = cluster.redis;
    const keys = await cluster.store.roomKeys();
    await client.del(keys);
    await expectSoon(() => keyCount(cluster), keys.length); // so a round has just ended

    await client.multi().del(keys).config('SET', 'maxmemory-policy', 'noeviction').exec();
    await expectSoon(() => keyCount(cluster), keys.length);
    await expectStoredAgain(cluster, games);
  });

  test('has lost their leases alone, and no other node takes one meanwhile', async ({
    cluster,
  }) => {
    await cluster.start({ env: { PARLOR_LEASE_TTL: '3s' } });
    const games = await times(12, () => ChainGame.start(cluster));
    const other = await cluster.addNode();
    await cluster.redis.client.del(...games.map(({ code }) => cluster.store.key(code, 'lease')));
    for (const { code } of games) await (await cluster.connect()).watch(code);
    expect(other.events('room_adopted')).toEqual([]);

    await cluster.redis.restart('empty');
    await Promise.all(games.map(expectIntact));
  });

  test('was swapped for a replica that is behind, under an open connection', async ({
    cluster,
  }) => {
    const master = await cluster.addRedis();
    const replica = await cluster.addReplica();
    const proxy = await cluster.proxy(master, { switchable: true });
    // The lease is long enough that the replica misses moves, and no renewal.
    const games = await gamesInProgress(cluster, {
      PARLOR_LEASE_TTL: '10s',
      PARLOR_REDIS_URL: `redis://${proxy.address}`,
    });
    await master.client.wait(1, 0);
    await replica.setReadOnly(false);
    await Promise.all(games.map((game) => game.play(2)));
    await proxy.switchTo(replica);
    cluster.redis = replica;
    await Promise.all(games.map((game) => game.play(2)));
    const { code, words } = must(games[0]);
    expect(JSON.stringify(await cluster.store.log(code))).toContain(words.at(-1));

    const owner = cluster.node();
    await cluster.addNode();
    await owner.stop();
    await Promise.all(games.map(expectIntact));
    expect(owner.events('redis_replaced')).toHaveLength(1);
  });
});

describe.concurrent('a room whose lease was deleted plays on, and outlives its owner', () => {
  test.for(['kill', 'stop'] as const)('after %s', async (end, { cluster }) => {
    const games = await gamesInProgress(cluster, { PARLOR_LEASE_TTL: '3s' });
    const { store } = cluster;
    const owner = cluster.node();
    const heir = await cluster.addNode();
    const owners = () => Promise.all(games.map(({ code }) => store.owner(code)));

    await store.redis.del(games.map(({ code }) => store.key(code, 'lease')));
    await Promise.all(games.map(expectIntact));
    expect(await owners()).toEqual(games.map(() => owner.id));

    await owner[end]();
    await Promise.all(games.map(expectIntact));
    expect(await owners()).toEqual(games.map(() => heir.id));
  });
});
