import { setTimeout as sleep } from 'node:timers/promises';

/** How long any condition may take. It only bounds a failure, so it is generous. */
export const PATIENCE_MS = 30_000;

type Falsy = false | null | undefined;

/** Conditions that are checked again whenever their subject says that it has changed. */
export class Conditions {
  private readonly waiting = new Set<() => void>();

  changed(): void {
    for (const check of this.waiting) check();
  }

  /** Resolves with the first value that `probe` gives, and rejects if it throws. */
  wait<T>(probe: () => T | Falsy, describe: () => string, timeoutMs = PATIENCE_MS): Promise<T> {
    // Made here, so that its stack names the test's line.
    const failure = new Error();
    return new Promise((resolve, reject) => {
      const finish = () => {
        clearTimeout(timer);
        this.waiting.delete(check);
      };
      const fail = (why: string) => {
        finish();
        failure.message = `${why} while waiting for ${describe()}`;
        reject(failure);
      };
      const check = () => {
        try {
          const value = probe();
          if (value === false || value === null || value === undefined) return;
          finish();
          resolve(value);
        } catch (error) {
          fail(error instanceof Error ? error.message : String(error));
        }
      };
      const timer = setTimeout(fail, timeoutMs, `${timeoutMs} ms passed`);
      this.waiting.add(check);
      check();
    });
  }
}

/** Polls something that cannot announce its changes, such as Redis or an HTTP route. */
export async function eventually<T>(
  what: string,
  probe: () => T | Falsy | Promise<T | Falsy>,
  timeoutMs = PATIENCE_MS,
): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    let cause: unknown;
    try {
      const value = await probe();
      if (value !== false && value !== null && value !== undefined) return value;
    } catch (error) {
      cause = error;
    }
    if (performance.now() > deadline) {
      throw new Error(`${timeoutMs} ms passed while waiting for ${what}`, { cause });
    }
    await sleep(25);
  }
}

/** Lets a fault last. Never use it to wait for an outcome. */
export function lasting(ms: number): Promise<void> {
  return sleep(ms);
}

/** Runs `count` calls at once. */
export function times<T>(count: number, make: (index: number) => Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length: count }, (_, index) => make(index)));
}

/** The value, which the test knows to be there. */
export function must<T>(value: T | null | undefined, what = 'a value'): T {
  if (value === null || value === undefined) throw new Error(`expected ${what}`);
  return value;
}
