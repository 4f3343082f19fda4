import { ChainGame, LOOPBACK, describe, expect, test } from '../harness/index.ts';
import { SHORT_LEASE, expectIntact } from './expectations.ts';
import { hasNamespaces, serveNames, type NameServer } from './name-servers.ts';

test('names are looked up again when Redis and a node move', async ({
  cluster,
  skip,
  onTestFinished,
}) => {
  skip(!hasNamespaces, 'this machine does not allow `unshare -rm`');
  const names = { 'redis.test': LOOPBACK, 'node.test': LOOPBACK };
  onTestFinished(await serveNames(cluster, names));
  const { port } = await cluster.addRedis();
  const PARLOR_REDIS_URL = `redis://redis.test:${port}`;
  await cluster.start({ env: { ...SHORT_LEASE, PARLOR_REDIS_URL, PARLOR_ADVERTISE: 'node.test' } });
  const game = await ChainGame.start(cluster);
  await game.play(2);

  await cluster.redis.stop();
  names['redis.test'] = '127.0.0.2';
  cluster.redis = await cluster.addRedis({ host: names['redis.test'], port });
  await expectIntact(game);

  const node = cluster.node();
  const PARLOR_LISTEN = `127.0.0.3:${node.port}`;
  await node.kill();
  await cluster.addNode({ PARLOR_LISTEN });
  names['node.test'] = '127.0.0.3';
  await expectIntact(game);
});

const TROUBLES: Record<string, NameServer[]> = {
  'a dead second name server': ['sound', 'dead'],
  'a dead first name server': ['dead', 'sound'],
  'a name server that leaves AAAA unanswered': ['silent on AAAA'],
  'all of those, and one that knows no name': ['ignorant', 'dead', 'silent on AAAA'],
};

describe.concurrent('Redis and nodes are reached by name at the first try despite', () => {
  test.for(Object.entries(TROUBLES))(
    '%s',
    async ([, servers], { cluster, skip, onTestFinished }) => {
      skip(!hasNamespaces, 'this machine does not allow `unshare -rm`');
      const names = { 'redis.test': LOOPBACK, 'node.test': LOOPBACK };
      onTestFinished(await serveNames(cluster, names, servers));
      const { port } = await cluster.addRedis();
      const env = { PARLOR_REDIS_URL: `redis://redis.test:${port}`, PARLOR_ADVERTISE: 'node.test' };
      await cluster.start({ env });
      await expectIntact(await ChainGame.start(cluster));
      expect(cluster.processes.flatMap((p) => p.events('redis_unreachable'))).toEqual([]);
    },
  );
});

test('a name that no name server answers for is reported', async ({
  cluster,
  skip,
  onTestFinished,
}) => {
  skip(!hasNamespaces, 'this machine does not allow `unshare -rm`');
  onTestFinished(await serveNames(cluster, {}, ['dead']));
  const node = await cluster.spawnNode({ PARLOR_REDIS_URL: 'redis://redis.test' });
  await node.logged('redis_unreachable', { why: 'no name server gives its address' });
});
