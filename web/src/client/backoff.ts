const FIRST_MS = 500;
const LONGEST_MS = 10_000;
/** A gateway that goes sends all its clients away at once, so they return over this span. */
export const CROWD_MS = 2000;

/** Waits that double, each drawn at random from its whole span so that clients drift apart. */
export class Backoff {
  attempts = 0;

  constructor(private readonly random: () => number) {}

  next(leastSpanMs = 0): number {
    const span = Math.min(FIRST_MS * 2 ** this.attempts++, LONGEST_MS);
    return Math.max(span, leastSpanMs) * this.random();
  }

  reset(): void {
    this.attempts = 0;
  }
}
