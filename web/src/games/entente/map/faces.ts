/** Finds the areas that a set of lines encloses. */
import { area, project, type Point } from './plane';

export interface Line {
  /** Points as they are written in the drawing. */
  points: string[];
  /** Gives a stretch its final shape, without moving its ends. */
  shape: (line: Point[]) => Point[];
}

/** A stretch of line from one junction to the next. */
export interface Arc {
  line: Line;
  ends: [string, string];
  points: Point[];
}

export interface Face {
  arcs: Arc[];
  ring: Point[];
}

/** One direction along an arc. */
interface Side {
  arc: Arc;
  from: string;
  to: string;
  points: Point[];
}

export function splitAtJunctions(lines: Line[]): Arc[] {
  const uses = new Map<string, number>();
  for (const point of lines.flatMap((line) => line.points))
    uses.set(point, (uses.get(point) ?? 0) + 1);

  return lines.flatMap((line) => {
    const arcs: Arc[] = [];
    let [from = ''] = line.points;
    let run = [from];
    for (const point of line.points.slice(1)) {
      run.push(point);
      if (uses.get(point) === 1) continue;
      arcs.push({ line, ends: [from, point], points: line.shape(run.map(project)) });
      from = point;
      run = [point];
    }
    return arcs;
  });
}

function heading([a, b]: Point[]): number {
  return a && b ? Math.atan2(b.y - a.y, b.x - a.x) : 0;
}

/** Walks along each side of each arc, turning as far right as it can at every junction. */
export function findFaces(arcs: Arc[]): Face[] {
  const sides = arcs
    .flatMap((arc): Side[] => [
      { arc, from: arc.ends[0], to: arc.ends[1], points: arc.points },
      { arc, from: arc.ends[1], to: arc.ends[0], points: [...arc.points].reverse() },
    ])
    .sort((a, b) => heading(a.points) - heading(b.points));
  const next = (side: Side) => {
    const ways = sides.filter(({ from }) => from === side.to);
    return ways.at(ways.findIndex(({ arc }) => arc === side.arc) - 1);
  };

  const unwalked = new Set(sides);
  const faces: Face[] = [];
  for (const first of unwalked) {
    const walk: Side[] = [];
    for (let side: Side | undefined = first; side && unwalked.delete(side); side = next(side))
      walk.push(side);
    faces.push({ arcs: walk.map(({ arc }) => arc), ring: walk.flatMap(({ points }) => points) });
  }
  return faces.filter(({ ring }) => area(ring) > 0); // the other one is the outside
}
