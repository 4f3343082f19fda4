/** A reading this far behind the estimate means that the clock was set back, not that it was late. */
const SET_BACK_MS = 400;

/**
 * An estimate of the room's clock. Delay only ever makes a reading look early, so the estimate
 * keeps the latest-looking one, until the room's clock stops or is set back.
 */
export class RoomClock {
  private offset = 0;
  private stoppedAt: number | null = 0;

  constructor(private readonly local: () => number) {}

  now(): number {
    return this.stoppedAt ?? this.local() + this.offset;
  }

  /** Takes a reading that was `ageMs` on its way. */
  read(roomMs: number, ageMs: number): void {
    const offset = roomMs + ageMs - this.local();
    const afresh = this.stoppedAt !== null || offset < this.offset - SET_BACK_MS;
    this.offset = afresh ? offset : Math.max(offset, this.offset);
    this.stoppedAt = null;
  }

  /** Stands still until the next reading. */
  stop(atMs = this.now()): void {
    this.stoppedAt = atMs;
  }
}
