/** Reads units and orders as the server spells them. What players type is read by the server. */
import { POWERS, type Kind, type Power } from './atlas';
import type { Position } from './types';

export interface Unit {
  kind: Kind;
  place: string;
}

export interface Piece extends Unit {
  power: Power;
}

export type Verb = 'hold' | 'move' | 'support' | 'convoy' | 'build' | 'disband';

export interface Order {
  verb: Verb;
  unit: Unit;
  other?: Unit;
  to?: string;
  viaConvoy?: boolean;
}

const ORDER = /^(Build |Disband )?(. \S+)(?: H| ([SC]) (. \S+))?(?: - (\S+))?( via convoy)?$/;
const VERBS: Record<string, Verb> = {
  'Build ': 'build',
  'Disband ': 'disband',
  S: 'support',
  C: 'convoy',
};

export function readUnit(text: string): Unit {
  return { kind: text.startsWith('F') ? 'F' : 'A', place: text.slice(2) };
}

export function writeUnit({ kind, place }: Unit): string {
  return `${kind} ${place}`;
}

export function readOrder(text: string): Order {
  const [, leading, unit = '', helping, other, to, via] = ORDER.exec(text) ?? [];
  return {
    verb: VERBS[leading ?? helping ?? ''] ?? (to ? 'move' : 'hold'),
    unit: readUnit(unit),
    other: other ? readUnit(other) : undefined,
    to,
    viaConvoy: via !== undefined,
  };
}

export function piecesOf(position: Position): Piece[] {
  return POWERS.flatMap((power) =>
    position.units[power].map((text) => ({ ...readUnit(text), power })),
  );
}
