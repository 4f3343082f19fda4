import {
  Adventurer,
  Terminal,
  WORLD_ENV,
  describe,
  eventually,
  expect,
  must,
  test,
  times,
  type Client,
  type Cluster,
  type Env,
  type Refused,
} from '../harness/index.ts';
import { expectRefused, expectSoon } from './expectations.ts';
import { ADMIN, admin, ctl, series } from './ops/report.ts';

const ONE_EACH = {
  PARLOR_MAX_WORLDS_PER_ADDRESS: '1',
  PARLOR_MAX_GAMES_PER_ADDRESS: '1',
  PARLOR_MAX_CHARACTERS_PER_ADDRESS: '1',
};

function start(cluster: Cluster, env: Env): Promise<Cluster> {
  const limited = { PARLOR_RATE_LIMITS: 'on', PARLOR_TRUSTED_PROXIES: '127.0.0.1' };
  return cluster.start({
    nodes: 2,
    gateways: 2,
    env: { ...WORLD_ENV, ...ADMIN, ...limited, ...env },
  });
}

function connectFrom(cluster: Cluster, address: string): Promise<Client> {
  return cluster.connect(undefined, { headers: { 'X-Forwarded-For': address } });
}

async function timesReached(cluster: Cluster, limit: string): Promise<number> {
  const metrics = await (await admin(cluster, '/metrics')).text();
  return series(metrics, `parlor_limited_total{limit="${limit}"}`);
}

async function typeOverTelnet(cluster: Cluster, line: string): Promise<Terminal> {
  const terminal = await Terminal.dial(cluster.gateway().addressOf('telnet'));
  terminal.write(`${line}\n`);
  return terminal;
}

describe.concurrent('one address', () => {
  test('gets half of the worlds, however it rushes for all', async ({ cluster }) => {
    await start(cluster, {});
    const clients = await times(100, () => cluster.connect());
    const outcomes = await Promise.allSettled(clients.map((one) => one.create('world', 'guest')));
    const refusals = outcomes.flatMap((outcome) =>
      outcome.status === 'rejected' ? [(outcome.reason as Refused).code] : [],
    );
    expect(refusals).toEqual(Array(50).fill('too_many_worlds'));
    expect(await cluster.redis.client.scard('parlor:worlds')).toBe(50);
    await expectSoon(() => timesReached(cluster, 'address_worlds'), 50);
    await (await typeOverTelnet(cluster, 'An@new')).sees('as many worlds as it may');
    await (await connectFrom(cluster, '192.0.2.1')).create('world', 'guest');
  });

  test('holds a world through restarts, until it is closed', async ({ cluster }) => {
    await start(cluster, ONE_EACH);
    const { client } = await Adventurer.arrive(cluster, 'An', 'new');
    await client.command({ t: 'leave' });
    await Promise.all([...cluster.gateways, ...cluster.nodes].map((server) => server.stop()));
    await cluster.start();
    const again = await cluster.connect();
    await expectRefused(again.create('world', 'guest'), 'too_many_worlds');
    await ctl(cluster, 'close', client.code);
    await again.create('world', 'guest');

    const [key, ...others] = await cluster.redis.client.keys('parlor:holdings:*');
    expect(others).toEqual([]);
    expect(key).toMatch(/^parlor:holdings:worlds:\d{1,7}$/);
    expect(await cluster.redis.client.pttl(must(key))).toBeGreaterThan(0);
  });

  test('holds a long game while it is away, and any number of others', async ({ cluster }) => {
    await start(cluster, ONE_EACH);
    const first = await connectFrom(cluster, '2001:db8::1');
    await first.create('entente', 'An', { phase_seconds: 86_400 });
    await first.command({ t: 'start' });
    await first.close();
    const second = await connectFrom(cluster, '2001:db8::2');
    await expectRefused(second.create('entente', 'An'), 'too_many_games');
    await expectSoon(() => timesReached(cluster, 'address_games'), 1);
    await (await connectFrom(cluster, '2001:db8:0:1::1')).create('entente', 'An');

    const back = await cluster.connect();
    await back.resume(first);
    await back.command({ t: 'leave' });
    await second.create('entente', 'An');

    await times(3, async () => (await cluster.connect()).create('wordchain', 'An'));
    expect(await cluster.redis.client.keys('parlor:holdings:*')).toHaveLength(2);
  });

  test('is not charged for a room that was refused', async ({ cluster }) => {
    await start(cluster, ONE_EACH);
    const client = await cluster.connect();
    await expectRefused(client.create('entente', 'An', { seats: 99 }), 'bad_message');
    await eventually('a room', () => client.create('entente', 'An'));
  });

  test('holds its characters in each world, until one is forgotten', async ({ cluster }) => {
    await start(cluster, ONE_EACH);
    await Adventurer.arrive(cluster, 'An');
    await (await cluster.ownerOf('TAVERN')).stop();
    const terminal = await typeOverTelnet(cluster, 'Chi');
    await terminal.sees('as many characters');
    await expectSoon(() => timesReached(cluster, 'address_characters'), 1);
    await Adventurer.arrive(cluster, 'Chi', 'new');

    await ctl(cluster, 'world', 'forget', 'TAVERN', 'An');
    terminal.write('Chi\n');
    await terminal.sees('Chi is new here');
  });

  test('holds what it likes with PARLOR_RATE_LIMITS=off', async ({ cluster }) => {
    await start(cluster, { ...ONE_EACH, PARLOR_RATE_LIMITS: 'off' });
    for (const name of ['An', 'Chi']) {
      await Adventurer.arrive(cluster, name);
      await Adventurer.arrive(cluster, name, 'new');
      await (await cluster.connect()).create('entente', name);
    }
    expect(await cluster.redis.client.keys('parlor:holdings:*')).toEqual([]);
  });
});
