import type { Message } from './protocol.js';
import { Timer } from './timer.js';

export const SUSPECT_PATIENCE_MS = 3000;

/**
 * Decides whether a refusal with no `seq` is the answer to the command in flight, as an older
 * gateway's can be. Relays, pings and `history` are refused with no `seq` too, so where one of them
 * may be the cause the command is only a suspect. A suspect that stays unanswered is sent again on
 * a new socket with nothing beside it, where the refusal can only be its own.
 */
export class Blame {
  private sentOthers = false;
  private suspect: Message | undefined;
  private isolated: Message | undefined;
  private readonly patience = new Timer();

  /** `overdue` is called once a suspect has had its time to be answered. */
  constructor(private readonly overdue: (command: Message) => void) {}

  /** A relay or a `history` has gone out on this socket. */
  noteOther(): void {
    this.sentOthers = true;
  }

  /** Call it whenever the socket goes. */
  forgetSocket(): void {
    this.sentOthers = false;
    this.suspect = undefined;
    this.patience.clear();
  }

  /** Whether a refusal with this code and no `seq` can only be the command's. */
  isCertain(command: Message, code: string): boolean {
    // A ping can be `rate_limited`, but is never a `bad_message`.
    return !this.sentOthers && (code === 'bad_message' || this.isIsolated(command));
  }

  /** Starts the command's wait, which later refusals do not lengthen. */
  doubt(command: Message): void {
    if (command === this.suspect && this.patience.pending) return;
    this.suspect = command;
    this.patience.set(SUSPECT_PATIENCE_MS, () => this.overdue(command));
  }

  isolate(command: Message): void {
    this.isolated = command;
  }

  /** While this command is unanswered, no relay or `history` may be sent. */
  isIsolated(command: Message | undefined): boolean {
    return command !== undefined && command === this.isolated;
  }
}
