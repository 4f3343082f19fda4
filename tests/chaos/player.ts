import { randomInt } from 'node:crypto';

import type { Client } from '../harness/client.ts';
import type { Cluster } from '../harness/cluster.ts';
import type { Message, Messages, View } from '../harness/protocol.ts';
import { textOf } from '../harness/world.ts';
import type { History } from './checker.ts';
import type { Game } from './games/game.ts';

export interface Habits {
  /** The average time between chat lines. Chat has no turn number, so only `seq` keeps it single. */
  chatMs: number | undefined;
  /** Called when a view ends a `recovering` or a lost connection, with how long ago that began. */
  onRecovered: (waitedMs: number) => void;
}

/** Plays a seat as a page would, resuming it when its socket closes, and records what it is shown. */
export class Player {
  readonly history: History = { views: [], moves: [], chat: [], wrongs: [] };
  readonly seat: { code: string; token: string };
  view: View;
  /** The highest `seq` that was answered. */
  answered: number;
  sent: number;
  /** When it was told `recovering` or lost its socket, unless it has been shown the room since. */
  disturbedAt: number | undefined;

  private readonly unanswered = new Map<number, Message>();
  private resuming = false;
  private stopped = false;
  private occasion: string | undefined;
  private moveTimer: NodeJS.Timeout | undefined;
  private chatTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly cluster: Cluster,
    private readonly game: Game,
    private client: Client,
    private readonly habits: Habits,
  ) {
    this.seat = { code: client.code, token: client.token };
    const before = { seq: client.seq, notice: client.all('event').at(-1)?.id ?? 0 };
    if (game.name === 'world') this.history.world = { before, notices: [] };
    this.view = client.view;
    this.sent = this.answered = client.seq;
    this.listen(client);
    this.see(client.view);
    this.chatLater();
  }

  get socket(): Client['socket'] {
    return this.client.socket;
  }

  /** Of the gateway that it is connected to. */
  get address(): string {
    return new URL(this.client.socket.url).host;
  }

  /** Gives the command's `seq`. */
  say(): number {
    const text = `line ${this.sent + 1} of player ${this.view.you}`;
    return this.command(this.game.chat?.(text) ?? { t: 'chat', text });
  }

  /** Gives its `seq`. It is sent again after a resume, until it is answered. */
  command(command: Message): number {
    const message = { ...command, seq: ++this.sent };
    this.unanswered.set(message.seq, message);
    if (!this.resuming) this.client.send(message);
    return message.seq;
  }

  /** Stops playing and recording. */
  stop(): void {
    this.stopped = true;
    clearTimeout(this.moveTimer);
    clearTimeout(this.chatTimer);
  }

  async leave(): Promise<void> {
    this.client.seq = this.sent;
    await this.client.attempt({ t: 'leave' });
    await this.client.close();
  }

  private listen(client: Client): void {
    this.client = client;
    client.onMessage = (message) => {
      if (this.stopped) return;
      client.messages.length = 0;
      this.receive(message);
    };
    client.socket.on('close', () => this.reconnect());
  }

  private reconnect(): void {
    this.disturbedAt ??= performance.now();
    this.resuming = true;
    const connect = async () => {
      if (this.stopped) return;
      const { gateways } = this.cluster;
      this.listen(await this.cluster.connect(gateways[randomInt(gateways.length)]));
      this.resume();
    };
    setTimeout(() => void connect().catch(() => this.reconnect()), randomInt(100));
  }

  private resume(): void {
    this.client.send({ t: 'resume', ...this.seat, v: this.view.v });
  }

  private answer(seq: number): void {
    for (; this.answered < seq; this.answered++) this.unanswered.delete(this.answered + 1);
  }

  private receive(message: Message): void {
    if (typeof message.ack === 'number') this.answer(message.ack);
    if (message.t === 'room') this.see(message as View);
    else if (message.t === 'error') this.refused(message as Messages['error']);
    else if (message.t === 'status') this.disturbedAt ??= performance.now();
    else if (message.t === 'bye') this.sentAway(String(message.reason));
    else if (message.kind === 'chat') {
      this.history.chat.push({ id: Number(message.id), text: String(message.text) });
    } else if (message.kind === 'text' && message.id) {
      this.history.world?.notices.push({ id: Number(message.id), text: textOf(message) });
    }
    if (typeof message.ack === 'number') this.planMove();
  }

  private sentAway(reason: string): void {
    this.history.wrongs.push(`sent away: ${reason}`);
    this.stop();
  }

  private refused({ code, seq }: Messages['error']): void {
    if (this.resuming && code === 'unavailable') {
      this.resume();
      return;
    }
    const command = JSON.stringify(this.unanswered.get(seq ?? 0) ?? 'a resume');
    this.answer(seq ?? 0);
    if (!this.game.excused.includes(code)) this.history.wrongs.push(`${code} for ${command}`);
    if (code !== 'already_used') return;
    this.occasion = undefined;
    this.planMove();
  }

  private see(view: View): void {
    const { game, history } = this;
    if (view.result && !this.view.result && !game.fairEndings.includes(view.result.reason)) {
      history.wrongs.push(`the game ended by ${view.result.reason}`);
    }
    this.view = view;
    history.views.push({ v: view.v, position: JSON.stringify(game.position(view.state)) });
    history.moves.push(...game.shown(view.state));

    if (this.disturbedAt) this.habits.onRecovered(performance.now() - this.disturbedAt);
    if (this.resuming) for (const message of this.unanswered.values()) this.client.send(message);
    this.disturbedAt = undefined;
    this.resuming = false;
    this.planMove();
  }

  private planMove(): void {
    const { view } = this;
    const plan =
      view.phase === 'playing' ? this.game.plan(view.state, view, this.answered) : undefined;
    if (plan?.occasion === this.occasion) return;
    this.occasion = plan?.occasion;
    clearTimeout(this.moveTimer);
    if (plan) this.moveTimer = setTimeout(() => this.command(plan.command), plan.afterMs);
  }

  private chatLater(): void {
    const { chatMs } = this.habits;
    if (chatMs === undefined) return;
    this.chatTimer = setTimeout(
      () => {
        if (this.unanswered.size === 0) this.say();
        this.chatLater();
      },
      randomInt(2 * chatMs),
    );
  }
}
