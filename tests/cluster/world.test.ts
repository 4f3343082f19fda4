import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

import {
  Adventurer,
  PASSWORD,
  ROOT,
  Terminal,
  WORLD_ENV,
  describe,
  eventually,
  lasting,
  must,
  test,
  textOf,
} from '../harness/index.ts';
import { persist } from './expectations.ts';

describe.concurrent('a world', () => {
  test("the building guide's first examples work in a new town", async ({ cluster, expect }) => {
    const guide = readFileSync(join(ROOT, 'docs/games/world-building.md'), 'utf8');
    const examples = guide.match(/(?<=^```\n)(dig|create) [^`]+/gm) ?? [];
    await cluster.start({ env: WORLD_ENV });
    const an = await Adventurer.arrive(cluster, 'An', 'new');
    for (const line of examples.slice(0, 2).join('').trim().split('\n')) await an.send(line);
    expect(await an.type('look')).toMatch(/The Garden[^]*Roses everywhere/);
    for (const line of ['get purse', 'give purse to guard', 'say open', 'east'])
      await an.send(line);
    expect(await an.type('look')).toMatch(/^The Keep/);
  });

  test('comes back whole after every process and Redis, and no password is kept', async ({
    cluster,
    expect,
  }) => {
    await cluster.start({
      env: { ...WORLD_ENV, PARLOR_PASSWORD_MEMORY: undefined, PARLOR_LOG_LEVEL: 'debug' },
    });
    const an = await Adventurer.arrive(cluster, 'An', 'new');
    const { code } = an.client;
    for (const line of [
      'get lantern',
      'dig se The Shed',
      'se',
      'create npc a hen',
      'answer hen about egg = Cluck!',
      PASSWORD,
    ])
      await an.send(line);
    const binh = await Terminal.dial(cluster.gateway().addressOf('telnet'));
    await binh.logIn(`Bình@${code}`);
    const before = (await cluster.run('parlorctl', ['world', 'export', code])).stdout;

    await Promise.all([cluster.node().kill(), cluster.gateway().kill()]);
    await cluster.redis.restart('with data');
    expect(await cluster.redis.client.ttl(`parlor:{${code}}:log`)).toBe(-1);
    await cluster.start();

    const again = await eventually('the world to wake', () =>
      Adventurer.arrive(cluster, 'An', code),
    );
    expect(again.client.state.place?.name).toBe('The Shed');
    expect(await again.type('i')).toContain('a brass lantern');
    expect(await again.type('ask hen about egg')).toContain('Cluck!');
    const places = (text: string) => text.match(/"(id|description)": .*"/g)?.sort();
    expect(places((await cluster.run('parlorctl', ['world', 'export', code])).stdout)).toEqual(
      must(places(before)),
    );

    // The append-only file has every write that Redis was ever sent.
    const folder = join(
      must(((await cluster.redis.client.config('GET', 'dir')) as string[])[1]),
      'appendonlydir',
    );
    const written = readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), 'utf8'))
      .join('');
    expect(written).toContain('$argon2id$v=19$m=19456,t=2');
    expect(written).not.toContain(PASSWORD);
    expect(cluster.processes.flatMap(({ lines }) => lines).join('\n')).not.toContain(PASSWORD);
  });

  test('sleeps when it is empty, and wakes on another node', async ({ cluster, expect }) => {
    await cluster.start({ env: WORLD_ENV });
    const an = await Adventurer.arrive(cluster, 'An');
    await an.send('down');
    await an.send('quit');
    await eventually(
      'its release',
      async () => (await cluster.store.lease('TAVERN'))?.holder === '-',
    );
    await cluster.node().stop();
    await cluster.addNode();
    const again = await eventually('a new node to serve', () => Adventurer.arrive(cluster, 'An'));
    expect(again.client.state.place?.name).toBe('The Cellar');
  });

  test('is not made afresh by a node that has yet to notice a flush', async ({
    cluster,
    expect,
  }) => {
    await cluster.start({ nodes: 0, env: { ...WORLD_ENV, PARLOR_LEASE_TTL: '4s' } });
    const owner = await cluster.addNode({}, { proxied: true });
    await cluster.gateway().ready();
    const an = await eventually('the world', () => Adventurer.arrive(cluster, 'An'));
    await an.send('get lantern');
    await cluster.addNode();
    await lasting(4000); // in its first lease, a node doubts that any room is missing

    const newcomer = await cluster.connect();
    must(owner.proxy).cut(); // so that the other node is asked
    await an.client.next('status');
    await cluster.redis.client.flushall();
    const joined = persist(() => newcomer.join('TAVERN', 'guest'));
    await eventually('a world in Redis', () => cluster.store.lease('TAVERN'));
    must(owner.proxy).heal();
    expect((await joined).you).toBe(2);
    expect(await an.type('i')).toContain('a brass lantern');
  });

  test('is one of a limited number, unless it was never used', async ({ cluster, expect }) => {
    await cluster.start({ env: { ...WORLD_ENV, PARLOR_MAX_WORLDS: '1' } });
    const idle = await cluster.connect();
    await idle.create('world', 'guest');
    await expect((await cluster.connect()).create('world', 'guest')).rejects.toThrow('server_full');
    await idle.command({ t: 'leave' });
    await eventually('room for another', () => Adventurer.arrive(cluster, 'An', 'new'));
    await Adventurer.arrive(cluster, 'An');
  });

  test('gives each player a turn while another floods it', async ({ cluster, expect }) => {
    await cluster.start({ env: WORLD_ENV });
    const [flooder, an] = [
      await Adventurer.arrive(cluster, 'Flood'),
      await Adventurer.arrive(cluster, 'An'),
    ];
    cluster.node().freeze();
    for (let n = 0; n < 500; n++)
      flooder.client.send({ t: 'line', seq: ++flooder.client.seq, text: `say ${n}` });
    await flooder.client.request({ t: 'ping' }, 'pong');
    const taken = an.send('get lantern');
    await an.client.request({ t: 'ping' }, 'pong');
    cluster.node().thaw();
    await taken;
    await an.hears('"499"');
    const story = an.client.messages
      .map(textOf)
      .filter((text) => /^(Flood says|You take)/.test(text));
    expect(story.indexOf('You take a brass lantern.')).toBeLessThan(5);
    expect(story).toHaveLength(501);
  });

  test('is exported, checked and imported by parlorctl', async ({ cluster, expect }) => {
    await cluster.start({ env: WORLD_ENV });
    const world = (...args: string[]) => cluster.run('parlorctl', ['world', ...args]);
    const an = await Adventurer.arrive(cluster, 'An');
    expect((await world('builder', 'tavern', 'Chi')).stderr).toContain(
      'no character has that name',
    );
    expect((await world('builder', 'tavern', 'an')).exit?.code).toBe(0);
    await an.send('dig se Nhà Kho');
    const { stdout: file } = await world('export', 'TAVERN');
    expect(file).toContain('"southeast": "nha-kho"');

    const bad = await world(
      'import',
      'TAVERN',
      cluster.file('bad.json', file.replace('"id": "nha-kho"', '"id": "shed"')),
    );
    expect(bad.exit?.code).toBe(1);
    expect(bad.stderr).toContain(
      'bad.json: place "taproom", exits: "southeast" is "nha-kho", but no place has that id',
    );
    expect((await world('check', cluster.file('cut.json', file.slice(0, 200)))).stderr).toMatch(
      /cut.json: line \d+, column \d+/,
    );
    expect(await an.type('look se')).toContain('Nhà Kho');

    const edited = `\ufeff${file.replaceAll('The Taproom', 'The Bar').replaceAll('\n', '\r\n')}`;
    expect(
      (await cluster.run('parlorctl', ['world', 'import', 'TAVERN', '-'], {}, edited)).exit?.code,
    ).toBe(0);
    await an.client.until((view) => view.state?.place?.name === 'The Bar');
    expect((await cluster.run('parlorctl', ['room', 'TAVERN'])).stdout).toContain(
      'An is in taproom',
    );

    const lobby = await cluster.connect();
    await lobby.create('pong', 'Chi');
    expect((await world('export', lobby.code)).stderr).toContain('is not a world');
    expect((await world('export', 'K7M2QX')).stderr).toContain('no world has the code K7M2QX');
    expect((await world('forget', 'TAVERN', 'An')).exit?.code).toBe(0);
    expect((await an.client.next('bye')).reason).toBe('kicked');
  });
});
