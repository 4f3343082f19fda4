/** What 200 players were told, put together, must be one history that keeps the world's rules. */
import {
  Adventurer,
  type Cluster,
  type Node,
  WORLD_ENV,
  eventually,
  expect,
  must,
  test,
  textOf,
  times,
} from '../harness/index.ts';

const [PLAYERS, PLACES, GEMS_EACH, LINES_EACH] = [200, 8, 6, 12];

const gem = (n: number) => `gem${n}x`;
const RING = {
  format: 'parlor-world',
  version: 1,
  name: 'Ring',
  start: 'r0',
  places: Array.from({ length: PLACES }, (_, n) => ({
    id: `r${n}`,
    name: `Room${n}`,
    exits: { north: `r${(n + 1) % PLACES}`, south: `r${(n + PLACES - 1) % PLACES}` },
    items: Array.from({ length: GEMS_EACH }, (_, k) => ({ name: gem(n * GEMS_EACH + k) })),
  })),
};

interface Notice {
  text: string;
  witnesses: string[];
}

/** Every notice by its id. Each player must have had its own once each, and in order. */
function gather(crowd: Adventurer[], after: number): Map<number, Notice> {
  const notices = new Map<number, Notice>();
  for (const { client, name } of crowd) {
    let last = 0;
    for (const event of client.all('event')) {
      const [id, text] = [must(event.id, `an id on "${textOf(event)}"`), textOf(event)];
      if (id <= last) throw new Error(`${name} was told ${id} after ${last}`);
      last = id;
      if (id <= after) continue;
      const notice = notices.get(id) ?? { text, witnesses: [] };
      if (notice.text !== text) throw new Error(`${id} is both "${notice.text}" and "${text}"`);
      notice.witnesses.push(name);
      notices.set(id, notice);
    }
  }
  return notices;
}

/** Plays the history through, changing `where`: the location of each gem and player. */
function replay({ text, witnesses }: Notice, where: Map<string, string>, players: string[]): void {
  const [actor = '', verb = '', object = '', , other = ''] = text.split(/[ .\n]/);
  const teller = must(witnesses[0]);
  const move = (thing: string, from: string | undefined, to: string | undefined) => {
    expect(where.get(thing), text).toBe(from);
    where.set(thing, must(to));
  };

  if (actor.startsWith('Room')) where.set(teller, actor);
  else if (text.startsWith('You take')) move(object, where.get(teller), teller);
  else if (text.startsWith('You drop')) move(object, teller, where.get(teller));
  else if (text.startsWith('You give')) move(object, teller, other);
  else if (players.includes(actor) && `${verb} ${object}` !== 'gives you') {
    const parties = [actor, verb === 'gives' ? other : ''];
    const present = players.filter(
      (name) => where.get(name) === where.get(actor) && !parties.includes(name),
    );
    expect(witnesses.join(), text).toBe(present.join());
  }
}

/** Keeps back all that a node says, and kills it once it has stored more than anyone has heard. */
async function doom(cluster: Cluster, node: Node): Promise<{ killing: Promise<void> }> {
  const newest = async () =>
    (await cluster.redis.client.xrevrange('parlor:{TAVERN}:log', '+', '-', 'COUNT', 1))[0]?.[0];
  const link = must(node.proxy);
  link.blackhole('down');
  const before = await newest();
  const kill = async () => {
    await eventually('the log to grow', async () => (await newest()) !== before);
    await node.kill();
    link.cut();
  };
  return { killing: kill() };
}

test('200 players grab, give and walk while their node is killed', async ({ cluster }) => {
  await cluster.start({ nodes: 0, gateways: 2, env: WORLD_ENV });
  await times(2, () => cluster.addNode({}, { proxied: true }));
  await Promise.all(cluster.gateways.map((gateway) => gateway.ready()));
  const file = cluster.file('ring.json', JSON.stringify(RING));
  expect((await cluster.run('parlorctl', ['world', 'import', 'TAVERN', file])).exit?.code).toBe(0);

  const crowd = await times(PLAYERS, async (n) => {
    const player = await Adventurer.arrive(cluster, `p${n}`);
    for (let step = 0; step < Math.abs((n % PLACES) - PLACES / 2); step++)
      await player.send(n % PLACES < PLACES / 2 ? 'n' : 's');
    return player;
  });
  const names = crowd.map(({ name }) => name);
  const where = new Map(crowd.map(({ name, client }) => [name, must(client.state.place).name]));
  for (const { name, items } of RING.places) for (const item of items) where.set(item.name, name);
  await must(crowd[0]).type('i');
  const began = must(crowd[0]?.client.all('event').at(-1)?.id);

  const owner = await cluster.ownerOf('TAVERN');
  let killing: Promise<void> | undefined;
  await Promise.all(
    crowd.map(async (player, n) => {
      for (let turn = 0; turn < LINES_EACH; turn++) {
        const near = crowd.filter(
          ({ client }) => client.state.place?.name === player.client.state.place?.name,
        );
        const friend = must(near[(n * 7 + turn) % near.length]).name;
        const lines = [
          'get gem',
          `give gem to ${friend}`,
          'drop gem',
          'get gem',
          n % 2 ? 'n' : 's',
          'drop all',
        ];
        if (n === 0 && turn === LINES_EACH / 2) ({ killing } = await doom(cluster, owner));
        await player.send(must(lines[(n + turn) % lines.length]));
      }
    }),
  );
  await must(killing);
  const bags = await Promise.all(crowd.map((player) => player.type('i')));
  expect(await cluster.ownerOf('TAVERN')).not.toBe(owner);

  const notices = gather(crowd, began);
  for (let id = began + 1; id <= began + notices.size; id++)
    replay(must(notices.get(id), `someone to have been told ${id}`), where, names);
  for (const deed of ['You take', 'You give', 'You drop', 'Room'])
    expect(
      [...notices.values()].filter(({ text }) => text.startsWith(deed)).length,
    ).toBeGreaterThan(10);

  // The world itself agrees: each gem is where the history left it, and nowhere else.
  const gems = [...where.keys()].filter((name) => name.startsWith('gem'));
  const gemsIn = (text = '') => (text.match(/gem\d+x/g) ?? []).sort();
  const expected = (holder: string) => gems.filter((name) => where.get(name) === holder).sort();
  for (const [n, name] of names.entries())
    expect(gemsIn(bags[n]?.split('You are carrying')[1])).toEqual(expected(name));
  for (const { name } of RING.places) {
    const witness = must(crowd.find((player) => where.get(player.name) === name));
    expect(gemsIn(await witness.type('look'))).toEqual(expected(name));
  }
});
