/** Compares what a world's characters were told with each other, and with the world as stored. */
import type { Line, Violation } from './checker.ts';

/** What one character was told. */
export interface Told {
  /** The last command and the last notice that came before the record begins. */
  before: { seq: number; notice: number };
  /** In order of arrival, with any repeats. */
  notices: Line[];
}

export interface StoredCharacter {
  /** The highest `seq` applied. */
  ack: number;
  /** The latest notices for this character, with none left out between them. */
  notices: Line[];
}

export interface StoredWorld {
  /** In the order of the histories. */
  characters: StoredCharacter[];
  /** Each character, gem and place, with what holds it. A place is held by WORLD. */
  things: [thing: string, holder: string][];
}

export const WORLD = 'the world';
export const START = 'A Clearing';
export const characterName = (index: number) => `Hero${index}`;

type Report = (kind: Violation['kind'], detail: string) => void;

interface Answer extends Line {
  to: string;
}

/** Each line that is typed gets one notice that is not news of someone else's doing. */
const isAnswer = ({ text }: Line) => !/^(Hero\d+ |A way opens)/.test(text);

/** A resume repeats notices, but one that is new never comes after a later one. */
function checkOrder(name: string, { before, notices }: Told, report: Report): void {
  const seen = new Set<number>();
  let latest = 0;
  for (const { id } of notices) {
    if (id > before.notice && id < latest && !seen.has(id))
      report('rewound', `${name} was told ${id} after ${latest}`);
    seen.add(id);
    latest = Math.max(latest, id);
  }
}

/** Gives all that the character was told or has yet to be told, in order. */
function checkCharacter(name: string, history: Told, stored: StoredCharacter, report: Report) {
  const isNew = ({ id }: Line) => id > history.before.notice;
  const byId = (notices: Line[]) => new Map(notices.filter(isNew).map((each) => [each.id, each]));
  const [seen, kept] = [byId(history.notices), byId(stored.notices)];
  const latest = [...seen.keys()].reduce((a, b) => Math.max(a, b), 0);
  for (const { id, text } of seen.values()) {
    if (id >= (stored.notices[0]?.id ?? 0) && kept.get(id)?.text !== text)
      report('lost', `${name} was told "${text}" as ${id}, which is not stored`);
  }
  for (const { id, text } of kept.values())
    if (id < latest && !seen.has(id)) report('lost', `${name} was never told ${id}, "${text}"`);

  const all = [...new Map([...kept, ...seen]).values()].sort((a, b) => a.id - b.id);
  const answers = all.filter(isAnswer);
  const commands = stored.ack - history.before.seq;
  if (answers.length !== commands) {
    const kind = answers.length > commands ? 'doubled' : 'lost';
    report(kind, `${name} had ${answers.length} answers, and ${commands} commands are stored`);
  }
  return answers.map((answer) => ({ ...answer, to: name }));
}

/** Where everything is if each answer was true, and nothing else happened. */
function replay(names: string[], answers: Answer[], report: Report): Map<string, string> {
  const where = new Map([[START, WORLD], ...names.map((name) => [name, START] as const)]);
  const move = (thing: string | undefined, from?: string, to = WORLD) => {
    if (!thing) return;
    if (where.get(thing) !== from)
      report('doubled', `${thing} came from ${from ?? 'nothing'}, but was in ${where.get(thing)}`);
    where.set(thing, to);
  };
  for (const { to: name, text } of [...answers].sort((a, b) => a.id - b.id)) {
    const here = where.get(name);
    move(/^You take (gem\w+)/.exec(text)?.[1], here, name);
    move(/^You drop (gem\w+)/.exec(text)?.[1], name, here);
    move(/^You create (gem\w+)/.exec(text)?.[1], undefined, here);
    move(/^The way \w+ now leads to (\w+)/.exec(text)?.[1]);
    const arrival = /^(.+) \[.*\nExits: /s.exec(text)?.[1];
    if (arrival) where.set(name, arrival);
  }
  return where;
}

/** Gives how many deeds and spoken lines were checked. */
export function checkWorld(histories: Told[], stored: StoredWorld, report: Report) {
  const texts = new Map<number, string>();
  for (const { id, text } of histories.flatMap(({ notices }) => notices)) {
    const other = texts.get(id) ?? text;
    if (other !== text) report('forked', `notice ${id} was "${other}" and "${text}"`);
    texts.set(id, other);
  }

  const answers = histories.flatMap((history, index) => {
    const name = characterName(index);
    checkOrder(name, history, report);
    return checkCharacter(
      name,
      history,
      stored.characters[index] ?? { ack: 0, notices: [] },
      report,
    );
  });

  const expected = replay(
    histories.map((_, index) => characterName(index)),
    answers,
    report,
  );
  const found = new Map<string, string>();
  for (const [thing, holder] of stored.things) {
    if (found.has(thing) || !expected.has(thing))
      report('doubled', `${thing} is stored in ${holder}, where nobody put it`);
    else found.set(thing, holder);
  }
  for (const [thing, holder] of expected) {
    if (found.get(thing) !== holder)
      report('lost', `${thing} was shown in ${holder}, but is stored in ${found.get(thing)}`);
  }

  const lines = answers.filter(({ text }) => text.startsWith('You say')).length;
  return { moves: answers.length - lines, lines };
}
