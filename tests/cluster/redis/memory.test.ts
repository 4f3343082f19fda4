import { randomBytes } from 'node:crypto';

import {
  Adventurer,
  ChainGame,
  WORLD_ENV,
  describe,
  eventually,
  expect,
  must,
  test,
  type Cluster,
} from '../../harness/index.ts';
import { LONG_LEASE, SHORT_LEASE, expectIntact, expectSoon } from '../expectations.ts';
import { ADMIN, alertsFor, ctl, ctlJson, scrape, type Report } from '../ops/report.ts';

async function redisAlerts(cluster: Cluster): Promise<string[]> {
  const alerts = await alertsFor(cluster, await scrape(cluster));
  return alerts.filter((name) => name.startsWith('ParlorRedis'));
}

async function statusOfRedis(cluster: Cluster): Promise<Report['redis']> {
  return (await ctlJson<Report>(cluster, 'status')).redis;
}

describe.concurrent("Redis's eviction policy is reported", () => {
  test('at the start, and whenever it changes', async ({ cluster }) => {
    await cluster.start({ redis: { config: ['maxmemory-policy volatile-lru'] }, env: ADMIN });
    const servers = [cluster.node(), cluster.gateway()];
    for (const server of servers) {
      const { hint } = await server.logged('redis_may_evict', {
        policy: 'volatile-lru',
        level: 'warn',
      });
      expect(hint).toContain('noeviction');
    }
    expect(await ctl(cluster, 'status')).toMatch(/volatile-lru[^]*Set it to noeviction/);
    expect(await statusOfRedis(cluster)).toMatchObject({ policy: 'volatile-lru', may_evict: true });
    expect(await redisAlerts(cluster)).toEqual(['ParlorRedisMayEvict']);

    await cluster.redis.client.config('SET', 'maxmemory-policy', 'noeviction');
    for (const server of servers) await server.logged('redis_keeps_keys');
    expect(await ctl(cluster, 'status')).not.toContain('Warning');
    expect(await redisAlerts(cluster)).toEqual([]);

    await cluster.redis.client.config('SET', 'maxmemory-policy', 'allkeys-lfu');
    for (const server of servers) {
      await server.logged('redis_may_evict', { policy: 'allkeys-lfu' });
      expect(server.events('redis_may_evict')).toHaveLength(2);
    }
  });

  test('as unknown if it cannot be read', async ({ cluster }) => {
    await cluster.start({
      redis: { config: ['user default on nopass ~* +@all -info'] },
      env: ADMIN,
    });
    await cluster.node().logged('redis_policy_unknown', { level: 'warn' });
    expect(await ctl(cluster, 'status')).toContain('does not say whether it evicts');
    expect(await statusOfRedis(cluster)).toMatchObject({ policy: null, may_evict: true });
    expect(await redisAlerts(cluster)).toEqual(['ParlorRedisPolicyUnknown']);
  });
});

/** Makes a world take some megabytes of Redis. */
async function enlarge(cluster: Cluster, code: string): Promise<void> {
  const file = JSON.parse(await ctl(cluster, 'world', 'export', code)) as { places: object[] };
  for (let n = 0; n < 2500; n++) {
    const description = randomBytes(400).toString('hex');
    file.places.push({ id: `hall-${n}`, name: `Hall ${n}`, description });
  }
  await ctl(cluster, 'world', 'import', code, cluster.file('large.json', JSON.stringify(file)));
}

describe.concurrent('parlorctl close on a full Redis', () => {
  test('frees it, and the other rooms play on', async ({ cluster }) => {
    const env = { ...WORLD_ENV, ...ADMIN, PARLOR_ROOM_TTL: '20m' };
    await cluster.start({ nodes: 0, redis: { config: ['appendonly no'] }, env });
    const importer = await cluster.addNode(LONG_LEASE);
    await cluster.gateway().ready();
    const [game, small] = [await ChainGame.start(cluster), await ChainGame.start(cluster)];
    const { client: hero } = await Adventurer.arrive(cluster, 'Mara', 'new');
    await enlarge(cluster, hero.code);
    await cluster.addNode();
    await importer.stop();
    await Promise.all([hero.recovered(), game.recovered(), small.recovered()]);
    const { store } = cluster;
    const { epoch } = must(await store.lease(hero.code));
    const used = Number(/used_memory:(\d+)/.exec(await store.redis.info('memory'))?.[1]);
    await store.redis.config('SET', 'maxmemory', used - 1_000_000);
    await eventually('the lease to end', async () => !(await store.nodeLease(cluster.node().id)));

    expect(await ctl(cluster, 'status')).toMatch(
      /Redis: [\d.]+MB of [\d.]+MB\nWarning: Redis is full/,
    );
    expect(await redisAlerts(cluster)).toEqual(['ParlorRedisFull']);
    const { rooms } = await ctlJson<{ rooms: { code: string; bytes: number }[] }>(cluster, 'rooms');
    expect(rooms.filter(({ bytes }) => bytes > 1e6).map(({ code }) => code)).toEqual([hero.code]);
    expect(await ctl(cluster, 'room', small.code)).toContain('Bình');

    expect(await ctl(cluster, 'close', small.code)).toContain('Redis is still full');
    expect(await ctl(cluster, 'close', hero.code)).toBe(`Room ${hero.code} is closed.\n`);
    for (const player of [hero, ...small.players]) {
      expect((await player.next('bye')).reason).toBe('closed');
    }
    await expectIntact(game);
    await expectSoon(async () => (await store.nodeLease(cluster.node().id))?.rooms, 1);

    const tombstone = must(await store.lease(hero.code));
    expect(tombstone.raw).toBe(`closed ${tombstone.epoch} `);
    expect(tombstone.epoch).toBeGreaterThan(epoch);
    expect(await store.roomKeys(hero.code)).toHaveLength(1);
    expect(await store.redis.ttl(store.key(hero.code, 'lease'))).toBeGreaterThan(18 * 60);
    expect(await store.redis.smembers('parlor:worlds')).toEqual([]);
  });

  test('tells the players of an owner that has not noticed', async ({ cluster }) => {
    await cluster.start({ env: { PARLOR_LEASE_TTL: '15s' } });
    const game = await ChainGame.lobby(cluster);
    await cluster.redis.setFull(true);
    await ctl(cluster, 'close', game.code);
    await cluster.redis.setFull(false);
    for (const player of game.players) expect((await player.next('bye')).reason).toBe('closed');
  });

  test('is not undone by an owner that was frozen', async ({ cluster }) => {
    await cluster.start({ env: SHORT_LEASE });
    const game = await ChainGame.start(cluster);
    cluster.node().freeze();
    await cluster.redis.setFull(true);
    await eventually(
      'the lease to end',
      async () => !(await cluster.store.nodeLease(cluster.node().id)),
    );
    await ctl(cluster, 'close', game.code);
    await cluster.redis.setFull(false);
    cluster.node().thaw();
    for (const player of game.players) expect((await player.next('bye')).reason).toBe('closed');
    expect(await cluster.store.log(game.code)).toEqual([]);
  });
});
