import { randomInt } from 'node:crypto';

import type { Game } from './game.ts';

interface Phase {
  phase: number;
  orders?: unknown[];
}

interface State {
  phase: number;
  stage: string;
  units: Record<string, string[]>;
  centres: Record<string, string[]>;
  recent: Phase[];
  power: string;
}

interface Barrier {
  turn: number;
  waiting: number[];
  held?: Record<string, string>;
}

const describe = ({ phase, orders }: Phase) => JSON.stringify({ phase, orders });

/** Three people who order a unit to hold and then commit, against four bots. */
export const entente: Game<State> = {
  name: 'entente',
  options: { seats: 3, bots: 'easy', last_year: 1910 },
  people: 3,
  excused: [],
  fairEndings: ['last_year', 'victory', 'abandoned'],

  plan({ stage, units, power }, view) {
    const { turn, waiting, held = {} } = view.barrier as Barrier;
    if (!waiting.includes(view.you ?? 0)) return undefined;
    const ordered = stage !== 'movement' || Object.keys(held).length > 0;
    return {
      occasion: `${turn} ${ordered}`,
      afterMs: randomInt(400),
      command: ordered
        ? { t: 'commit', turn }
        : { t: 'order', turn, text: `${units[power]?.[0]} H` },
    };
  },

  position: ({ phase, units, centres }) => ({ phase, units, centres }),
  shown: ({ recent }) => recent.map((past) => ({ index: past.phase - 1, move: describe(past) })),

  async stored(client) {
    const phases: string[] = [];
    for (let phase = 1; phase <= (client.state.recent.at(-1)?.phase ?? 0); phase++) {
      const { orders } = await client.request({ t: 'history', of: 'phase', phase }, 'history');
      phases.push(describe({ phase, orders: orders as unknown[] }));
    }
    return phases;
  },
};
