import {
  Adventurer,
  ChainGame,
  WORLD_ENV,
  describe,
  expect,
  must,
  test,
  times,
  type Cluster,
} from '../../harness/index.ts';
import { SHORT_LEASE, expectIntact, expectSoon, persist } from '../expectations.ts';
import { ASIDE, faultsKey, setAside } from './aside.ts';
import { ADMIN, alertsFor, ctl, ctlJson, scrape, series } from './report.ts';

async function failureOf(cluster: Cluster, ...args: string[]): Promise<string> {
  const { exit, stderr } = await cluster.run('parlorctl', args);
  expect(exit?.code).toBe(1);
  return stderr;
}

describe.concurrent('rooms set aside', () => {
  test('are listed, counted and alerted on', async ({ cluster }) => {
    await cluster.start({ env: ADMIN });
    const games = await times(3, () => ChainGame.start(cluster));
    const [listed = '', unlisted = '', sound = ''] = games.map(({ code }) => code);
    const { client } = cluster.redis;
    expect(await alertsFor(cluster, await scrape(cluster))).not.toContain('ParlorRoomsStillAside');
    await cluster.node().stop();
    await setAside(cluster, listed);
    await setAside(cluster, unlisted);
    await client.srem(ASIDE, unlisted); // as 1.0.0 leaves it
    await client.sadd(ASIDE, sound, 'ZZZZZZ');

    expect(await ctlJson(cluster, 'rooms', '--aside')).toMatchObject({
      rooms: [listed, unlisted].sort().map((code) => ({ code, state: 'set_aside' })),
    });
    const table = await ctl(cluster, 'rooms', '--aside');
    expect(table).toMatch(new RegExp(`${listed} +wordchain +set_aside`));
    expect(table).not.toContain(sound);
    expect(await ctl(cluster, 'room', listed)).toContain('Faults 2');
    expect(await ctlJson(cluster, 'room', sound)).toMatchObject({ faults: 0 });

    const text = await scrape(cluster);
    expect(series(text, 'parlor_rooms_aside')).toBe(1);
    expect(await alertsFor(cluster, text)).toContain('ParlorRoomsStillAside');
    expect(await ctl(cluster, 'status')).toContain('1 room set aside');
    await expectSoon(() => client.smembers(ASIDE), [listed]);
    expect((await cluster.run('parlorctl', ['status', '--aside'])).exit?.code).toBe(2);
  });

  test('play on once they are restored', async ({ cluster }) => {
    await cluster.start({ env: { ...SHORT_LEASE, ...WORLD_ENV } });
    const game = await ChainGame.start(cluster);
    await game.play(2);
    const world = (await Adventurer.arrive(cluster, 'Mara', 'new')).client.code;
    await cluster.node().stop();
    const { store } = cluster;
    for (const code of [game.code, world]) {
      // A world that was set aside cannot expire until a node has run it again.
      const released = must(await store.lease(code)).raw.replace(':expires', '');
      const expiry = await store.redis.pexpiretime(store.key(code, 'lease'));
      await setAside(cluster, code);
      expect(await ctl(cluster, 'restore', code)).toContain('when someone enters it');
      expect((await store.lease(code))?.raw).toBe(released);
      expect(await store.redis.pexpiretime(store.key(code, 'lease'))).toBe(expiry);
      expect(await store.redis.exists(faultsKey(code), ASIDE, 'parlor:unattended')).toBe(0);
    }
    await cluster.addNode();
    await expectIntact(game);
    await persist(() => Adventurer.arrive(cluster, 'Ines', world));
  });

  test('that run unattended are taken up unasked once they are restored', async ({ cluster }) => {
    await cluster.start({ env: SHORT_LEASE });
    const host = await cluster.connect();
    await host.create('entente', 'P1', { bots: 'easy' });
    await host.command({ t: 'start' });
    await host.close();
    await cluster.node().stop();
    await setAside(cluster, host.code);
    await cluster.addNode();
    const { client } = cluster.redis;
    await expectSoon(() => client.exists('parlor:unattended'), 0);
    await cluster.node().stop();

    expect(await ctl(cluster, 'restore', host.code)).toContain('by itself');
    expect(await client.pttl('parlor:unattended')).toBeGreaterThan(0);
    await (await cluster.addNode()).logged('room_adopted', { room: host.code });
  });

  test('stay so if their log is damaged, and can be closed', async ({ cluster }) => {
    await cluster.start();
    const { code } = await ChainGame.start(cluster);
    const { store } = cluster;
    expect(await failureOf(cluster, 'restore', code)).toContain('is not set aside');
    expect(await failureOf(cluster, 'restore', 'ZZZZZZ')).toContain('there is no room');
    await cluster.node().stop();
    const room = await store.read(code);
    must(room.log.findLast(({ field }) => field === 's')).value = '{}';
    await store.plant(room);
    await setAside(cluster, code);
    await cluster.addNode();

    const before = await store.read(code);
    expect(await failureOf(cluster, 'restore', code)).toContain('cannot replay its log');
    expect(await store.read(code)).toEqual(before);
    expect(await ctl(cluster, 'close', code)).toBe(`Room ${code} is closed.\n`);
    expect(await store.roomKeys(code)).toEqual([store.key(code, 'lease')]);
    expect(await store.redis.exists(ASIDE)).toBe(0);
    expect(await failureOf(cluster, 'restore', code)).toContain('closed for good');
    expect(await failureOf(cluster, 'close', code)).toContain('no open room');
  });

  test('can be closed when their keys are of the wrong type', async ({ cluster }) => {
    await cluster.start({ gateways: 0 });
    const { store } = cluster;
    await store.redis.sadd(store.key('K7M2QX', 'lease'), 'not a lease');
    await store.redis.set(store.key('K7M2QX', 'log'), 'not a stream');
    await ctl(cluster, 'close', 'K7M2QX');
    expect((await store.lease('K7M2QX'))?.holder).toBe('closed');
    expect(await store.log('K7M2QX')).toEqual([]);
  });
});
