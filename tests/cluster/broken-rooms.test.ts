/** A game's bug costs its own room, and two nodes at most. The game is in tests/faulty/. */
import {
  Adventurer,
  ChainGame,
  WORLD_ENV,
  describe,
  eventually,
  expect,
  lasting,
  test,
  times,
  type Client,
  type Cluster,
} from '../harness/index.ts';
import { expectIntact, expectRefused, expectSoon } from './expectations.ts';
import { useExtraGames } from './extra-games.ts';

async function startFaulty(cluster: Cluster, nodes = 4): Promise<ChainGame[]> {
  useExtraGames(cluster);
  await cluster.start({ nodes, env: { PARLOR_LEASE_TTL: '2s', PARLOR_TURN_LIMIT: '2m' } });
  return times(12, () => ChainGame.start(cluster));
}

async function faultyRoom(cluster: Cluster): Promise<Client> {
  const client = await cluster.connect();
  await client.create('faulty', 'An');
  await client.command({ t: 'start' });
  return client;
}

async function expectTwoNodesLost(cluster: Cluster, why: string, innocents: ChainGame[]) {
  const blamed = cluster.processes.filter((node) => node.events('room_blamed').length > 0);
  expect(blamed.flatMap((node) => node.events('room_blamed', { why }))).toHaveLength(2);
  await Promise.all(blamed.map((node) => node.exited()));
  await Promise.all(innocents.map(expectIntact));
  expect(cluster.nodes).toHaveLength(2);
  expect(cluster.processes.flatMap((node) => node.events('room_set_aside'))).toHaveLength(1);
}

describe.concurrent('a room', () => {
  test.for([
    ['crash', 'crashed'],
    ['overflow', 'crashed'],
    ['doom', 'crashed'],
    ['crash_job', 'crashed'],
    ['hang', 'hung'],
    ['block', 'hung'],
  ] as const)('whose game does "%s" is set aside, alone', async ([t, why], { cluster }) => {
    const innocents = await startFaulty(cluster);
    const culprit = await faultyRoom(cluster);
    culprit.send({ t, seq: 2 });
    expect(await culprit.next('bye')).toMatchObject({ reason: 'closed' });
    await expectTwoNodesLost(cluster, why, innocents);
    await expectSoon(async () => (await cluster.store.lease(culprit.code))?.holder, 'aside');
  });

  test.for(['create', 'quick'] as const)(
    'that crashes at its %s is refused, and not made again under another code',
    async (way, { cluster }) => {
      const innocents = await startFaulty(cluster);
      const culprit = await cluster.connect();
      await expectRefused(culprit[way]('faulty', 'An', { crash: true }), 'game_error');
      await expectTwoNodesLost(cluster, 'crashed', innocents);
    },
  );

  test('is blamed even if Redis refuses writes at the time', async ({ cluster }) => {
    const innocents = await startFaulty(cluster);
    const culprit = await faultyRoom(cluster);
    const owner = await cluster.ownerOf(culprit.code);
    culprit.send({ t: 'hang', seq: 2 });
    await cluster.redis.setReadOnly(true);
    await Promise.race([owner.logged('room_blamed'), owner.logged('lease_lost')]);
    await lasting(1000);
    await cluster.redis.setReadOnly(false);
    expect(await culprit.next('bye')).toMatchObject({ reason: 'closed' });
    await expectTwoNodesLost(cluster, 'hung', innocents);
  });

  test.for(['request', 'reply'] as const)(
    'is blamed once, though a connection to Redis drops with the %s',
    async (lost, { cluster }) => {
      useExtraGames(cluster);
      const proxy = await cluster.proxy(await cluster.addRedis());
      await cluster.start({ nodes: 0, env: { PARLOR_LEASE_TTL: '3s' } });
      await cluster.addNode({ PARLOR_REDIS_URL: `redis://${proxy.address}` });
      const culprit = await faultyRoom(cluster);
      await times(3, () => cluster.addNode());

      const faults = () => cluster.redis.client.get(`parlor:{${culprit.code}}:faults`);
      proxy.tap = (chunk) => {
        if (!chunk.includes('\r\nblame\r\n')) return;
        proxy.tap = undefined;
        proxy.blackhole(lost === 'request' ? 'up' : 'down');
      };
      culprit.send({ t: 'crash', seq: 2 });
      await eventually('the blame to be sent', () => !proxy.tap);
      await expectSoon(faults, lost === 'request' ? null : '1');
      proxy.drop();
      proxy.heal();

      expect(await culprit.next('bye')).toMatchObject({ reason: 'closed' });
      await expectTwoNodesLost(cluster, 'crashed', []);
      expect(await faults()).toBe('2');
    },
  );

  test('that is only slow is cleared of blame', async ({ cluster }) => {
    await startFaulty(cluster, 1);
    const [client, node] = [await faultyRoom(cluster), cluster.node()];
    for (let count = 1; count <= 2; count++) {
      await client.command({ t: 'slow', ms: 800 });
      await expectSoon(() => node.events('room_slow').length, count);
      await expectSoon(() => cluster.redis.client.get(`parlor:{${client.code}}:faults`), '0');
    }
    await cluster.addNode();
    await node.kill();
    await client.command({ t: 'slow', ms: 0 });
  });

  test('that is slow on one node after another is not set aside', async ({ cluster }) => {
    await startFaulty(cluster, 3);
    const client = await faultyRoom(cluster);
    // Each node loses its lease before it is done, so the next is sent the same command.
    client.send({ t: 'slow', seq: 2, sleep_ms: 3700 });
    const all = (event: string) => cluster.processes.flatMap((node) => node.events(event));
    await eventually('two calls to return', () => all('room_slow').length >= 2);
    expect(cluster.nodes).toHaveLength(3);
    expect(all('room_set_aside')).toEqual([]);
    await cluster.gateway().kill();
  });

  test('is not blamed for a node that is frozen while it runs', async ({ cluster }) => {
    await startFaulty(cluster, 1);
    const [client, node] = [await faultyRoom(cluster), cluster.node()];
    const answered = client.command({ t: 'slow', ms: 200 });
    for (let round = 0; round < 3; round++) {
      await lasting(50);
      node.freeze();
      await lasting(1500);
      node.thaw();
    }
    await answered;
    const faults = async () =>
      Number(await cluster.redis.client.get(`parlor:{${client.code}}:faults`));
    await expectSoon(faults, 0);
    expect(node.running).toBe(true);
  });

  test('is not set aside however many of its adopters are killed', async ({ cluster }) => {
    await cluster.start({ env: { ...WORLD_ENV, PARLOR_LEASE_TTL: '1s' } });
    const game = await ChainGame.start(cluster);
    const an = await Adventurer.arrive(cluster, 'An');
    for (let round = 0; round < 5; round++) {
      await cluster.node().kill();
      const adopter = await cluster.addNode();
      await eventually('both adoptions', () => adopter.events('room_adopted').length >= 2);
    }
    await expectIntact(game);
    expect(await an.type('who')).toContain('An');
  });
});
