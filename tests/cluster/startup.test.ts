import {
  ChainGame,
  LOOPBACK,
  describe,
  eventually,
  expect,
  test,
  type Cluster,
} from '../harness/index.ts';
import { SHORT_LEASE, expectIntact, expectRefused, persist } from './expectations.ts';

describe.concurrent('processes', () => {
  const starters = {
    Redis: (cluster: Cluster) => cluster.redis.start(),
    node: (cluster: Cluster) => cluster.spawnNode(),
    gateway: (cluster: Cluster) => cluster.addGateway(),
  };

  test.for([
    ['Redis', 'gateway', 'node'],
    ['node', 'Redis', 'gateway'],
    ['node', 'gateway', 'Redis'],
    ['gateway', 'Redis', 'node'],
    ['gateway', 'node', 'Redis'],
  ] as const)('start in the order %s, %s, %s', async (order, { cluster }) => {
    await cluster.prepareRedis();
    Object.assign(cluster.env, SHORT_LEASE);
    for (const part of order) {
      for (const gateway of cluster.gateways) {
        expect(await gateway.status('/healthz')).toBe(200);
        expect(await gateway.status('/readyz')).toBe(503);
      }
      await starters[part](cluster);
    }
    await cluster.gateway().ready();
    await expectIntact(await ChainGame.start(cluster));
  });

  test('answer `unavailable` while there is no node', async ({ cluster }) => {
    await cluster.start({ nodes: 0, env: SHORT_LEASE });
    const client = await cluster.connect();
    await expectRefused(client.create('wordchain', 'An'), 'unavailable');
    await cluster.addNode();
    expect((await persist(() => client.create('wordchain', 'An'))).you).toBe(1);
  });

  test('refuse a bad setting by name', async ({ cluster }) => {
    await cluster.prepareRedis();
    const cases = [
      ['parlor-node', 'PARLOR_REDIS_URL', 'http://:hunter2@127.0.0.1'],
      ['parlor-node', 'PARLOR_LEASE_TTL', '2'],
      ['parlor-node', 'PARLOR_GRACE', '-1s'],
      ['parlor-node', 'PARLOR_TURN_LIMIT', 'soon'],
      ['parlor-node', 'PARLOR_LOBBY_IDLE', '99999999999999999999h'],
      ['parlor-node', 'PARLOR_ROOM_TTL', '0s'],
      ['parlor-node', 'PARLOR_PREFIX', 'a{b}'],
      ['parlor-node', 'PARLOR_ADVERTISE', 'no port'],
      ['parlor-node', 'PARLOR_WORDS_VI', `${cluster.folder}/missing.txt`],
      ['parlor-gateway', 'PARLOR_LISTEN', '127.0.0.1:99999'],
      ['parlor-gateway', 'PARLOR_RATE_LIMITS', 'maybe'],
      ['parlor-gateway', 'PARLOR_WEB_DIR', `${cluster.folder}/missing`],
    ] as const;
    for (const [program, name, value] of cases) {
      const { exit, stderr } = await cluster.run(program, [], { [name]: value });
      expect(exit?.code, name).toBe(1);
      expect(stderr).toContain(name);
      expect(stderr).not.toContain('hunter2');
    }
  });

  test('say which setting to change when a port is in use', async ({ cluster }) => {
    const { port } = await cluster.addRedis();
    for (const program of ['parlor-node', 'parlor-gateway']) {
      const { exit, stderr } = await cluster.run(program, [], {
        PARLOR_LISTEN: `${LOOPBACK}:${port}`,
      });
      expect(exit?.code).toBe(1);
      expect(stderr).toContain('PARLOR_LISTEN');
    }
  });
});

describe.concurrent('Redis', () => {
  test('is used with a user, a password, a database and a prefix', async ({ cluster }) => {
    const redis = await cluster.addRedis({ password: 'default secret' });
    await redis.client.acl('SETUSER', 'games', 'on', '>p@ss/word', '~arcade:*', '&*', '+@all');
    await redis.client.select(3);
    await cluster.start({
      env: {
        PARLOR_REDIS_URL: `redis://games:p%40ss%2Fword@${redis.address}/3`,
        PARLOR_PREFIX: 'arcade',
      },
    });
    const game = await ChainGame.start(cluster);
    await expectIntact(game);
    expect(await cluster.store.roomKeys(game.code)).toHaveLength(2);
    expect((await redis.client.info('keyspace')).match(/db\d+/g)).toEqual(['db3']);
    expect(await redis.client.acl('LOG')).toEqual([]);
    expect(cluster.processes.flatMap(({ lines }) => lines).join()).not.toMatch(/ss(\/|%2F)word/);
  });

  test('is tried again after it refuses the password, which the log reports', async ({
    cluster,
  }) => {
    const redis = await cluster.addRedis({ password: 'old' });
    cluster.env.PARLOR_REDIS_URL = `redis://:hunter2@${redis.address}`;
    const [node, gateway] = [await cluster.spawnNode(), await cluster.addGateway()];
    await Promise.all([node.printed(/WRONGPASS/), gateway.printed(/WRONGPASS/)]);
    expect(await gateway.status('/readyz')).toBe(503);
    await redis.client.config('SET', 'requirepass', 'hunter2');
    await gateway.ready();
    expect([...node.lines, ...gateway.lines].join()).not.toContain('hunter2');
  });

  test('keeps clusters with different prefixes apart', async ({ cluster }) => {
    await cluster.start({ env: SHORT_LEASE });
    const game = await ChainGame.lobby(cluster);
    await cluster.spawnNode({ PARLOR_PREFIX: 'other' });
    const other = await cluster.addGateway({ PARLOR_PREFIX: 'other' });
    await other.ready();
    const visitor = await cluster.connect(other);
    await expectRefused(
      persist(() => visitor.watch(game.code)),
      'room_not_found',
    );
  });

  test('is never sent a token, and no log or other player gets one', async ({ cluster }) => {
    const toRedis = await cluster.proxy(await cluster.addRedis());
    const sent: Buffer[] = [];
    toRedis.tap = (chunk) => sent.push(chunk);
    await cluster.start({
      nodes: 2,
      env: { PARLOR_REDIS_URL: `redis://${toRedis.address}`, PARLOR_LOG_LEVEL: 'debug' },
    });
    const game = await ChainGame.start(cluster);
    const { owner, guest } = game;
    await owner.command({ t: 'chat', text: 'a private word' });
    await (await cluster.ownerOf(game.code)).stop();
    game.guest = await cluster.connect();
    await game.guest.resume(guest);
    await expectIntact(game);

    const traffic = Buffer.concat(sent).toString();
    const logs = cluster.processes.flatMap(({ lines }) => lines).join('\n');
    expect(traffic).toContain(game.words[0]);
    expect(logs).not.toContain('a private word');
    for (const { token } of [owner, guest]) {
      expect(token.length).toBeGreaterThanOrEqual(22);
      expect(traffic + logs).not.toContain(token);
    }
    expect(JSON.stringify(guest.messages)).not.toContain(owner.token);
  });

  test('holds no key without an expiry', async ({ cluster }) => {
    await cluster.start();
    await (await ChainGame.start(cluster)).play(2);
    await (await ChainGame.lobby(cluster)).owner.command({ t: 'leave' });
    await (await cluster.connect()).quick('wordchain', 'Chi');
    const { client } = cluster.redis;
    await eventually('metrics', async () => (await client.keys('parlor:metrics:*')).length > 0);
    for (const key of await client.keys('*')) expect(await client.pttl(key), key).not.toBe(-1);
  });
});
