import type { Span, Told } from './types';

export const ENTRIES_KEPT = 1000;

export interface Entry {
  readonly key: number;
  readonly lines: readonly (readonly Span[])[];
  /** The player typed it. */
  readonly typed: boolean;
}

/** Never changed in place. */
export interface Transcript {
  readonly entries: readonly Entry[];
  readonly lastId: number;
  /** The entry that last showed a place. Exits named before it lead from somewhere else. */
  readonly placeKey: number;
}

export const EMPTY: Transcript = { entries: [], lastId: 0, placeKey: 0 };

function append(transcript: Transcript, lines: Entry['lines'], typed: boolean): Transcript {
  const key = (transcript.entries.at(-1)?.key ?? 0) + 1;
  const styles = lines.flat().map(({ style }) => style);
  return {
    ...transcript,
    entries: [...transcript.entries.slice(1 - ENTRIES_KEPT), { key, lines, typed }],
    placeKey: styles[0] === 'title' && styles.includes('exit') ? key : transcript.placeKey,
  };
}

export function withTold(transcript: Transcript, { id, lines }: Told): Transcript {
  if (id !== undefined && id <= transcript.lastId) return transcript;
  return { ...append(transcript, lines, false), lastId: id ?? transcript.lastId };
}

export function withTyped(transcript: Transcript, text: string): Transcript {
  return append(transcript, [[{ text }]], true);
}
