/** The lines that stand for orders. */
import { provinceOf } from '../atlas';
import type { Order } from '../notation';
import { between, distance, type Point } from './plane';
import { anchorOf } from './shapes';

const UNIT_RADIUS = 13;

export interface Mark {
  line: string;
  /** A filled shape at its end. */
  tip?: string;
}

const at = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** A dislodged unit stands `aside` from the one that took its place. */
export function spotOf(place: string, aside: boolean): Point {
  const { x, y } = anchorOf(place);
  return aside ? { x: x + 18, y: y - 16 } : { x, y };
}

function towards(from: Point, to: Point, length: number): Point {
  return between(from, to, length / (distance(from, to) || 1));
}

function ring({ x, y }: Point, radius: number): string {
  const half = `a${radius} ${radius} 0 1 0`;
  return `M${at({ x: x - radius, y })}${half} ${2 * radius} 0${half} ${-2 * radius} 0`;
}

/** A little to the right of the straight way, so that opposite moves do not hide each other. */
function bend(from: Point, to: Point): Point {
  const middle = between(from, to);
  return { x: middle.x - (to.y - from.y) * 0.14, y: middle.y + (to.x - from.x) * 0.14 };
}

function arrow(from: Point, to: Point): Mark {
  const control = bend(from, to);
  const point = towards(to, control, Math.min(UNIT_RADIUS, distance(from, to) / 6));
  const base = towards(point, control, 11);
  const wing = (side: number) => ({
    x: base.x + (point.y - base.y) * side,
    y: base.y - (point.x - base.x) * side,
  });
  return {
    line: `M${at(towards(from, control, UNIT_RADIUS / 2))}Q${at(control)} ${at(base)}`,
    tip: `M${at(point)}L${at(wing(0.6))}L${at(wing(-0.6))}Z`,
  };
}

function tie(from: Point, to: Point): Mark {
  return { line: `M${at(from)}L${at(to)}`, tip: ring(to, 3.5) };
}

/** `among` is the phase's orders: help is tied to the arrow of the move that it is for. */
export function markOf(order: Order, among: Order[], aside: boolean): Mark | undefined {
  const { verb, unit, other, to } = order;
  const from = spotOf(unit.place, aside);
  if (verb === 'move' && to) return arrow(from, anchorOf(to));
  if (verb === 'hold') return { line: ring(from, UNIT_RADIUS + 3) };
  if (!other) return undefined;

  const helped = anchorOf(other.place);
  if (!to) return tie(from, towards(helped, from, UNIT_RADIUS + 3));
  const move = among.find(
    (it) => it.verb === 'move' && it.unit.place === other.place && provinceOf(it.to ?? '') === to,
  );
  const goal = anchorOf(move?.to ?? to);
  const mark = tie(from, between(between(helped, goal), bend(helped, goal)));
  // Another power's move is not known yet, so the support shows what it expects.
  return move ? mark : { ...mark, line: mark.line + arrow(helped, goal).line };
}
