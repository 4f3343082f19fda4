import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

import { Redis } from 'ioredis';

import {
  Process,
  Store,
  describe,
  eventually,
  expect,
  test,
  type Cluster,
} from '../../harness/index.ts';

const IP = 'PATH=$PATH:/usr/sbin:/sbin; ip link set lo up';
const TWO_INTERFACES = [
  'ip link add bridge0 type veth peer name uplink0',
  'ip address add 172.17.0.1/16 dev bridge0',
  'ip address add 10.1.2.3/24 dev uplink0',
  'ip link set bridge0 up',
  'ip link set uplink0 up',
];
const ROUTED = [...TWO_INTERFACES, 'ip route add default via 10.1.2.1'];

const hasNetworks =
  spawnSync('unshare', ['-rn', 'sh', '-ec', [IP, ...ROUTED].join('\n')]).status === 0;

/** Starts Redis in a network of its own, in which the cluster's processes will run too. */
async function isolate(cluster: Cluster, commands: string[]): Promise<Redis> {
  const path = join(cluster.folder, 'redis.sock');
  const launcher = ['unshare', '-rn', 'sh', '-ec', [IP, ...commands, 'exec "$@"'].join('\n'), 'sh'];
  const args = ['--unixsocket', path, '--save', '', '--protected-mode', 'no'];
  const server = new Process('redis-server', args, {}, undefined, launcher);
  cluster.processes.push(server);
  await server.printed(/ready to accept connections/i);
  cluster.launcher = ['nsenter', '-t', String(server.pid), '-U', '-n', '--preserve-credentials'];
  return new Redis({ path }).on('error', () => undefined);
}

describe.concurrent('a node that listens everywhere advertises', () => {
  test.for([
    [
      'the interface with the default route, if Redis is on loopback',
      ROUTED,
      '127.0.0.1',
      /^10\.1\.2\.3:/,
      true,
    ],
    ['some interface, if there is no such route', TWO_INTERFACES, '127.0.0.1', /^(10|172)\./, true],
    ['loopback, if there is nothing else', [], '127.0.0.1', /^127\.0\.0\.1:/, false],
    [
      'where it reaches Redis from, if that is not loopback',
      ROUTED,
      '172.17.0.1',
      /^172\.17\.0\.1:/,
      false,
    ],
  ] as const)(
    '%s',
    async ([, commands, host, wanted, isGuess], { cluster, skip, onTestFinished }) => {
      skip(!hasNetworks, 'this machine does not allow `unshare -rn`, or lacks `ip`');
      const redis = await isolate(cluster, [...commands]);
      onTestFinished(() => redis.disconnect());
      cluster.env.PARLOR_REDIS_URL = `redis://${host}`;
      const node = await cluster.spawnNode({ PARLOR_LISTEN: '0.0.0.0:0' });
      const { address } = await eventually('its lease', () => new Store(redis).nodeLease(node.id));
      expect(address).toMatch(wanted);
      await (await cluster.addGateway()).logged('link_up', { address });
      const hints = node.events('address_guessed').map(({ hint }) => hint);
      expect(hints).toEqual(isGuess ? [expect.stringContaining('PARLOR_ADVERTISE')] : []);
    },
  );
});
