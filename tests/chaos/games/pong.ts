import { randomInt } from 'node:crypto';

import { allPages, type Game } from './game.ts';

interface Move {
  index: number;
  end: 'A' | 'B';
  paddle_y: number;
  status: string;
}

interface State {
  ends: Record<Move['end'], number>;
  score: Record<Move['end'], number>;
  last?: Move;
  next?: { index: number; end: Move['end']; due: number };
  ball?: { lands: number };
  paused?: string;
}

const describe = ({ index, end, paddle_y, status }: Move) =>
  `${index} ${end} ${paddle_y} ${status}`;

/** Players who aim near the ball, and now and then miss. */
export const pong: Game<State> = {
  name: 'pong',
  options: {},
  people: 2,
  excused: ['stale_turn', 'paused', 'too_early', 'no_game'],
  fairEndings: ['score'],

  plan({ ends, next, ball, paused }, { you, now }) {
    if (!next || !ball || paused || ends[next.end] !== you) return undefined;
    const paddle_y = Math.min(364, Math.max(36, ball.lands + randomInt(-50, 51)));
    return {
      occasion: `${next.index} at ${next.due}`,
      afterMs: next.due - now,
      command: { t: 'bounce', index: next.index, paddle_y },
    };
  },

  position: ({ score, last }) => ({ score, last }),
  shown: ({ last }) => (last ? [{ index: last.index, move: describe(last) }] : []),
  stored: async (client) => (await allPages<Move>(client, 'moves', 'total')).map(describe),
};
