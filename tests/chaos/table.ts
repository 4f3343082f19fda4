import type { Client } from '../harness/client.ts';
import type { Cluster } from '../harness/cluster.ts';
import type { Message } from '../harness/protocol.ts';
import { must, times } from '../harness/wait.ts';
import type { Game } from './games/game.ts';
import { Player, type Habits } from './player.ts';

async function startGame(cluster: Cluster, game: Game, first?: Message): Promise<Client[]> {
  const clients = await times(game.people, () => cluster.connect());
  const owner = must(clients[0]);
  await owner.create(game.name, 'Owner', game.options);
  if (first) await owner.command(first);
  for (const guest of clients.slice(1)) {
    await guest.join(owner.code, 'Guest');
    await guest.command({ t: 'ready', ready: true });
  }
  await owner.command({ t: 'start' });
  await Promise.all(clients.map((client) => client.until((view) => view.phase === 'playing')));
  return clients;
}

/** One room, which plays one game. */
export class Table {
  private constructor(
    readonly game: Game,
    readonly players: Player[],
  ) {}

  /** The owner sends `first` before anyone else sits down. */
  static async open(cluster: Cluster, game: Game, habits: Habits, first?: Message): Promise<Table> {
    const clients = await (game.gather?.(cluster) ?? startGame(cluster, game, first));
    return new Table(
      game,
      clients.map((client) => new Player(cluster, game, client, habits)),
    );
  }

  get seat(): Player['seat'] {
    return must(this.players[0]).seat;
  }

  get finished(): boolean {
    return this.players.every(({ view }) => view.phase === 'lobby');
  }

  /** Has every player say something, and gives a test of whether all have been answered. */
  probe(): () => boolean {
    const probes = this.players.map((player) => ({ player, seq: player.say() }));
    return () => probes.every(({ player, seq }) => player.answered >= seq && !player.disturbedAt);
  }

  stop(): void {
    for (const player of this.players) player.stop();
  }
}
