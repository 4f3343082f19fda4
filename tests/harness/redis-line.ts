import { connect, type Socket } from 'node:net';
import { Duplex } from 'node:stream';

import { LOOPBACK } from './port.ts';
import { commandName, RespReader } from './resp.ts';

/** Their effect lasts as long as the connection, so a new server is sent them again. */
const LOG_IN = ['AUTH', 'SELECT'];
/** After one of these, replies no longer pair off with commands. */
const STREAMING = ['SUBSCRIBE', 'PSUBSCRIBE', 'MONITOR', 'PSYNC', 'SYNC'];

/** A connection to Redis that can move to another server between commands, and stay open. */
export class RedisLine extends Duplex {
  private readonly commands = new RespReader();
  private readonly replies = new RespReader();
  private readonly logIn: Buffer[] = [];
  private socket: Socket;
  private nextPort: number | undefined;
  private unanswered = 0;
  /** Replies to a repeated log-in, which the client does not expect. */
  private unwanted = 0;
  private inTransaction = false;
  private streaming = false;

  constructor(port: number) {
    super({ allowHalfOpen: false });
    this.socket = this.dial(port);
  }

  get switching(): boolean {
    return this.nextPort !== undefined && !this.destroyed;
  }

  /** Holds new commands back until the old server has answered. A streaming line is closed. */
  switchTo(port: number): void {
    this.nextPort = port;
    if (this.streaming) this.destroy();
    else this.sendCommands();
  }

  destroySoon(): void {
    this.socket.destroySoon();
  }

  override _read(): void {
    // Replies are pushed as they come.
  }

  override _write(chunk: Buffer, _: string, done: () => void): void {
    this.commands.push(chunk);
    this.sendCommands();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.socket.destroy();
    done(error);
  }

  private dial(port: number): Socket {
    const socket = connect({ port, host: LOOPBACK, noDelay: true });
    socket.on('error', () => undefined);
    socket.on('data', (chunk) => this.receive(chunk));
    socket.on('close', () => socket === this.socket && this.destroy());
    return socket;
  }

  private move(port: number): void {
    this.socket.destroy();
    this.socket = this.dial(port);
    this.nextPort = undefined;
    this.unanswered = this.unwanted = this.logIn.length;
    for (const command of this.logIn) this.socket.write(command);
  }

  private sendCommands(): void {
    const ready: Buffer[] = [];
    while (!this.streaming) {
      if (this.nextPort !== undefined && !this.inTransaction) {
        if (this.unanswered > 0) break;
        this.move(this.nextPort);
      }
      const command = this.commands.next();
      if (!command) break;
      this.note(command);
      ready.push(command);
    }
    if (this.streaming) ready.push(this.commands.rest());
    if (ready.length > 0) this.socket.write(Buffer.concat(ready));
  }

  private note(command: Buffer): void {
    const name = commandName(command);
    this.unanswered++;
    if (LOG_IN.includes(name)) this.logIn.push(Buffer.from(command));
    if (['MULTI', 'EXEC', 'DISCARD'].includes(name)) this.inTransaction = name === 'MULTI';
    this.streaming = STREAMING.includes(name);
  }

  private receive(chunk: Buffer): void {
    const ready: Buffer[] = [];
    this.replies.push(chunk);
    for (let reply; (!this.streaming || this.unwanted > 0) && (reply = this.replies.next());) {
      this.unanswered--;
      if (this.unwanted > 0) this.unwanted--;
      else ready.push(reply);
    }
    if (this.streaming && this.unwanted === 0) ready.push(this.replies.rest());
    if (ready.length > 0) this.push(Buffer.concat(ready));
    if (this.switching) this.sendCommands();
  }
}
