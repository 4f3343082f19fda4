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

/** All that is in local storage under keys that start with `group`, by key. */
export function recallAll(group: string): Map<string, unknown> {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + group));
    return new Map(keys.map((key) => key.slice(PREFIX.length)).map((key) => [key, recall(key)]));
  } catch {
    return new Map();
  }
}
