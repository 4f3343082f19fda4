import { must } from '../../harness/wait.ts';
import { entente } from './entente.ts';
import type { Game } from './game.ts';
import { pong } from './pong.ts';
import { rolls } from './rolls.ts';
import { wordChain } from './wordchain.ts';
import { world } from './world.ts';

export function mixOfGames(rooms: number): Game[] {
  const pattern: Game[] = [wordChain(100), pong, wordChain(100), entente, world, rolls];
  return Array.from({ length: rooms }, (_, index) => must(pattern[index % pattern.length]));
}
