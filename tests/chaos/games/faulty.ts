import type { Game } from './game.ts';

/** The game of parlor-node-faulty. Its players only wait for a fault to give the fatal command. */
export const faulty: Game = {
  name: 'faulty',
  options: {},
  people: 2,
  excused: [],
  fairEndings: [],
  plan: () => undefined,
  position: (state) => state,
  shown: () => [],
  stored: () => Promise.resolve([]),
};
