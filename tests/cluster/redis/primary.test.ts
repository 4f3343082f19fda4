import {
  ChainGame,
  LOOPBACK,
  MASTER_NAME,
  describe,
  eventually,
  expect,
  must,
  reservePort,
  test,
  type Cluster,
  type RedisServer,
} from '../../harness/index.ts';
import { SHORT_LEASE, expectIntact } from '../expectations.ts';
import { hasNamespaces, serveNames } from '../name-servers.ts';
import { ctl } from '../ops/report.ts';

const REFUSALS = Object.entries({
  READONLY: (redis: RedisServer, on: boolean) => redis.setReadOnly(on),
  NOREPLICAS: (redis: RedisServer, on: boolean) =>
    redis.client.config('SET', 'min-replicas-to-write', Number(on)),
});

/** Its user may use neither ROLE nor INFO. */
const RESTRICTED = { config: ['user games on >secret ~* +@all -@dangerous'] };

/** A sentinel that names this port for good, since it can never gather its quorum. */
function addSentinel(
  cluster: Cluster,
  port: number,
  epoch = 0,
  config: string[] = [],
): Promise<RedisServer> {
  const own = [
    `sentinel monitor ${MASTER_NAME} ${LOOPBACK} ${port} 9`,
    `sentinel config-epoch ${MASTER_NAME} ${epoch}`,
  ];
  return cluster.addRedis({ sentinel: true, config: [...own, ...config] });
}

function urlOf(sentinels: RedisServer[], login = ''): string {
  return `redis+sentinel://${login}${sentinels.map(({ address }) => address).join()}/${MASTER_NAME}`;
}

function connections(cluster: Cluster): number[] {
  return [cluster.node(), cluster.gateway()].map((p) => p.events('redis_connected').length);
}

async function count(redis: RedisServer, section: string, pattern: RegExp): Promise<number> {
  return Number(pattern.exec(await redis.client.info(section))?.[1] ?? 0);
}

/** The node and the gateway both use `cluster.redis`, and a game survived their move. */
async function expectMoved(cluster: Cluster, game: ChainGame): Promise<void> {
  for (const { id } of [cluster.node(), cluster.gateway()]) {
    await eventually('its metrics', () =>
      cluster.redis.client.hget(`parlor:metrics:${id}`, 'role'),
    );
  }
  await expectIntact(game);
}

describe.concurrent.each(REFUSALS)('a primary that answers %s', (code, refuse) => {
  test('is left when its name moves', async ({ cluster, skip, onTestFinished }) => {
    skip(!hasNamespaces, 'this machine does not allow `unshare -rm`');
    const names = { 'redis.test': LOOPBACK };
    onTestFinished(await serveNames(cluster, names));
    const old = await cluster.addRedis();
    await cluster.start({
      env: { ...SHORT_LEASE, PARLOR_REDIS_URL: `redis://redis.test:${old.port}` },
    });
    const game = await ChainGame.start(cluster);

    await refuse(old, true);
    cluster.redis = await cluster.addRedis({ host: '127.0.0.2', port: old.port });
    names['redis.test'] = cluster.redis.host;
    await expectMoved(cluster, game);
  });

  test('is left when another sentinel names one that takes writes', async ({ cluster }) => {
    const [old, next] = [await cluster.addRedis(), await cluster.addRedis()];
    const sentinels = [await addSentinel(cluster, old.port), await addSentinel(cluster, next.port)];
    sentinels[1]?.process.freeze();
    await cluster.start({ env: { ...SHORT_LEASE, PARLOR_REDIS_URL: urlOf(sentinels) } });
    const game = await ChainGame.start(cluster);
    sentinels[1]?.process.thaw();

    await refuse(old, true);
    cluster.redis = next;
    await expectMoved(cluster, game);
  });

  test('is kept while there is no other', async ({ cluster }) => {
    await cluster.start({ env: { PARLOR_LEASE_TTL: '10s' } });
    const game = await ChainGame.start(cluster);
    const accepted = () => count(cluster.redis, 'stats', /total_connections_received:(\d+)/);
    const before = await accepted();
    await refuse(cluster.redis, true);
    expect((await cluster.gateway().logged('redis_refuses_writes')).why).toContain(code);
    await eventually('several looks elsewhere', async () => (await accepted()) >= before + 6);
    await refuse(cluster.redis, false);
    await expectIntact(game);
    expect(connections(cluster)).toEqual([1, 1]);
  });
});

describe.concurrent('a stale first sentinel misleads nobody when it names', () => {
  /** Each gives the port that it names, and how far the other sentinel's epoch is ahead. */
  const cases: Record<string, (cluster: Cluster) => Promise<[number, number]>> = {
    'a replica': async (cluster) => {
      const replica = await cluster.addRedis(RESTRICTED);
      await replica.setReadOnly(true);
      return [replica.port, 0];
    },
    'a dead server': async () => [await reservePort(), 0],
    'an old master that still takes writes': async (cluster) => [
      (await cluster.addRedis(RESTRICTED)).port,
      1,
    ],
  };
  test.for(Object.entries(cases))('%s', async ([, prepare], { cluster }) => {
    const master = await cluster.addRedis(RESTRICTED);
    const [port, epoch] = await prepare(cluster);
    const sentinels = [
      await addSentinel(cluster, port),
      await addSentinel(cluster, master.port, epoch),
    ];
    await cluster.start({ env: { PARLOR_REDIS_URL: urlOf(sentinels, 'games:secret@') } });
    const game = await ChainGame.start(cluster);
    await expectIntact(game);
    expect(await ctl(cluster, 'rooms')).toContain(game.code);
    expect(cluster.node().events('redis_refuses_writes')).toEqual([]);
  });

  test('an old master, and the other sentinel dies', async ({ cluster }) => {
    const [master, old] = [await cluster.addRedis(), await cluster.addRedis()];
    const [stale, sound] = [
      await addSentinel(cluster, old.port),
      await addSentinel(cluster, master.port, 1),
    ];
    await cluster.start({ env: { PARLOR_REDIS_URL: urlOf([stale, sound]) } });
    const game = await ChainGame.start(cluster);
    const earlier = connections(cluster);
    await sound.process.kill();
    const asked = () => count(stale, 'stats', /total_net_output_bytes:(\d+)/);
    const before = await asked();
    await eventually('several answers', async () => (await asked()) > before + 10_000);
    await expectIntact(game);
    expect(connections(cluster)).toEqual(earlier);
  });
});

describe.concurrent('sentinels are used with', () => {
  const commands = '+sentinel|get-master-addr-by-name +sentinel|master';
  const own = { PARLOR_SENTINEL_PASSWORD: 'own' };
  test.for([
    ["the URL's password", ['requirepass data'], {}],
    ['a password of their own', ['requirepass own'], own],
    [
      'a user of their own',
      ['user default off', `user asker on >own ${commands}`],
      { ...own, PARLOR_SENTINEL_USER: 'asker' },
    ],
    [
      'a user who may not ask for the epoch',
      ['user default on >data +sentinel|get-master-addr-by-name'],
      {},
    ],
  ] as const)('%s', async ([, config, env], { cluster }) => {
    const { port } = await cluster.addRedis({ password: 'data' });
    const sentinel = await addSentinel(cluster, port, 0, [...config]);
    await cluster.start({ env: { ...env, PARLOR_REDIS_URL: urlOf([sentinel], ':data@') } });
    await expectIntact(await ChainGame.start(cluster));
  });

  test('a hint, if their password is another', async ({ cluster }) => {
    const { port } = await cluster.addRedis({ password: 'data' });
    const sentinel = await addSentinel(cluster, port, 0, ['requirepass own']);
    const node = await cluster.spawnNode({ PARLOR_REDIS_URL: urlOf([sentinel], ':data@') });
    expect(must((await node.logged('redis_unreachable')).why)).toContain(
      'PARLOR_SENTINEL_PASSWORD',
    );
  });
});
