import { randomInt, randomUUID } from 'node:crypto';
import { join } from 'node:path';

import { ROOT } from '../../harness/programs.ts';
import type { Game } from './game.ts';

interface Roll {
  by: number;
  call: string;
  die: number;
  sum: number;
}

interface State {
  player: number;
  rolls: Roll[];
}

const RECENT = 5;

const describe = ({ by, call, die, sum }: Roll) => `${call} by ${by}: ${die}, making ${sum}`;

/** A game in Lua. Its view holds every roll, so it needs no `history`. */
export const rolls: Game<State> = {
  name: 'rolls',
  folder: join(ROOT, 'tests/chaos/games/rolls'),
  options: {},
  people: 2,
  excused: [],
  fairEndings: ['last_roll'],

  plan({ player, rolls }, { you }) {
    if (player !== you) return undefined;
    // Chosen afresh each time, so that a turn played twice would show as two different calls.
    const command = { t: 'roll', call: randomUUID().slice(0, 13) };
    return { occasion: `${rolls.length}`, afterMs: randomInt(300), command };
  },

  position: (state) => ({ ...state, rolls: state.rolls.length }),
  shown: ({ rolls }) =>
    rolls.map((roll, index) => ({ index, move: describe(roll) })).slice(-RECENT),
  stored: (client) => Promise.resolve(client.state.rolls.map(describe)),
};
