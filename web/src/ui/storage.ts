/** Browser storage that may be blocked, full or damaged: then nothing is remembered. */

type Area = 'localStorage' | 'sessionStorage';

const PREFIX = 'parlor.1.'; // the number is the version of what is stored

export function recall(key: string, area: Area = 'localStorage'): unknown {
  try {
    return JSON.parse(globalThis[area].getItem(PREFIX + key) ?? 'null');
  } catch {
    return null;
  }
}

/** `null` forgets. */
export function remember(key: string, value: unknown, area: Area = 'localStorage'): void {
  try {
    if (value === null) globalThis[area].removeItem(PREFIX + key);
    else globalThis[area].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}
