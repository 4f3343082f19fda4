import { once } from 'node:events';
import { connect } from 'node:net';

import {
  ChainGame,
  LINK,
  LOOPBACK,
  describe,
  eventually,
  expect,
  linkFrame,
  must,
  reservePort,
  test,
  type Node,
} from '../harness/index.ts';
import { SHORT_LEASE, expectIntact } from './expectations.ts';

/** Sends bytes to a node's link port, and gives all that comes back before the node hangs up. */
async function knock(node: Node, ...bytes: Buffer[]): Promise<Buffer> {
  const socket = connect(node.port, LOOPBACK).on('error', () => undefined);
  const heard: Buffer[] = [];
  socket.on('data', (chunk) => heard.push(chunk)).write(Buffer.concat(bytes));
  await eventually('the node to hang up', () => socket.closed);
  return Buffer.concat(heard);
}

describe.concurrent("a node's link port", () => {
  test('tells a stranger nothing, and does nothing for one', async ({ cluster }) => {
    await cluster.start({ env: SHORT_LEASE });
    const game = await ChainGame.start(cluster);
    const node = cluster.node();
    const { key } = must(await cluster.store.nodeLease(node.id));
    const hello = (text: string, version = LINK.VERSION) => linkFrame(LINK.HELLO, version, text);
    const drain = linkFrame(LINK.DRAIN, 0);

    const answers = await Promise.all([
      knock(node),
      knock(node, Buffer.from('GET / HTTP/1.1\r\nHost: localhost\r\n\r\n')),
      knock(node, Buffer.alloc(64)),
      knock(node, Buffer.alloc(64, 0xff)),
      knock(node, drain),
      knock(node, hello(key).subarray(0, -1)),
      knock(node, hello(''), drain),
      knock(node, hello(key.slice(0, -1)), drain),
      knock(node, hello('0'.repeat(key.length)), drain),
      knock(node, hello(key + 'x'.repeat(100_000)), drain),
      knock(node, hello(key, 0), drain),
    ]);
    expect(Buffer.concat(answers)).toHaveLength(0);
    await expectIntact(game);
    expect(await cluster.store.nodeLease(node.id)).toMatchObject({ draining: false });

    const friend = connect(node.port, LOOPBACK);
    friend.write(hello(key));
    const [welcome] = (await once(friend, 'data')) as [Buffer];
    friend.destroy();
    expect(welcome[4]).toBe(LINK.PING);
  });

  test('agrees with a later release on the newest version that both know', async ({ cluster }) => {
    await cluster.start({ gateways: 0 });
    const { key, link } = must(await cluster.store.nodeLease(cluster.node().id));
    const later = connect(cluster.node().port, LOOPBACK);
    later.write(Buffer.concat([linkFrame(LINK.HELLO, 200, key), linkFrame(99, 0, 'unknown')]));
    const [welcome] = (await once(later, 'data')) as [Buffer];
    expect([welcome[4], welcome.readUInt16LE(6)]).toEqual([LINK.PING, link]);
    later.write(linkFrame(LINK.DRAIN, 0));
    await cluster.node().logged('draining');
    later.destroy();
  });

  test('is not mistaken for that of the node which had its address', async ({ cluster }) => {
    await cluster.start({ nodes: 0, gateways: 2, env: { PARLOR_LEASE_TTL: '2s' } });
    const addresses = [await reservePort(), await reservePort()].map(
      (port) => `${LOOPBACK}:${port}`,
    );
    const games: ChainGame[] = [];
    for (let round = 0; round < 3; round++) {
      await Promise.all(cluster.nodes.map((node) => node.kill()));
      for (const PARLOR_LISTEN of addresses.reverse()) await cluster.addNode({ PARLOR_LISTEN });
      await Promise.all(games.map(expectIntact));
      await Promise.all(cluster.gateways.map((gateway) => gateway.ready()));
      games.push(await ChainGame.start(cluster), await ChainGame.start(cluster));
    }
  });

  test("is not used while its address leads to another node's", async ({ cluster }) => {
    await cluster.start({ nodes: 0, env: SHORT_LEASE });
    const owner = await cluster.addNode({}, { proxied: true });
    await cluster.gateway().ready();
    const game = await ChainGame.start(cluster);
    const [links, other] = [must(owner.proxy), await cluster.addNode()];

    const crossed: string[] = [];
    links.target = other.port;
    links.drop();
    links.tap = (_, direction) => crossed.push(direction);
    await eventually('a second attempt', () => crossed.length >= 2);
    expect(crossed).not.toContain('down');
    links.target = owner.port;
    await expectIntact(game);
  });
});
