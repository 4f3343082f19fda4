import type { Client } from '../../harness/client.ts';
import type { Cluster } from '../../harness/cluster.ts';
import type { Message, View } from '../../harness/protocol.ts';
import type { History } from '../checker.ts';

export interface Plan {
  /** Stays the same for as long as the player faces the same decision. */
  occasion: string;
  afterMs: number;
  command: Message;
}

/** How to play a game, and how to read its moves. No two moves of a game may read the same. */
export interface Game<S = unknown> {
  name: string;
  /** Of a game in Lua, which must be deployed first. */
  folder?: string;
  options: object;
  people: number;
  /** Refusals that a fault may rightly cause. */
  excused: string[];
  /** Reasons for a game to end in which no fault has a part. */
  fairEndings: string[];
  /** Seats the people and begins, for a game that has no lobby. */
  gather?: (cluster: Cluster) => Promise<Client[]>;
  /** The command that says this, if it is not `chat`. */
  chat?: (text: string) => Message;
  /** Asked at each view and each answer. `answered` is the highest `seq` that has one. */
  plan(state: S, view: View<S>, answered: number): Plan | undefined;
  position(state: S): unknown;
  shown(state: S): History['moves'];
  /** Every move, through `history`. */
  stored(client: Client<S>): Promise<string[]>;
}

/** Deploys those of the games that are in Lua. */
export async function deploy(cluster: Cluster, games: Game[]): Promise<void> {
  for (const folder of new Set(games.flatMap((game) => game.folder ?? [])))
    await cluster.deploy(folder);
}

/** Pages through a `history` whose answers hold some `items` and say how many there are in all. */
export async function allPages<T>(client: Client, items: string, total: string): Promise<T[]> {
  const all: T[] = [];
  for (;;) {
    const page = await client.request({ t: 'history', from: all.length }, 'history');
    all.push(...(page[items] as T[]));
    if (all.length >= Number(page[total])) return all;
  }
}
