import type { Client } from '../harness/client.ts';
import type { Cluster } from '../harness/cluster.ts';
import { must } from '../harness/wait.ts';
import { textOf, type WorldState } from '../harness/world.ts';
import type { Player } from './player.ts';
import { characterName, WORLD, type StoredWorld } from './world-checker.ts';

interface WorldFile {
  places: { name: string; items?: { name: string }[] }[];
}

const gemsIn = (text: string) => text.match(/gem\w+/g) ?? [];

/** Resumes a seat, which repeats its latest notices, and then asks what it carries. */
async function readCharacter(client: Client<WorldState>, seat: Player['seat']) {
  const { ack = 0, state } = await client.resume(seat);
  await client.command({ t: 'line', text: 'inventory' });
  await client.next(
    'event',
    (event) => event.ack === client.seq && textOf(event).startsWith('You are carrying'),
  );
  const notices = client.all('event').map((event) => ({ id: event.id ?? 0, text: textOf(event) }));
  const carried = gemsIn(must(notices.pop()).text);
  return { ack, notices, carried, place: must(state?.place).name };
}

/** Reads a world that is running on `cluster`, through each of its seats and an export. */
export async function readWorld(cluster: Cluster, seats: Player['seat'][]): Promise<StoredWorld> {
  const characters = await Promise.all(
    seats.map(async (seat) => {
      const client = await cluster.connect<WorldState>();
      return readCharacter(client, seat).finally(() => client.close());
    }),
  );
  const { exit, stdout, stderr } = await cluster.run('parlorctl', [
    'world',
    'export',
    must(seats[0]).code,
  ]);
  if (exit?.code !== 0) throw new Error(stderr);

  const things: StoredWorld['things'] = [];
  const carriers = new Map<string, string>();
  characters.forEach(({ place, carried }, index) => {
    things.push([characterName(index), place]);
    for (const gem of carried) carriers.set(gem, characterName(index));
  });
  // An export lays what a character carries in the place where it stands.
  for (const { name, items = [] } of (JSON.parse(stdout) as WorldFile).places) {
    things.push([name, WORLD]);
    for (const gem of items.flatMap((item) => gemsIn(item.name)))
      things.push([gem, carriers.get(gem) ?? name]);
  }
  return { characters, things };
}
