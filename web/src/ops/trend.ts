/** Turns the history's running totals into lines to draw. Null is a gap. */
import type { Moment } from './report';

export type Points = (number | null)[];

export interface Line {
  label: string;
  colour: string;
  points: Points;
}

/** Processes report at their own moments in each second, so a rate is taken over a few. */
const SPAN = 3;

/** How much `field` rose for each unit that `per` rose. */
export function rise(history: Moment[], field: string, per: string, scale: number): Points {
  return history.map((moment, index) => {
    const earlier = history[Math.max(0, index - SPAN)] ?? moment;
    const change = (name: string) => (moment[name] ?? 0) - (earlier[name] ?? 0);
    return change(per) > 0 && change(field) >= 0 ? (change(field) / change(per)) * scale : null;
  });
}

export function perSecond(history: Moment[], field: string): Points {
  return rise(history, field, 'at_ms', 1000);
}

export function level(history: Moment[], field: string, scale = 1): Points {
  return history.map((moment) => {
    const value = moment[field];
    return value === undefined ? null : value * scale;
  });
}

/** Every node that the history has, in the order in which they came. */
export function nodesIn(history: Moment[]): string[] {
  const fields = history.flatMap((moment) => Object.keys(moment).sort());
  const ids = fields.filter((field) => field.startsWith('rooms:')).map((field) => field.slice(6));
  return [...new Set(ids)];
}
