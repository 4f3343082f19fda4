import { Refused } from '../harness/client.ts';
import { Cluster } from '../harness/cluster.ts';
import type { StoredRoom } from '../harness/store.ts';
import type { Stored } from './checker.ts';
import type { Game } from './games/game.ts';
import type { Player } from './player.ts';
import type { Table } from './table.ts';
import { readWorld } from './world-reader.ts';

const NOTHING: Stored = { v: 0, moves: [], chat: [] };

/** Reads a room that has no owner, by resuming one of its seats. */
export async function readStored(
  cluster: Cluster,
  game: Game,
  seat: Player['seat'],
): Promise<Stored> {
  const client = await cluster.connect();
  try {
    // Resuming is itself a step, so the stored version is the one before.
    const v = (await client.resume(seat)).v - 1;
    const moves = await game.stored(client);
    await client.request({ t: 'ping' }, 'pong'); // the chat comes after the view, and before this
    const chat = client.all('event').filter(({ kind }) => kind === 'chat');
    return { v, moves, chat: chat.map(({ id = 0, text = '' }) => ({ id, text })) };
  } catch (error) {
    if (error instanceof Refused && error.code === 'room_not_found') return NOTHING;
    throw error;
  } finally {
    await client.close();
  }
}

/** A second cluster, safe from faults, that knows of a room only the bytes copied from Redis. */
export class Auditor {
  readonly cluster = new Cluster();

  async start(): Promise<void> {
    await this.cluster.start();
  }

  async read({ game, seat, players }: Table, room: StoredRoom): Promise<Stored> {
    if (room.log.length === 0) return NOTHING;
    await this.cluster.store.plant(room);
    const stored = await readStored(this.cluster, game, seat);
    if (game.name !== 'world' || stored === NOTHING) return stored;
    const seats = players.map((player) => player.seat);
    return { ...stored, world: await readWorld(this.cluster, seats) };
  }
}
