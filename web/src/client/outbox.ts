import { Backoff } from './backoff.js';
import { type Message, type Refusal, refusal } from './protocol.js';
import { Timer } from './timer.js';

export const OUTBOX_MAX = 128;

/**
 * Requests that wait for an answer, sent one at a time. With two in flight, the `ack` of the second
 * would pass a lost refusal of the first off as success. When it is full, a request is refused as
 * `rate_limited`.
 */
export class Outbox<Success> {
  private queue: { message: Message; resolve: (answer: Success | Refusal) => void }[] = [];
  private running = false;
  private readonly retry = new Timer();
  private readonly backoff: Backoff;

  /**
   * `transmit` may add to the message; it gets the same object each time that it is sent again. If
   * it returns false, the request is refused as `bad_message`.
   */
  constructor(
    private readonly transmit: (message: Message) => boolean,
    random: () => number,
  ) {
    this.backoff = new Backoff(random);
  }

  get first(): Message | undefined {
    return this.queue[0]?.message;
  }

  /** The request that has been sent on this socket and not answered. */
  get inFlight(): Message | undefined {
    return this.running && !this.retry.pending ? this.first : undefined;
  }

  add(message: Message): Promise<Success | Refusal> {
    if (this.queue.length >= OUTBOX_MAX) return Promise.resolve(refusal('rate_limited'));
    return new Promise((resolve) => {
      if (this.queue.push({ message, resolve }) === 1) this.sendFirst();
    });
  }

  /** Answers the first request and sends the next. `unavailable` is tried again instead. */
  answer(answer: Success | Refusal): void {
    if ((answer as Partial<Refusal>).code === 'unavailable') {
      this.retry.set(this.backoff.next(), () => this.sendFirst());
      return;
    }
    this.backoff.reset();
    this.queue.shift()?.resolve(answer);
    this.sendFirst();
  }

  /** Starts sending, with the request that was left unanswered. */
  run(): void {
    if (this.running) return;
    this.running = true;
    this.sendFirst();
  }

  pause(): void {
    this.running = false;
    this.retry.clear();
  }

  /** Pauses, and refuses all that waits. */
  cancel(): void {
    this.pause();
    for (const { resolve } of this.queue.splice(0)) resolve(refusal('cancelled'));
  }

  private sendFirst(): void {
    this.retry.clear();
    while (this.running && this.first && !this.transmit(this.first)) {
      this.queue.shift()?.resolve(refusal('bad_message'));
    }
  }
}
