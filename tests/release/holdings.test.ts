import { Adventurer, WORLD_ENV, expect, must, test } from '../harness/index.ts';
import { RELEASES, TODAY } from './builds.ts';

const FIRST = must(RELEASES[0]);

test.concurrent.for([
  { old: 'nodes', nodes: FIRST, gateways: TODAY },
  { old: 'gateways', nodes: TODAY, gateways: FIRST },
])('with $old of the first release, nothing held is counted', async (builds, { cluster }) => {
  const env = {
    ...WORLD_ENV,
    PARLOR_RATE_LIMITS: 'on',
    PARLOR_MAX_WORLDS_PER_ADDRESS: '1',
    PARLOR_MAX_CHARACTERS_PER_ADDRESS: '1',
  };
  cluster.bin = builds.nodes.bin;
  await cluster.start({ gateways: 0, env });
  cluster.bin = builds.gateways.bin;
  await cluster.start({ nodes: 0 });
  for (const name of ['An', 'Chi']) {
    const { client } = await Adventurer.arrive(cluster, name, 'new');
    await Adventurer.arrive(cluster, 'Dũng', client.code);
  }
  expect(await cluster.redis.client.keys('parlor:holdings:*')).toEqual([]);
});
