import { spawnSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';

import { decode, encode } from 'dns-packet';

import { ChainGame, LOOPBACK, test, type Cluster } from '../harness/index.ts';
import { SHORT_LEASE, expectIntact } from './expectations.ts';

/** Gives the cluster's processes, and them alone, a name server that answers from `names`. */
async function serveNames(cluster: Cluster, names: Record<string, string>): Promise<() => void> {
  const server = createSocket('udp4', (query, from) => {
    const { id, questions = [] } = decode(query);
    const answers = questions.flatMap(({ name, type }) => {
      const data = names[name];
      return data && type === 'A' ? [{ type, name, data, ttl: 600 }] : [];
    });
    server.send(encode({ type: 'response', id, questions, answers }), from.port, from.address);
  });
  await once(server.bind(0, LOOPBACK), 'listening');
  const config = cluster.file('resolv.conf', `nameserver ${LOOPBACK}:${server.address().port}\n`);
  const script = 'mount --bind "$0" /etc/resolv.conf && exec "$@"';
  cluster.launcher = ['unshare', '-rm', 'sh', '-c', script, config];
  return () => server.close();
}

const hasNamespaces = spawnSync('unshare', ['-rm', 'true']).status === 0;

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
