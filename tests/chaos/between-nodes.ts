/**
 * Nodes even out their rooms at times of their own, so Redis can lose its data while a room is on
 * its way from one to another. No such room is promised to survive, but its players must be told.
 */
import type { LogLine } from '../harness/process.ts';
import { must } from '../harness/wait.ts';
import type { History } from './checker.ts';

/** The second is for a player whose socket was closed at the time. */
export const NOTICES_OF_CLOSING = ['sent away: closed', 'room_not_found for "a resume"'];

/** Whether a room with these log lines was released and not yet adopted, at `since` or later. */
export function wasBetweenNodes(lines: LogLine[], since: string): boolean {
  const timesOf = (event: string) =>
    lines.filter((line) => line.event === event).map(({ time }) => must(time));
  const adoptions = timesOf('room_adopted');
  return timesOf('room_released').some(
    (released) => !adoptions.some((adopted) => adopted >= released && adopted < since),
  );
}

export function allWereToldOfClosing(histories: Pick<History, 'wrongs'>[]): boolean {
  return histories.every(
    ({ wrongs }) => wrongs.length > 0 && wrongs.every((told) => NOTICES_OF_CLOSING.includes(told)),
  );
}
