import type { GameModule } from './module';

const found = import.meta.glob<GameModule>('./*/index.ts', { eager: true, import: 'default' });

export const games = Object.values(found).sort((a, b) => a.order - b.order);

export function findGame(name: string | undefined): GameModule | undefined {
  return games.find((game) => game.name === name);
}
