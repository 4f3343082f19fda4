import { Adventurer, WORLD_ENV, describe, expect, test } from '../harness/index.ts';
import { SHORT_LEASE, expectRefused, expectSoon, persist } from './expectations.ts';
import { SHORT_IDLE, expectExpired, outlastWorld } from './expiry.ts';
import { ctl } from './ops/report.ts';

const ENV = { ...WORLD_ENV, ...SHORT_IDLE };

describe.concurrent('a world that nobody uses', () => {
  test("expires, and frees its place and its maker's", async ({ cluster }) => {
    const limits = {
      PARLOR_RATE_LIMITS: 'on',
      PARLOR_MAX_WORLDS: '1',
      PARLOR_MAX_WORLDS_PER_ADDRESS: '1',
    };
    await cluster.start({ env: { ...ENV, ...limits } });
    const an = await Adventurer.arrive(cluster, 'An', 'new');
    await an.hears('deleted if nobody enters it for 1 second.');
    const other = await cluster.connect();
    await expectRefused(other.create('world', 'guest'), 'too_many_worlds');

    const leftAt = Date.now();
    const code = await an.leave();
    await expectExpired(cluster, code);
    expect(Date.now() - leftAt).toBeGreaterThanOrEqual(1000);
    await cluster.node().logged('room_expired');
    await expectRefused(
      persist(() => other.join(code, 'guest')),
      'room_not_found',
    );
    await other.create('world', 'guest');
  });

  test('stays if it is the default, is kept, or has someone in it', async ({ cluster }) => {
    await cluster.start({ nodes: 2, env: ENV });
    const tavern = await (await Adventurer.arrive(cluster, 'An')).leave();
    const keeper = await Adventurer.arrive(cluster, 'An', 'new');
    await ctl(cluster, 'world', 'keep', keeper.client.code);
    const kept = await keeper.leave();
    const { client } = await Adventurer.arrive(cluster, 'An', 'new');

    await outlastWorld(cluster);
    for (const code of [tavern, kept, client.code]) {
      expect(await cluster.redis.client.pttl(cluster.store.key(code, 'log')), code).toBe(-1);
    }
    expect(await ctl(cluster, 'room', kept)).toContain('Kept for good');
  });

  test('expires after its node died, unless it was kept just before', async ({ cluster }) => {
    await cluster.start({ env: { ...ENV, ...SHORT_LEASE } });
    const { client: lost } = await Adventurer.arrive(cluster, 'An', 'new');
    const { client: kept } = await Adventurer.arrive(cluster, 'An', 'new');
    await ctl(cluster, 'world', 'keep', kept.code);
    await Promise.all([cluster.node().kill(), cluster.gateway().kill()]);
    await cluster.start();
    await expectExpired(cluster, lost.code);
    await outlastWorld(cluster);
    expect(await cluster.store.roomKeys(kept.code)).toHaveLength(2);
  });

  test('begins its time again with each visit', async ({ cluster }) => {
    await cluster.start({ env: { ...WORLD_ENV, PARLOR_WORLD_IDLE: '10s' } });
    const code = await (await Adventurer.arrive(cluster, 'An', 'new')).leave();
    const asleepSince = async () =>
      Number(/:expires:(\d+) /.exec((await cluster.store.lease(code))?.raw ?? '')?.[1]);
    await expectSoon(async () => (await asleepSince()) > 0, true);
    const first = await asleepSince();
    await (await Adventurer.arrive(cluster, 'An', code)).leave();
    await expectSoon(async () => (await asleepSince()) > first, true);
  });
});
