import { spawnSync } from 'node:child_process';
import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';

import { decode, encode } from 'dns-packet';

import { LOOPBACK, type Cluster } from '../harness/index.ts';

export type NameServer = 'sound' | 'dead' | 'silent on AAAA' | 'ignorant';

export const hasNamespaces = spawnSync('unshare', ['-rm', 'true']).status === 0;

const NO_SUCH_NAME = 3;

async function serve(kind: NameServer, names: Record<string, string>): Promise<Socket> {
  const server = createSocket('udp4', (query, from) => {
    const { id, questions = [] } = decode(query);
    if (kind === 'dead' || (kind === 'silent on AAAA' && questions[0]?.type === 'AAAA')) return;
    const answers = questions.flatMap(({ name, type }) => {
      const data = names[name];
      return data && type === 'A' ? [{ type, name, data, ttl: 600 }] : [];
    });
    const outcome = kind === 'ignorant' ? { flags: NO_SUCH_NAME } : { answers };
    server.send(encode({ type: 'response', id, questions, ...outcome }), from.port, from.address);
  });
  await once(server.bind(0, LOOPBACK), 'listening');
  return server;
}

/**
 * Gives the cluster's nodes and gateways, and them alone, name servers that answer from `names`.
 * The result stops them.
 */
export async function serveNames(
  cluster: Cluster,
  names: Record<string, string>,
  kinds: NameServer[] = ['sound'],
): Promise<() => void> {
  const servers = await Promise.all(kinds.map((kind) => serve(kind, names)));
  const lines = servers.map((server) => `nameserver ${LOOPBACK}:${server.address().port}\n`);
  const script = 'mount --bind "$0" /etc/resolv.conf && exec "$@"';
  cluster.launcher = [
    'unshare',
    '-rm',
    'sh',
    '-c',
    script,
    cluster.file('resolv.conf', lines.join('')),
  ];
  return () => {
    for (const server of servers) server.close();
  };
}
