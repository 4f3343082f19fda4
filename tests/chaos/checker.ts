/** Compares what a room's players were shown with each other, and with what Redis holds. */
import { must } from '../harness/wait.ts';
import { checkWorld, type StoredWorld, type Told } from './world-checker.ts';

export interface Line {
  id: number;
  /** No two commands carry the same. */
  text: string;
}

/** All that one player was shown, in order. */
export interface History {
  /** `position` is the public part of the game, which everyone must agree on at that version. */
  views: { v: number; position: string }[];
  moves: { index: number; move: string }[];
  chat: Line[];
  world?: Told;
  /** What should never happen to a player who behaves, such as a lost turn or seat. */
  wrongs: string[];
}

/** The room as a node that has never seen it reads it from Redis. */
export interface Stored {
  v: number;
  moves: string[];
  /** The latest lines only. */
  chat: Line[];
  world?: StoredWorld;
}

export const KINDS = ['lost', 'doubled', 'forked', 'rewound', 'wronged'] as const;

export interface Violation {
  kind: (typeof KINDS)[number];
  detail: string;
}

export interface Verdict {
  moves: number;
  lines: number;
  violations: Violation[];
}

/** Each key with the distinct values that it was seen to have. */
function collect<K, V>(pairs: [K, V][]): [K, V[]][] {
  const values = new Map<K, Set<V>>();
  for (const [key, value] of pairs) values.set(key, (values.get(key) ?? new Set<V>()).add(value));
  return [...values].map(([key, set]) => [key, [...set]]);
}

export function check(histories: History[], stored: Stored): Verdict {
  const violations: Violation[] = [];
  const report = (kind: Violation['kind'], detail: string) => violations.push({ kind, detail });

  for (const { views, wrongs } of histories) {
    for (const wrong of wrongs) report('wronged', wrong);
    let latest = 0;
    for (const { v } of views) {
      if (v < latest) report('rewound', `version ${v} was shown after ${latest}`);
      latest = v;
    }
    if (latest > stored.v) report('lost', `version ${latest} was shown, but ${stored.v} stored`);
  }

  const views = histories.flatMap((history) => history.views);
  for (const [v, positions] of collect(views.map(({ v, position }) => [v, position]))) {
    if (positions.length > 1) report('forked', `version ${v} was ${positions.join(' and ')}`);
  }

  const sightings = histories.flatMap((history) => history.moves);
  const moves = collect(sightings.map(({ index, move }) => [index, move]));
  for (const [index, shown] of moves) {
    for (const move of shown.filter((move) => move !== stored.moves[index])) {
      report('lost', `move ${index} was shown as ${move}, but stored as ${stored.moves[index]}`);
    }
  }
  for (const [move, indexes] of collect(stored.moves.map((move, index) => [move, index]))) {
    if (indexes.length > 1)
      report('doubled', `${move} is stored as moves ${indexes.join(' and ')}`);
  }

  const heard = histories.flatMap((history) => history.chat);
  const lines = collect(heard.map(({ id, text }) => [id, text]));
  const kept = new Map(stored.chat.map(({ id, text }) => [id, text]));
  for (const [id, texts] of lines) {
    const shouldBeKept = id >= (stored.chat[0]?.id ?? 0);
    if (texts.length > 1) report('forked', `line ${id} was ${texts.join(' and ')}`);
    else if (shouldBeKept && kept.get(id) !== texts[0]) report('lost', `line ${id} is not stored`);
  }
  for (const [text, ids] of collect([...heard, ...stored.chat].map(({ id, text }) => [text, id]))) {
    if (ids.length > 1) report('doubled', `"${text}" was said as lines ${ids.join(' and ')}`);
  }

  if (stored.world) {
    const told = histories.map(({ world }) => must(world));
    return { ...checkWorld(told, stored.world, report), violations };
  }
  return { moves: moves.length, lines: lines.length, violations };
}
