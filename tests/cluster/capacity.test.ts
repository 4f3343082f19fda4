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
import {
  LONG_LEASE,
  SHORT_LEASE,
  expectIntact,
  expectRefused,
  expectSoon,
} from './expectations.ts';
import { reported } from './ops/report.ts';

describe.concurrent('PARLOR_MAX_ROOMS', () => {
  test('fills every node, refuses one room more, and allows it once one closes', async ({
    cluster,
  }) => {
    await cluster.start({ nodes: 2, gateways: 2, env: { ...LONG_LEASE, PARLOR_MAX_ROOMS: '3' } });
    const games = await times(6, () => ChainGame.lobby(cluster, 'en'));
    const late = await cluster.connect();
    await expectRefused(late.create('wordchain', 'Chi'), 'server_full');
    await expectRefused(late.quick('wordchain', 'Chi'), 'server_full');

    for (const player of must(games.pop()).players) await player.command({ t: 'leave' });
    await eventually('room for a room', () => late.create('wordchain', 'Chi'));
    for (const game of games) await game.begin();
    await Promise.all(games.map(expectIntact));
  });

  test('costs no game its life when a full node dies', async ({ cluster }) => {
    await cluster.start({ nodes: 2, env: { ...SHORT_LEASE, PARLOR_MAX_ROOMS: '2' } });
    const games = await times(4, () => ChainGame.start(cluster));
    await cluster.node().kill();
    await cluster.addNode();
    await Promise.all(games.map(expectIntact));
  });
});

test.concurrent('PARLOR_MAX_WATCHERS counts only those who still watch', async ({ cluster }) => {
  await cluster.start({ nodes: 2, gateways: 2, env: { ...LONG_LEASE, PARLOR_MAX_WATCHERS: '2' } });
  const game = await ChainGame.start(cluster);
  const [first, second, third] = [
    await cluster.connect(),
    await cluster.connect(),
    await cluster.connect(),
  ];
  await first.watch(game.code);
  await second.watch(game.code);
  await expectRefused(third.watch(game.code), 'room_full');

  await (await cluster.ownerOf(game.code)).stop();
  await Promise.all([first.recovered(), second.recovered()]);
  await expectRefused(third.watch(game.code), 'room_full');
  first.terminate();
  await eventually('a place', () => third.watch(game.code));
  await expectIntact(game);
});

/** Most rooms are left to idle out; every twentieth loses its socket first. */
async function abandonRooms(cluster: Cluster, count: number): Promise<void> {
  const SOCKETS = 250;
  await times(SOCKETS, async () => {
    for (let made = 0; made < count / SOCKETS; made += 20) {
      const client = await cluster.connect();
      for (let left = 20; left > 0; left--) {
        await client.create('wordchain', 'An');
        if (left > 1) await client.next('bye');
      }
      client.terminate();
    }
  });
  await expectSoon(() => cluster.store.roomKeys(), []);
}

test(
  '50,000 abandoned rooms leave nothing behind (long)',
  { timeout: 300_000 },
  async ({ cluster }) => {
    await cluster.start({
      redis: { config: ['appendonly no'] },
      env: {
        PARLOR_LEASE_TTL: '10s',
        PARLOR_LOBBY_IDLE: '100ms',
        PARLOR_ROOM_TTL: '1s',
        // ASan otherwise holds 256 MB of freed memory back.
        ASAN_OPTIONS: 'quarantine_size_mb=1:malloc_context_size=2',
      },
    });
    const { processes } = cluster;
    const descriptors = () => processes.map((program) => program.descriptors);
    await reported(cluster); // by then the gateway has closed the socket that asked for /readyz
    const idle = descriptors();

    await abandonRooms(cluster, 10_000);
    const warm = processes.map((program) => program.residentKiB);
    await abandonRooms(cluster, 40_000);

    // Keeping 100 bytes of each room would add 4 MB.
    for (const [index, program] of processes.entries()) {
      expect(program.residentKiB - must(warm[index]), program.name).toBeLessThan(4000);
    }
    await expectSoon(descriptors, idle);
    await expectSoon(async () => (await cluster.store.nodeLease(cluster.node().id))?.rooms, 0);
    const keys = await cluster.redis.client.keys('*');
    const ofCluster = /^parlor:(nodes|node:\w+|metrics:\w+|cluster:\{stats\}:.*|shelf:.*:readers)$/;
    expect(keys.filter((key) => !ofCluster.test(key))).toEqual([]);
  },
);
