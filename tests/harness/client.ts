import { once } from 'node:events';

import { WebSocket, type ClientOptions } from 'ws';

import type { Message, Messages, View } from './protocol.ts';
import { Conditions, must } from './wait.ts';

/** A gateway, or a proxy in front of one. */
export interface Endpoint {
  address: string;
}

/** The server's `error`, where the caller expected success. */
export class Refused extends Error {
  constructor(
    readonly code: string,
    request: Message,
  ) {
    super(`${code}: ${JSON.stringify(request)}`);
  }
}

/** One WebSocket and everything that it has received. `S` is the game's state. */
export class Client<S = unknown> {
  /** Oldest first. */
  readonly messages: Message[] = [];
  /** Called for each message, once the client has taken it in. */
  onMessage: ((message: Message) => void) | undefined;
  /** From the last `session` or `resume`. */
  code = '';
  token = '';
  /** The last one used. */
  seq = 0;
  closeCode: number | undefined;

  private readonly conditions = new Conditions();
  private readonly cursors = new Map<string, number>();
  private latest: View<S> | undefined;

  private constructor(readonly socket: WebSocket) {
    socket.on('message', (data: Buffer) => this.receive(JSON.parse(data.toString()) as Message));
    socket.on('error', () => undefined);
    socket.on('close', (code) => {
      this.closeCode = code;
      this.conditions.changed();
    });
  }

  static async connect<S = unknown>(to: Endpoint, options?: ClientOptions): Promise<Client<S>> {
    const client = new Client<S>(new WebSocket(`ws://${to.address}/ws`, options));
    await once(client.socket, 'open');
    return client;
  }

  /** The latest view. */
  get view(): View<S> {
    return must(this.latest, 'a view');
  }

  get state(): S {
    return must(this.view.state, 'a game');
  }

  get id(): number {
    return must(this.view.you, 'a seat');
  }

  /** Every message of one type so far. */
  all<T extends keyof Messages>(t: T): Messages<S>[T][] {
    return this.messages.filter((message) => message.t === t) as Messages<S>[T][];
  }

  /** Sends a message as it is: no `seq` is added, and nothing is awaited. */
  send(message: Message | string): void {
    this.socket.send(typeof message === 'string' ? message : JSON.stringify(message));
  }

  /** Sends a message, and waits for the first after it that is an `error` or of type `t`. */
  async request<T extends keyof Messages>(message: Message, t: T): Promise<Messages<S>[T]> {
    const answer = await this.ask(message, (m) => m.t === t || m.t === 'error');
    if (answer.t !== t) throw new Refused(String(answer.code), message);
    return answer as Messages<S>[T];
  }

  /** Each way of entering gives the first view, or throws Refused. */
  create(game: string, name: string, options?: object): Promise<View<S>> {
    return this.request({ t: 'create', game, name, options }, 'room');
  }

  join(code: string, name: string): Promise<View<S>> {
    return this.request({ t: 'join', code, name }, 'room');
  }

  quick(game: string, name: string, options?: object): Promise<View<S>> {
    return this.request({ t: 'quick', game, name, options }, 'room');
  }

  watch(code: string): Promise<View<S>> {
    return this.request({ t: 'watch', code }, 'room');
  }

  /** Takes over a seat, usually another client's. */
  resume({ code, token }: { code: string; token: string }, v?: number): Promise<View<S>> {
    this.code = code;
    this.token = token;
    return this.request({ t: 'resume', code, token, v }, 'room');
  }

  /** Sends a command with the next `seq`, and gives its answer, which may be an `error`. */
  attempt(command: Message): Promise<Message> {
    const seq = ++this.seq;
    return this.ask({ seq, ...command }, (m) =>
      m.t === 'error' ? m.seq === seq : m.t === 'bye' || Number(m.ack) >= seq,
    );
  }

  /** Sends a command with the next `seq`, and throws Refused unless it is applied. */
  async command(command: Message): Promise<Message> {
    const answer = await this.attempt(command);
    if (answer.t === 'error') throw new Refused(String(answer.code), command);
    return answer;
  }

  /** Waits until the latest view passes the check. It may do so already. */
  until(check: (view: View<S>) => unknown, timeoutMs?: number): Promise<View<S>> {
    const probe = () => this.latest && Boolean(check(this.latest)) && this.latest;
    return this.wait(`a view where ${String(check)}`, probe, timeoutMs);
  }

  /** The first such message, old or new, after the last of its type that `next` gave. */
  next<T extends keyof Messages>(
    t: T,
    check: (message: Messages<S>[T]) => unknown = () => true,
  ): Promise<Messages<S>[T]> {
    let index = this.cursors.get(t) ?? 0;
    return this.wait(`"${t}" where ${String(check)}`, () => {
      while (index < this.messages.length) {
        const message = this.messages[index++] as Messages<S>[T];
        if (message.t !== t || !check(message)) continue;
        this.cursors.set(t, index);
        return message;
      }
    });
  }

  /** Waits for the next `recovering`, and gives the view that follows it. */
  async recovered(): Promise<View<S>> {
    const from = this.messages.indexOf(await this.next('status'));
    return (await this.after(from, 'a view after `status`', (m) => m.t === 'room')) as View<S>;
  }

  /** Waits for the socket to close, and gives the close code. */
  closed(): Promise<number> {
    return this.wait('the socket to close', () => this.closeCode);
  }

  close(): Promise<number> {
    this.socket.close(1000);
    return this.closed();
  }

  /** Drops the connection with no closing handshake. */
  terminate(): void {
    this.socket.terminate();
  }

  private ask(message: Message, isAnswer: (message: Message) => boolean): Promise<Message> {
    this.send(message);
    return this.after(this.messages.length, `an answer to ${JSON.stringify(message)}`, isAnswer);
  }

  private after(index: number, what: string, check: (m: Message) => boolean): Promise<Message> {
    return this.wait(what, () => this.messages.slice(index).find(check));
  }

  private wait<T>(
    what: string,
    probe: () => T | false | undefined,
    timeoutMs?: number,
  ): Promise<T> {
    const describe = () => {
      const last = this.messages.slice(-5).map((message) => JSON.stringify(message).slice(0, 900));
      return [`${what}. Last received:`, ...last].join('\n');
    };
    const probeWhileOpen = () => {
      const value = probe();
      if (!value && this.closeCode) throw new Error(`the socket closed (${this.closeCode})`);
      return value;
    };
    return this.conditions.wait(probeWhileOpen, describe, timeoutMs);
  }

  private receive(message: Message): void {
    this.messages.push(message);
    if (message.t === 'room') this.latest = message as View<S>;
    if (message.t === 'session')
      ({ code: this.code, token: this.token } = message as Messages['session']);
    if (typeof message.ack === 'number') this.seq = Math.max(this.seq, message.ack);
    this.onMessage?.(message);
    this.conditions.changed();
  }
}
