import { Refused, type Client, type Endpoint } from './client.ts';
import type { Cluster } from './cluster.ts';
import { must } from './wait.ts';
import { englishReply } from './words.ts';

export interface ChainState {
  turn: number;
  player: number;
  link: string;
  deadline: number;
  length: number;
  recent: { word: string; by?: number }[];
}

export type ChainClient = Client<ChainState>;

/** Plays a legal word for a client whose turn it is, in an English game on the harness's list. */
export async function playWord(client: ChainClient): Promise<string> {
  const { turn, link } = client.state;
  for (let choice = 0; ; choice++) {
    const word = englishReply(link, turn, choice);
    try {
      await client.command({ t: 'play', turn, word });
      return word;
    } catch (error) {
      if (!(error instanceof Refused && error.code === 'already_used')) throw error;
    }
  }
}

/** Two players at word chain. Replace either after a resume. */
export class ChainGame {
  /** Every word that `play` has had accepted. */
  readonly words: string[] = [];

  constructor(
    public owner: ChainClient,
    public guest: ChainClient,
  ) {}

  /** Seats two players, by default on different gateways if there are two. */
  static async lobby(cluster: Cluster, lang = 'en', via: Endpoint[] = []): Promise<ChainGame> {
    const owner = await cluster.connect<ChainState>(via[0]);
    const guest = await cluster.connect<ChainState>(via[1]);
    await owner.create('wordchain', 'An', { lang });
    await guest.join(owner.code, 'Bình');
    return new ChainGame(owner, guest);
  }

  static async start(cluster: Cluster, lang = 'en', via: Endpoint[] = []): Promise<ChainGame> {
    const game = await ChainGame.lobby(cluster, lang, via);
    await game.begin();
    return game;
  }

  get code(): string {
    return this.owner.code;
  }

  get players(): [ChainClient, ChainClient] {
    return [this.owner, this.guest];
  }

  /** The player whose turn it is. */
  get mover(): ChainClient {
    return must(this.players.find(({ id }) => id === this.owner.state.player));
  }

  get waiter(): ChainClient {
    return this.mover === this.owner ? this.guest : this.owner;
  }

  async begin(): Promise<void> {
    await this.guest.command({ t: 'ready', ready: true });
    await this.owner.command({ t: 'start' });
    await Promise.all(this.players.map((player) => player.until((v) => v.phase === 'playing')));
  }

  /** Plays some turns of an English game, each until both players have seen it. */
  async play(turns = 1): Promise<void> {
    for (let played = 0; played < turns; played++) {
      const { turn } = this.mover.state;
      this.words.push(await playWord(this.mover));
      await this.reaches(turn + 1);
    }
  }

  async reaches(turn: number): Promise<void> {
    await Promise.all(this.players.map((p) => p.until((view) => must(view.state).turn >= turn)));
  }

  /** Waits until both have been told `recovering` and then shown the room. */
  async recovered(): Promise<void> {
    await Promise.all(this.players.map((player) => player.recovered()));
  }
}
