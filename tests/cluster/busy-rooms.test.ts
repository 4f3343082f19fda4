/** What a busy or large room must not do. How long its neighbours wait is for the benchmark. */
import { gridFile, worldCommand } from '../bench/neighbours/worlds.ts';
import {
  Adventurer,
  ChainGame,
  WORLD_ENV,
  eventually,
  expect,
  lasting,
  test,
  textOf,
  times,
  type Cluster,
} from '../harness/index.ts';
import { expectIntact, persist } from './expectations.ts';

async function enlargeTavern(cluster: Cluster): Promise<void> {
  await worldCommand(cluster, 'import', 'TAVERN', cluster.file('grid.json', gridFile(1000)));
}

test('a crowd that talks at once is all heard, and a neighbour plays on', async ({ cluster }) => {
  await cluster.start({ env: WORLD_ENV });
  const game = await ChainGame.start(cluster);
  const nameOf = (n: number) => `Guest${String(n).replace(/\d/g, (d) => 'abcdefghij'.charAt(+d))}`;
  const crowd = await times(120, (n) => Adventurer.arrive(cluster, nameOf(n)));
  const heard = crowd.map(({ client }) => {
    const lines = new Set<string>();
    client.onMessage = (message) => {
      const line = /line \d+/.exec(textOf(message))?.[0];
      if (line) lines.add(line);
    };
    return lines;
  });

  const spoken = Promise.all(crowd.map((one, n) => one.send(`say line ${n}`)));
  await game.play(2);
  await spoken;
  await eventually('every line', () => heard.every((lines) => lines.size === crowd.length));
  expect(cluster.node().events('lease_lost')).toEqual([]);
});

test('a large world that is watched and left in a loop is loaded once', async ({ cluster }) => {
  await cluster.start({ env: WORLD_ENV });
  await enlargeTavern(cluster);
  await cluster.node().stop();
  const node = await cluster.addNode();
  const visitor = await cluster.connect();
  for (let round = 0; round < 20; round++) {
    await persist(() => visitor.watch('TAVERN'));
    await visitor.request({ t: 'leave' }, 'bye');
  }
  expect(node.events('room_adopted')).toHaveLength(1);
});

test('a large world comes back on nodes that run a tenth of the time', async ({ cluster }) => {
  await cluster.start({ env: { ...WORLD_ENV, PARLOR_LEASE_TTL: '1s' } });
  await enlargeTavern(cluster);
  const an = await Adventurer.arrive(cluster, 'An');
  const owner = cluster.node();
  const slow = await times(3, () => cluster.addNode());
  const done = new AbortController();
  const throttling = (async () => {
    while (!done.signal.aborted) {
      for (const node of slow) node.freeze();
      await lasting(90);
      for (const node of slow) node.thaw();
      await lasting(10);
    }
  })();

  await owner.kill();
  await an.client.recovered().finally(() => done.abort());
  await throttling;
  expect(await an.type('look')).toContain('Place 0');
  expect(slow.flatMap((node) => node.events('room_blamed'))).toEqual([]);
});

test('rooms whose adopters died in turn all go on at the next', async ({ cluster }) => {
  await cluster.start({ env: { PARLOR_LEASE_TTL: '1s', PARLOR_TURN_LIMIT: '2m' } });
  const games = await times(40, () => ChainGame.start(cluster));
  for (let round = 0; round < 3; round++) {
    await cluster.node().kill();
    const adopter = await cluster.addNode();
    await eventually('every adoption', () => adopter.events('room_adopted').length >= games.length);
  }
  await Promise.all(games.map(expectIntact));
});
