import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';

import { LOOPBACK } from './port.ts';
import { RedisLine } from './redis-line.ts';
import { eventually } from './wait.ts';

type End = Duplex & Pick<Socket, 'destroySoon'>;

/** "up" is towards the target. */
export type Direction = 'up' | 'down';

/** One direction of one connection. Bytes keep their order whatever happens to the delay. */
class Flow {
  private readonly queue: { due: number; chunk: Buffer | 'end' }[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly to: End,
    private readonly isHeld: () => boolean,
  ) {}

  push(chunk: Buffer | 'end', delayMs: number): void {
    this.queue.push({ due: performance.now() + delayMs, chunk });
    this.pump();
  }

  pump(): void {
    clearTimeout(this.timer);
    for (let next; (next = this.queue[0]) && !this.isHeld() && !this.to.destroyed;) {
      const wait = next.due - performance.now();
      if (wait > 0) {
        this.timer = setTimeout(() => this.pump(), wait);
        return;
      }
      this.queue.shift();
      if (next.chunk === 'end') this.to.destroySoon();
      else this.to.write(next.chunk);
    }
  }
}

/** A TCP proxy between two loopback ports, for a network that misbehaves. */
export class Proxy {
  /** Added in each direction, so a round trip takes twice as much longer. */
  delayMs = 0;
  /** Sees each chunk as it arrives, before it is passed on or held. */
  tap: ((chunk: Buffer, direction: Direction) => void) | undefined;

  private readonly server = createServer({ noDelay: true }, (socket) => this.accept(socket));
  private readonly sockets = new Set<End>();
  private readonly flows = new Set<Flow>();
  private held: Direction | 'both' | undefined;
  private readonly callers = new Map<End, Buffer>();
  private refused: ((greeting: Buffer) => boolean) | 'all' | undefined;

  /** `target` is the port for new connections, and may be changed. */
  private constructor(
    public target: number,
    private readonly switchable: boolean,
  ) {}

  /** A `switchable` proxy follows Redis's protocol, and can stand in front of nothing else. */
  static async open(target: number, { switchable = false } = {}): Promise<Proxy> {
    const proxy = new Proxy(target, switchable);
    await once(proxy.server.listen(0, LOOPBACK), 'listening');
    return proxy;
  }

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  get address(): string {
    return `${LOOPBACK}:${this.port}`;
  }

  get url(): string {
    return `http://${this.address}`;
  }

  /** The first bytes that each open connection sent, by which `cut` can tell callers apart. */
  get greetings(): Buffer[] {
    return [...this.callers.values()];
  }

  /** Closes every connection, losing what was on its way. New ones are accepted. */
  drop(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  /** Closes every connection, or `only` some, and each new one like them until `heal`. */
  cut(only?: (greeting: Buffer) => boolean): void {
    this.refused = only ?? 'all';
    if (!only) this.drop();
    for (const [socket, greeting] of this.callers) if (only?.(greeting)) socket.destroy();
  }

  /** Passes nothing on, not even a close. As with TCP, it all arrives late after `heal`. */
  blackhole(direction: Direction | 'both' = 'both'): void {
    this.held = direction;
  }

  /** Moves each connection to another Redis between two commands, without closing it. */
  async switchTo({ port }: { port: number }): Promise<void> {
    if (!this.switchable) throw new Error('this proxy was not opened as switchable');
    this.target = port;
    const lines = [...this.sockets].filter((end) => end instanceof RedisLine);
    for (const line of lines) line.switchTo(port);
    await eventually('every connection to move', () => lines.every((line) => !line.switching));
  }

  heal(): void {
    this.refused = undefined;
    this.held = undefined;
    this.delayMs = 0;
    for (const flow of this.flows) flow.pump();
  }

  close(): void {
    this.cut();
    this.server.close();
  }

  private accept(near: Socket): void {
    if (this.refused === 'all' || this.target === 0) {
      near.destroy();
      return;
    }
    near.once('data', (greeting) => {
      this.callers.set(near, greeting);
      if (this.refused !== 'all' && this.refused?.(greeting)) near.destroy();
    });
    const far: End = this.switchable
      ? new RedisLine(this.target)
      : connect({ port: this.target, host: LOOPBACK, noDelay: true });
    this.carry(near, far, 'up');
    this.carry(far, near, 'down');
  }

  private carry(from: End, to: End, direction: Direction): void {
    const flow = new Flow(to, () => this.held === 'both' || this.held === direction);
    this.sockets.add(from);
    this.flows.add(flow);
    from.on('data', (chunk: Buffer) => {
      if (from.destroyed) return;
      this.tap?.(chunk, direction);
      flow.push(chunk, this.delayMs);
    });
    from.on('error', () => undefined);
    from.on('close', () => {
      this.sockets.delete(from);
      this.callers.delete(from);
      flow.push('end', this.delayMs);
    });
    to.on('close', () => this.flows.delete(flow));
  }
}
