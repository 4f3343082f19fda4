import {
  ChainGame,
  describe,
  eventually,
  expect,
  lasting,
  must,
  playWord,
  test,
  times,
  type ChainState,
} from '../harness/index.ts';
import {
  LONG_LEASE,
  SHORT_LEASE,
  expectIntact,
  expectRefused,
  expectSoon,
  persist,
} from './expectations.ts';

describe.concurrent('when a node is killed', () => {
  test('players and watchers who only listen are shown the same position', async ({ cluster }) => {
    await cluster.start({ nodes: 2, gateways: 2, env: SHORT_LEASE });
    const game = await ChainGame.start(cluster);
    await game.play(3);
    const watcher = await cluster.connect<ChainState>();
    const before = must((await watcher.watch(game.code)).state);

    await (await cluster.ownerOf(game.code)).kill();
    for (const client of [...game.players, watcher]) {
      expect((await client.recovered()).state).toEqual(before);
    }
    await expectIntact(game);
    await watcher.until((view) => view.state?.turn === 6);
  });

  test('a room that nobody is connected to can still be joined', async ({ cluster }) => {
    await cluster.start({ nodes: 2, gateways: 2, env: SHORT_LEASE });
    const owner = await cluster.connect();
    await owner.create('wordchain', 'An');
    await owner.close();
    const node = await cluster.ownerOf(owner.code);
    await node.kill();

    const view = await (await cluster.connect()).join(owner.code, 'Bình');
    expect(view.players.map(({ name }) => name)).toEqual(['An', 'Bình']);
    expect(await cluster.ownerOf(owner.code)).not.toBe(node);
  });

  test('a command that was stored but not answered is answered, and applies once', async ({
    cluster,
  }) => {
    await cluster.start({ nodes: 0, env: { PARLOR_LEASE_TTL: '2s' } });
    const node = await cluster.addNode({}, { proxied: true });
    await cluster.gateway().ready();
    const game = await ChainGame.start(cluster);
    await cluster.addNode();

    must(node.proxy).blackhole('down');
    const answered = game.owner.command({ t: 'chat', text: 'only once' });
    await eventually('the line to be stored', async () =>
      (await cluster.store.log(game.code)).some(({ value }) => value.includes('only once')),
    );
    await node.kill();
    await answered;
    await expectIntact(game);
    for (const player of game.players) {
      const lines = player.all('event').filter(({ text }) => text === 'only once');
      expect(new Set(lines.map(({ id }) => id)).size).toBe(1);
    }
  });

  test('a takeover longer than the rest of a turn costs nobody that turn', async ({ cluster }) => {
    await cluster.start({ env: { ...SHORT_LEASE, PARLOR_TURN_LIMIT: '3s', PARLOR_GRACE: '3s' } });
    const game = await ChainGame.start(cluster);
    const { deadline } = game.owner.state;
    await cluster.node().kill();
    await lasting(6000);
    await cluster.addNode();
    await game.recovered();
    expect(game.owner.view).toMatchObject({ phase: 'playing', state: { turn: 1, deadline } });
    await game.play(1);

    const loser = game.mover;
    const over = await game.owner.until((view) => view.phase === 'lobby');
    expect(over.result).toMatchObject({ winner: 3 - loser.id, reason: 'timeout' });
    await cluster.addNode();
    await (await cluster.ownerOf(game.code)).kill();
    await loser.command({ t: 'chat', text: 'again?' });
    expect(loser.view.players.map(({ wins }) => wins).sort()).toEqual([0, 1]);
  });

  test('a bot that was thinking moves on the next node', async ({ cluster }) => {
    await cluster.start({ nodes: 2, env: SHORT_LEASE });
    const player = await cluster.connect<ChainState>();
    await player.create('wordchain', 'An', { lang: 'en', bot: 'medium' });
    await player.command({ t: 'start' });
    const node = await cluster.ownerOf(player.code);
    await player.until((view) => view.state?.player === player.id);
    await playWord(player);
    const { turn } = player.state;
    await node.kill();

    await player.recovered();
    await player.until((view) => view.state?.player === player.id);
    expect(player.state.turn).toBe(turn + 1);
    expect(player.state.recent.at(-1)?.by).toBe(2);
  });

  test('a player who left meanwhile is away on the next node', async ({ cluster }) => {
    await cluster.start({ nodes: 2, env: { ...SHORT_LEASE, PARLOR_GRACE: '2s' } });
    const game = await ChainGame.start(cluster);
    await (await cluster.ownerOf(game.code)).kill();
    await game.guest.close();
    const over = await game.owner.until((view) => view.phase === 'lobby');
    expect(over.result).toMatchObject({ winner: 1, reason: 'left' });
  });
});

describe.concurrent('when a node is told to stop', () => {
  test('its rooms move without waiting for its lease, one node after another', async ({
    cluster,
  }) => {
    await cluster.start({ nodes: 3, gateways: 2, env: LONG_LEASE });
    const games = await times(10, () => ChainGame.start(cluster));
    for (const node of cluster.nodes) {
      await Promise.all([node.stop(), ...games.map((game) => game.play(3))]);
      await cluster.addNode();
    }
    await Promise.all(games.map(expectIntact));
  });

  test('100 games go on with every move although Redis is slow', async ({ cluster }) => {
    const toRedis = await cluster.proxy(await cluster.addRedis());
    await cluster.start({
      gateways: 2,
      env: { ...LONG_LEASE, PARLOR_REDIS_URL: `redis://${toRedis.address}` },
    });
    const games = await times(100, () => ChainGame.start(cluster));
    const [leaving, staying] = [cluster.node(), await cluster.addNode()];

    toRedis.delayMs = 150;
    const playing = Promise.all(games.map((game) => game.play(3)));
    await must(games[0]).reaches(2);
    await Promise.all([leaving.stop(), playing]);
    toRedis.heal();
    await Promise.all(games.map(expectIntact));
    for (const { code } of games) expect(await cluster.ownerOf(code)).toBe(staying);
  });

  test('it exits even if Redis does not answer, and its rooms go on', async ({ cluster }) => {
    await cluster.start({ nodes: 0, env: SHORT_LEASE });
    const toRedis = await cluster.proxy(cluster.redis);
    const node = await cluster.addNode({ PARLOR_REDIS_URL: `redis://${toRedis.address}` });
    await cluster.gateway().ready();
    const game = await ChainGame.start(cluster);
    await cluster.addNode();
    toRedis.blackhole();
    await node.stop();
    await expectIntact(game);
  });
});

describe.concurrent('when every node stops', () => {
  test.for(['stop', 'kill'] as const)(
    'by %s, a game waits for the next one',
    async (end, { cluster }) => {
      await cluster.start({ nodes: 2, gateways: 2, env: { PARLOR_LEASE_TTL: '500ms' } });
      const game = await ChainGame.start(cluster);
      await game.play(2);
      await Promise.all(cluster.nodes.map((node) => node[end]()));
      await cluster.gateway().ready(503);
      const playing = game.play(1);
      await lasting(4000); // past the five leases after which a gateway that alone is cut off gives up
      await cluster.addNode();
      await playing;
      await expectIntact(game);
    },
  );

  test('along with every gateway, its rooms leave Redis by themselves', async ({ cluster }) => {
    const limits = { PARLOR_TURN_LIMIT: '3s', PARLOR_GRACE: '3s', PARLOR_LOBBY_IDLE: '3s' };
    await cluster.start({ env: { ...SHORT_LEASE, ...limits, PARLOR_ROOM_TTL: '2s' } });
    const game = await ChainGame.start(cluster);
    await (await cluster.connect()).quick('wordchain', 'Chi');
    await Promise.all(cluster.processes.map((program) => program.kill()));
    expect(await cluster.store.roomKeys(game.code)).toHaveLength(2);
    const { client: redis } = cluster.redis;
    const statistics = await redis.keys('parlor:cluster:{stats}:*'); // these are kept for a day
    for (const key of statistics) expect(await redis.ttl(key)).toBeGreaterThan(0);
    await expectSoon(async () => new Set(await redis.keys('*')), new Set(statistics));

    await cluster.start();
    const client = await cluster.connect();
    await expectRefused(
      persist(() => client.resume(game.owner)),
      'room_not_found',
    );
  });
});
