import { writeTally } from '../cluster/games/tally.ts';
import { expect, must, test } from '../harness/index.ts';
import { RELEASES, TODAY } from './builds.ts';

test('a deploy is refused while a node of the first release takes rooms', async ({ cluster }) => {
  cluster.bin = must(RELEASES[0]).bin;
  await cluster.start({ gateways: 0 });
  cluster.bin = TODAY.bin;
  const old = cluster.node();
  const deploy = () => cluster.run('parlorctl', ['game', 'deploy', writeTally(cluster, 1)]);
  expect((await deploy()).stderr).toContain(`node ${old.id} is of release 1.0.0`);
  await old.stop();
  expect((await deploy()).exit?.code).toBe(0);
});
