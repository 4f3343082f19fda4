import { lasting } from '../../harness/wait.ts';
import type { Arena } from '../arena.ts';
import type { Game } from '../games/game.ts';
import type { Random } from '../random.ts';
import type { Table } from '../table.ts';

export interface Scene {
  arena: Arena;
  /** This fault's own, so that its draws do not depend on those that it overlaps. */
  random: Random;
  tables: Table[];
  /** Says that a blow falls now. Pauses count from the latest. */
  strike: () => void;
  /** Reports a broken promise that no player's history shows. */
  wrong: (detail: string) => void;
}

export interface Fault {
  /** Rooms are promised to survive the loss of either, but not of both. */
  loses?: 'data' | 'owner';
  /** Until its owner stores a room again, a player who resumes is not promised to find it. */
  hidesRooms?: true;
  makesPlayersResume?: true;
  /** Two faults that would work the same control cannot overlap. */
  controls?: ('redis-role' | 'redis-memory' | 'every-node')[];
  /** A room that is opened for it beforehand, while nothing is wrong. */
  room?: Game;
  /** Does its harm and undoes it. Processes that it ended are replaced once play has resumed. */
  run(scene: Scene, room: Table | undefined): Promise<unknown>;
}

export function mayOverlap(a: Fault, b: Fault): boolean {
  if (a.loses && b.loses && a.loses !== b.loses) return false;
  if ((a.hidesRooms && b.makesPlayersResume) ?? (b.hidesRooms && a.makesPlayersResume))
    return false;
  return !a.controls?.some((control) => b.controls?.includes(control));
}

/** Keeps something wrong for a random time between two numbers of leases. */
export async function hold(
  scene: Scene,
  [least, most]: [number, number],
  set: (on: boolean) => unknown,
) {
  const { leaseMs } = scene.arena;
  scene.strike();
  await set(true);
  await lasting(scene.random.between(least * leaseMs, most * leaseMs));
  await set(false);
}
