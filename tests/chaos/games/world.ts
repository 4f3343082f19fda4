import { randomInt } from 'node:crypto';

import type { Client } from '../../harness/client.ts';
import type { Cluster } from '../../harness/cluster.ts';
import { must, times } from '../../harness/wait.ts';
import { Adventurer, type WorldState } from '../../harness/world.ts';
import { characterName } from '../world-checker.ts';
import type { Game } from './game.ts';

const WAYS = ['north', 'south', 'east', 'west'];

const line = (text: string) => ({ t: 'line', text });
const anyOf = (choices: string[]) => must(choices[randomInt(choices.length)]);

async function gather(cluster: Cluster, people: number, builders: boolean): Promise<Client[]> {
  const founder = await cluster.connect<WorldState>();
  await founder.create('world', 'guest', { map: 'empty' });
  const owner = await Adventurer.logIn(founder, characterName(0));
  const guests = await times(people - 1, (n) =>
    Adventurer.arrive(cluster, characterName(n + 1), founder.code),
  );
  if (builders) for (const { name } of guests) await owner.send(`grant ${name}`);
  // Once that is answered, each has been told all that has happened so far.
  await Promise.all([owner, ...guests].map((each) => each.type('inventory')));
  return [owner, ...guests].map(({ client }) => client);
}

/** Builders who walk, talk, take, drop, create items and dig, in a world that begins empty. */
export const world: Game<WorldState> = {
  name: 'world',
  options: {},
  people: 3,
  excused: [],
  fairEndings: [],
  gather: (cluster) => gather(cluster, world.people, true),
  chat: (text) => line(`say ${text}`),

  plan({ place }, { you }, answered) {
    const exits = place?.exits ?? [];
    const mark = `${you}x${answered}x`;
    const walk = exits.length > 0 ? anyOf(exits) : undefined;
    // Digging is rare, so that they keep meeting.
    const text =
      !walk || randomInt(60) === 0
        ? `dig ${anyOf(WAYS)} Room${mark}`
        : anyOf([
            walk,
            walk,
            'get gem',
            'get gem',
            'drop gem',
            'drop gem',
            `create item gem${mark}`,
          ]);
    return { occasion: `${answered}`, afterMs: randomInt(400), command: line(text) };
  },

  position: ({ title }) => title,
  shown: () => [],
  stored: () => Promise.resolve([]),
};

/** People who stand in one place, and speak only when they are asked to. */
export function crowd(people: number): Game<WorldState> {
  return {
    ...world,
    people,
    gather: (cluster) => gather(cluster, people, false),
    plan: () => undefined,
  };
}
