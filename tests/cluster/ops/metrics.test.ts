import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import {
  Adventurer,
  ChainGame,
  Process,
  ROOT,
  WORLD_ENV,
  describe,
  eventually,
  expect,
  must,
  test,
  type Cluster,
} from '../../harness/index.ts';
import { expectSoon } from '../expectations.ts';
import {
  ADMIN,
  HISTORY,
  admin,
  alertsFor,
  ctl,
  report,
  reported,
  scrape,
  series,
} from './report.ts';

const TOTALS = 'parlor:cluster:{stats}:totals';

async function promtool(args: string[], input?: string): Promise<void> {
  const tool = new Process('promtool', args, {}, input);
  expect((await tool.exited()).code, tool.tail()).toBe(0);
}

async function commands(cluster: Cluster): Promise<number> {
  return Number(await cluster.redis.client.hget(TOTALS, 'commands'));
}

describe.concurrent('metrics', () => {
  test('count a room by its phase, on whichever node has it, until it closes', async ({
    cluster,
  }) => {
    await cluster.start({ nodes: 1 });
    const counts = (id: string, lobby: number, playing: number) =>
      eventually(`${lobby} in a lobby and ${playing} playing`, async () => {
        const fields = ['rooms:wordchain:lobby', 'rooms:wordchain:playing'];
        const found = await cluster.redis.client.hmget(`parlor:metrics:${id}`, ...fields);
        return found.join() === `${lobby},${playing}`;
      });
    const first = cluster.node();
    const [game] = await Promise.all([ChainGame.start(cluster), ChainGame.start(cluster)]);
    await game.guest.command({ t: 'resign' });
    await counts(first.id, 1, 1);

    const second = await cluster.addNode();
    expect((await cluster.run('parlorctl', ['drain', first.id])).exit?.code).toBe(0);
    await Promise.all([counts(first.id, 0, 0), counts(second.id, 1, 1)]);

    expect((await cluster.run('parlorctl', ['close', game.code])).exit?.code).toBe(0);
    await counts(second.id, 0, 1);
  });

  test("a process's hash says what it holds, and expires after it", async ({ cluster }) => {
    await cluster.start();
    const game = await ChainGame.start(cluster);
    await game.waiter.attempt({ t: 'play', turn: 1, word: 'abba' });
    const [node, gateway] = [cluster.node(), cluster.gateway()];
    const hash = (id: string) => cluster.redis.client.hgetall(`parlor:metrics:${id}`);

    await eventually('the refusal', async () => (await hash(node.id)).refusals === '1');
    const fields = await hash(node.id);
    expect(fields).toMatchObject({
      format: '1',
      role: 'node',
      rooms: '1',
      'rooms:wordchain:playing': '1',
      'rooms:wordchain:lobby': '0',
      clients: '2',
      commands: '3',
      'refusals:not_your_turn': '1',
      adoptions: '0',
      fenced_writes: '0',
    });
    expect(Number(fields.commits)).toBeGreaterThanOrEqual(4);
    expect(Number(fields.memory_bytes)).toBeGreaterThan(1e6);
    await eventually('two sockets', async () => (await hash(gateway.id)).sockets === '2');

    const manual = readFileSync(join(ROOT, 'docs/metrics.md'), 'utf8');
    for (const field of Object.keys({ ...fields, ...(await hash(gateway.id)) })) {
      expect(manual).toContain(`\`${must(field.split(':')[0])}\``);
    }

    await node.kill();
    await eventually('its hash to go', async () => !(await hash(node.id)).role);
    expect(await commands(cluster)).toBe(3);
    for (const key of await cluster.redis.client.keys('parlor:cluster:*')) {
      expect(await cluster.redis.client.ttl(key), key).toBeGreaterThan(0);
    }
  });

  test('totals count each command once, whatever befalls its counter', async ({ cluster }) => {
    await cluster.start({ nodes: 2, env: { PARLOR_LEASE_TTL: '1s' } });
    const game = await ChainGame.start(cluster);
    await game.play(3);
    await eventually('five commands', async () => (await commands(cluster)) === 5);

    await (await cluster.ownerOf(game.code)).kill();
    await game.recovered();
    await game.play(2);
    await eventually('seven commands', async () => (await commands(cluster)) === 7);

    await cluster.redis.restart('with data');
    await game.play(1);
    await reported(cluster);
    expect(await commands(cluster)).toBe(8);

    // A node that stops reports first.
    await game.play(1);
    await cluster.node().stop();
    expect(await commands(cluster)).toBe(9);
  });

  test('totals tell of a handover, a close and the traffic', async ({ cluster }) => {
    await cluster.start({ nodes: 2 });
    const game = await ChainGame.start(cluster);
    const players = [game.owner, game.guest];
    await (await cluster.ownerOf(game.code)).stop();
    await game.recovered();
    await ctl(cluster, 'close', game.code);
    for (const player of players) await player.next('bye');
    await cluster.gateway().stop();
    await cluster.node().stop();

    const totals = await cluster.redis.client.hgetall(TOTALS);
    expect(totals).toMatchObject({
      handovers: '1',
      rooms_closed: '1',
      rooms_lost: '0',
      recoveries: '2',
      cut_offs: '0',
      messages_in: '4', // create, join, ready and start
      messages_out: String(players.flatMap(({ messages }) => messages).length),
      views_skipped: '0',
    });
    expect(totals).toHaveProperty('links_lost');
  });

  test('the history is capped', async ({ cluster }) => {
    const redis = (await cluster.addRedis()).client;
    const old = redis.pipeline();
    for (let second = 1; second <= 700; second++) old.xadd(HISTORY, `${second}000-0`, 'rooms', 0);
    await old.exec();
    await cluster.start({ gateways: 0 });
    await eventually('a trim', async () => (await redis.xlen(HISTORY)) === 600);
  });

  test('/metrics covers the whole cluster, and passes promtool', async ({ cluster }) => {
    await cluster.start({ nodes: 2, gateways: 2, env: ADMIN });
    const game = await ChainGame.start(cluster);
    await game.play(2);
    await expect((await cluster.connect()).join('ZZZZZZ', 'Chi')).rejects.toThrow();
    await eventually('every report', async () => {
      const { now, totals } = await report(cluster);
      return now.sockets === 3 && totals.commands === 4 && totals.refusals === 1;
    });

    const text = await (await admin(cluster, '/metrics')).text();
    await promtool(['check', 'metrics'], text);
    const owner = `role="node",process="${(await cluster.ownerOf(game.code)).id}"`;
    const other = `role="gateway",process="${cluster.gateway(1).id}"`;
    expect(series(text, `parlor_rooms{${owner},game="wordchain",phase="playing"}`)).toBe(1);
    expect(series(text, `parlor_sockets{${other}}`)).toBe(1);
    expect(series(text, 'parlor_processes{role="node",state="up"}')).toBe(2);
    expect(series(text, 'parlor_commands_total')).toBe(4);
    expect(series(text, 'parlor_refusals_total{code="room_not_found"}')).toBe(1);
    expect(series(text, 'parlor_commit_latency_seconds_count')).toBeGreaterThanOrEqual(6);

    const rules = join(ROOT, 'packaging/alerts.yml');
    await promtool(['check', 'rules', rules]);
    for (const name of must(readFileSync(rules, 'utf8').match(/parlor_\w+/g))) {
      if (name === 'parlor_redis_shard_up') continue; // only a Redis Cluster has it
      expect(text).toMatch(new RegExp(`^(# TYPE )?${name}\\b`, 'm'));
    }
    const manual = readFileSync(join(ROOT, 'docs/metrics.md'), 'utf8');
    for (const name of must(text.match(/(?<=^# TYPE )\w+/gm))) expect(manual).toContain(name);
  });

  test('players are not watchers, and a waking is no adoption', async ({ cluster }) => {
    await cluster.start({ nodes: 2, env: { ...ADMIN, ...WORLD_ENV } });
    const code = 'TAVERN';
    const visitor = await Adventurer.arrive(cluster, 'Anna', code);
    const first = await cluster.ownerOf(code);
    await visitor.leave();
    await first.logged('room_asleep');
    await (await cluster.connect()).join(code, 'Bình');
    await (await cluster.connect()).watch((await ChainGame.start(cluster)).code);
    const counts = async () => {
      const { now, totals } = await report(cluster);
      return [now.clients, now.players, totals.wakings, totals.adoptions];
    };
    await expectSoon(counts, [4, 3, 1, 0]);

    const owner = await cluster.ownerOf(code);
    const rooms = must((await report(cluster)).nodes.find(({ id }) => id === owner.id)).metrics
      .rooms;
    await owner.stop();
    await expectSoon(counts, [4, 3, 1, rooms]);
  });

  test('the first player to be turned away raises ParlorFull', async ({ cluster }) => {
    await cluster.start({ env: { ...ADMIN, PARLOR_MAX_SOCKETS: '1' } });
    const scrapeAt = (count: number) =>
      eventually(`${count} refusals`, async () => {
        const text = await scrape(cluster);
        return series(text, 'parlor_refusals_total{code="server_full"}') === count && text;
      });
    const before = await scrapeAt(0);
    await cluster.connect();
    await cluster.connect();
    expect(await alertsFor(cluster, await scrapeAt(1), before)).toContain('ParlorFull');
    expect(await alertsFor(cluster, before)).not.toContain('ParlorFull');
  });

  test('/metrics says so when Redis is away', async ({ cluster }) => {
    await cluster.start({ nodes: 0, env: ADMIN });
    const scrape = async () => (await admin(cluster, '/metrics')).text();
    await eventually('Redis', async () => series(await scrape(), 'parlor_redis_up') === 1);
    await cluster.redis.stop();
    const text = await scrape();
    expect(series(text, 'parlor_redis_up')).toBe(0);
    await promtool(['check', 'metrics'], text);
    expect((await admin(cluster, '/status.json')).status).toBe(503);
  });

  test("the players' port has no metrics, and the admin port no link key", async ({ cluster }) => {
    await cluster.start({ env: ADMIN });
    expect(await cluster.gateway().status('/metrics')).toBe(404);
    expect(await cluster.gateway().status('/status.json')).toBe(404);
    expect((await admin(cluster, '/ws')).status).toBe(404);
    await eventually('the node', async () => (await report(cluster)).nodes[0]?.state === 'up');
    const { key } = must(await cluster.store.nodeLease(cluster.node().id));
    expect(JSON.stringify(await report(cluster))).not.toContain(key);
  });
});
