import { createHash } from 'node:crypto';

import { must } from '../harness/wait.ts';

/** Choices that follow from a seed, so that a run's faults can be drawn again. */
export class Random {
  private draws = 0;

  constructor(private readonly seed: number) {}

  /** From `low` up to, but not including, `high`. */
  between(low: number, high: number): number {
    const digest = createHash('sha256').update(`${this.seed} ${this.draws++}`).digest();
    return low + (digest.readUInt32LE() % (high - low));
  }

  /** Another, whose draws leave this one's alone. */
  fork(): Random {
    return new Random(this.between(0, 2 ** 32));
  }

  pick<T>(items: readonly T[]): T {
    return must(items[this.between(0, items.length)]);
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length), 1));
  }
}
