/** Every order that a power can give, with the provinces to tap for it. The server checks again. */
import { exits, isSea, PLACES, provinceOf, type Power } from './atlas';
import { piecesOf, readUnit, writeUnit, type Unit, type Verb } from './notation';
import type { Position } from './types';

export interface Choice {
  text: string;
  province: string;
  verb: Verb;
  /** After the unit and the verb. Choices that differ only by coast, route or kind share these. */
  taps: string[];
}

const unique = (items: string[]) => [...new Set(items)];
const reach = ({ kind, place }: Unit) => unique(exits(kind, place).map(provinceOf));

function choice(unit: Unit, verb: Verb, text: string, ...taps: string[]): Choice {
  return { text, province: provinceOf(unit.place), verb, taps: taps.map(provinceOf) };
}

/** The seas that an army can reach through `fleets`, and the shores of those seas. */
function voyage(army: Unit, fleets: string[]): { seas: Set<string>; shores: string[] } {
  const borders = (sea: string) => reach({ kind: 'F', place: sea });
  const seas = new Set(
    fleets.filter((sea) => army.kind === 'A' && borders(sea).includes(army.place)),
  );
  for (const sea of seas)
    for (const next of borders(sea)) if (fleets.includes(next)) seas.add(next);
  const shores = [...seas].flatMap(borders).filter((id) => !isSea(id) && id !== army.place);
  return { seas, shores: unique(shores) };
}

/** Whether a chain of different fleets can run from the army through this sea to the shore. */
function onRoute(army: Unit, sea: string, shore: string, fleets: string[]): boolean {
  const joined = (from: string, through: string[]) =>
    voyage({ kind: 'A', place: from }, through).seas.has(sea);
  // It cannot if one other fleet is its only way to both ends.
  const cutOffBy = (other: string) => {
    const rest = fleets.filter((fleet) => fleet !== other);
    return other !== sea && !joined(army.place, rest) && !joined(shore, rest);
  };
  return joined(army.place, fleets) && joined(shore, fleets) && !fleets.some(cutOffBy);
}

function moves(unit: Unit, fleets: string[]): Choice[] {
  const walks = exits(unit.kind, unit.place);
  const move = (to: string, how = '') =>
    choice(unit, 'move', `${writeUnit(unit)} - ${to}${how}`, to);
  return [
    ...walks.map((to) => move(to)),
    ...voyage(unit, fleets).shores.map((to) => move(to, walks.includes(to) ? ' via convoy' : '')),
  ];
}

function supports(unit: Unit, other: Unit, fleets: string[]): Choice[] {
  const text = `${writeUnit(unit)} S ${writeUnit(other)}`;
  const here = provinceOf(other.place);
  const spare = fleets.filter((sea) => sea !== unit.place);
  return unique([here, ...reach(other), ...voyage(other, spare).shores])
    .filter((to) => reach(unit).includes(to))
    .map((to) => choice(unit, 'support', to === here ? text : `${text} - ${to}`, here, to));
}

function convoys(unit: Unit, army: Unit, fleets: string[]): Choice[] {
  const text = `${writeUnit(unit)} C ${writeUnit(army)}`;
  return voyage(army, fleets.includes(unit.place) ? fleets : [])
    .shores.filter((to) => onRoute(army, unit.place, to, fleets))
    .map((to) => choice(unit, 'convoy', `${text} - ${to}`, army.place, to));
}

function movement(position: Position, power: Power): Choice[] {
  const pieces = piecesOf(position);
  const fleets = pieces.map(({ place }) => place).filter(isSea);
  return pieces
    .filter((piece) => piece.power === power)
    .flatMap((unit) => {
      const others = pieces.filter((other) => other !== unit);
      return [
        ...moves(unit, fleets),
        choice(unit, 'hold', `${writeUnit(unit)} H`),
        ...others.flatMap((other) => supports(unit, other, fleets)),
        ...others.flatMap((other) => convoys(unit, other, fleets)),
      ];
    });
}

const disband = (text: string) => choice(readUnit(text), 'disband', `Disband ${text}`);

function retreats(position: Position, power: Power): Choice[] {
  return position.dislodged
    .filter((dislodged) => dislodged.power === power)
    .flatMap(({ unit, retreats }) => [
      ...retreats.map((to) => choice(readUnit(unit), 'move', `${unit} - ${to}`, to)),
      disband(unit),
    ]);
}

function builds(position: Position, power: Power): Choice[] {
  const occupied = piecesOf(position).map(({ place }) => provinceOf(place));
  const sites = PLACES.filter(
    ({ id, centre }) =>
      centre === power && position.centres[power].includes(id) && !occupied.includes(id),
  ).map(({ id }) => id);
  return PLACES.filter(({ id }) => sites.includes(provinceOf(id)))
    .flatMap(({ id }) => (['A', 'F'] as const).map((kind) => ({ kind, place: id })))
    .filter(({ kind, place }) => exits(kind, place).length > 0)
    .map((unit) => choice(unit, 'build', `Build ${writeUnit(unit)}`));
}

export function choicesFor(position: Position, power: Power): Choice[] {
  if (position.stage === 'movement') return movement(position, power);
  if (position.stage === 'retreats') return retreats(position, power);
  const due = position.centres[power].length - position.units[power].length;
  if (due < 0) return position.units[power].map(disband);
  return due > 0 ? builds(position, power) : [];
}
