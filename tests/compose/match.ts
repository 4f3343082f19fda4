import { Client, Refused, eventually, expect, lasting, must } from '../harness/index.ts';
import type { ChainClient, ChainState, Endpoint } from '../harness/index.ts';

const PACE_MS = 250;

/** Two people who play English word chain without end, and resume when a socket closes. */
export class Match {
  /** Each word that a player was told had been accepted. */
  readonly accepted: string[] = [];
  resumes = 0;
  private readonly tried = new Set<string>();
  private stopping = false;
  private playing: Promise<void> | undefined;
  private failure: unknown;

  private constructor(
    private readonly endpoint: Endpoint,
    private readonly words: string[],
    private readonly players: ChainClient[],
  ) {}

  static async start(endpoint: Endpoint, words: string[]): Promise<Match> {
    const [owner, guest] = [
      await Client.connect<ChainState>(endpoint),
      await Client.connect<ChainState>(endpoint),
    ];
    await owner.create('wordchain', 'An', { lang: 'en' });
    await guest.join(owner.code, 'Bình');
    await guest.command({ t: 'ready', ready: true });
    await owner.command({ t: 'start' });
    const match = new Match(endpoint, words, [owner, guest]);
    match.playing = match.play().catch((error: unknown) => void (match.failure = error));
    return match;
  }

  get code(): string {
    return must(this.players[0]).code;
  }

  /** Waits until a few more words have been accepted. */
  async goesOn(): Promise<void> {
    const target = this.accepted.length + 3;
    const done = () => this.failure !== undefined || this.accepted.length >= target;
    await eventually(`room ${this.code} to go on`, done, 60_000);
    expect(this.failure).toBeUndefined();
  }

  /** Stops, and checks that the room has every accepted word once, in order. */
  async finish(): Promise<void> {
    this.stopping = true;
    await this.playing;
    const player = must(this.players[0]);
    const chain: string[] = [];
    for (let from: unknown = 0; from !== undefined;) {
      const page = await player.request({ t: 'history', from }, 'history');
      chain.push(...(page.words as { word: string }[]).map(({ word }) => word));
      from = page.next;
    }
    expect(player.view.phase).toBe('playing');
    expect(chain.filter((word) => this.accepted.includes(word))).toEqual(this.accepted);
    for (const each of this.players) each.terminate();
  }

  private async play(): Promise<void> {
    while (!this.stopping) {
      for (const [seat, player] of this.players.entries()) {
        if (player.closeCode) this.players[seat] = await this.resume(player);
        else if (player.view.state?.player === player.id) await this.move(player);
      }
      await lasting(PACE_MS);
    }
  }

  private async move(player: ChainClient): Promise<void> {
    const { turn, link } = player.state;
    // Words that end in "s" leave thousands of replies.
    const fits = (word: string) => word.startsWith(link) && word.endsWith('s');
    const word = must(this.words.find((word) => fits(word) && !this.tried.has(word)));
    this.tried.add(word);
    try {
      await player.command({ t: 'play', turn, word });
      this.accepted.push(word);
    } catch (error) {
      const wasUsed = error instanceof Refused && error.code === 'already_used';
      if (!wasUsed && !player.closeCode) throw error;
    }
  }

  private resume(old: ChainClient): Promise<ChainClient> {
    this.resumes++;
    return eventually('a resume', async () => {
      const client = await Client.connect<ChainState>(this.endpoint);
      await client.resume(old, old.view.v);
      client.seq = old.seq;
      return client;
    });
  }
}
