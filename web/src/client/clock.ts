/** A reading this far behind the estimate means that the clock was set back, not that it was late. */
const SET_BACK_MS = 400;
const READINGS_KEPT = 5;

/**
 * An estimate of the room's clock. Delay only ever makes a reading look early, so the estimate
 * follows the latest-looking of the last few, unless the room's clock stops or is set back.
 */
export class RoomClock {
  private offsets: number[] = [];
  private stoppedAt: number | null = 0;

  constructor(private readonly local: () => number) {}

  now(): number {
    return this.stoppedAt ?? this.local() + Math.max(...this.offsets);
  }

  /** Takes a reading that was `ageMs` on its way. */
  read(roomMs: number, ageMs: number): void {
    const offset = roomMs + ageMs - this.local();
    const afresh = this.stoppedAt !== null || roomMs + ageMs < this.now() - SET_BACK_MS;
    this.offsets = afresh ? [offset] : [...this.offsets, offset].slice(-READINGS_KEPT);
    this.stoppedAt = null;
  }

  /** Stands still until the next reading. */
  stop(atMs = this.now()): void {
    this.stoppedAt = atMs;
  }
}
