import { Redis } from 'ioredis';

import { LOOPBACK, Process, describe, eventually, expect, test } from '../harness/index.ts';

describe.concurrent('the harness', () => {
  test.for([
    ['a death', 'exit 3', /ended with/],
    ['an ASan report', 'echo "==1==ERROR: AddressSanitizer: x" >&2; exec sleep 60', /Sanitizer/],
    ['a UBSan report', 'echo "a.c:1:2: runtime error: x" >&2; exec sleep 60', /runtime error/],
  ] as const)('notices %s', async ([, script, trouble]) => {
    const shell = new Process('sh', ['-c', script], {});
    expect(await eventually('trouble', () => shell.trouble())).toMatch(trouble);
    await shell.kill();
  });

  test('restarts Redis with its data or without', async ({ cluster }) => {
    const redis = await cluster.addRedis({ password: 'secret' });
    await redis.client.set('key', 'value');
    await redis.restart('with data');
    expect(await redis.client.get('key')).toBe('value');
    await redis.restart('empty');
    expect(await redis.client.get('key')).toBeNull();
  });

  test('holds bytes in a black hole, and delivers them when it heals', async ({ cluster }) => {
    const redis = await cluster.addRedis();
    const proxy = await cluster.proxy(redis);
    const far = redis.client.duplicate({ port: proxy.port });
    await far.ping();
    let arrived = false;
    proxy.tap = () => (arrived = true);
    proxy.blackhole();
    const write = far.set('key', 'late');
    await eventually('the write to reach the proxy', () => arrived);
    expect(await redis.client.get('key')).toBeNull();
    proxy.heal();
    await write;
    expect(await redis.client.get('key')).toBe('late');
    far.disconnect();
  });
});

test('a proxy moves a connection to another Redis between commands', async ({
  cluster,
  onTestFinished,
}) => {
  const password = 'secret';
  const [first, second] = [
    await cluster.addRedis({ password }),
    await cluster.addRedis({ password }),
  ];
  const proxy = await cluster.proxy(first, { switchable: true });
  const client = new Redis(proxy.port, LOOPBACK, { password, db: 1, retryStrategy: () => null });
  onTestFinished(() => client.disconnect());
  await client.set('long', 'x'.repeat(1 << 20));

  const waiting = client.blpop('list', 0);
  await eventually('the command to wait', async () =>
    (await first.client.info()).includes('blocked_clients:1'),
  );
  const switched = proxy.switchTo(second);
  const held = client.set('next', 'y'.repeat(1 << 20));
  await first.client.multi().select(1).rpush('list', 'last').exec();

  expect(await waiting).toEqual(['list', 'last']);
  await Promise.all([switched, held]);
  expect(await client.keys('*')).toEqual(['next']);
  expect(await second.client.info('keyspace')).toContain('db1:keys=1');
});
