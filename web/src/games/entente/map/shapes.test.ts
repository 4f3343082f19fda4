import { describe, expect, test } from 'vitest';
import { exits, isSea, PLACES, provinceOf } from '../atlas';
import { contains, distance, HEIGHT, pairs, WIDTH, type Point } from './plane';
import { anchorOf, ARCS, FACES, SHAPES, type Shape } from './shapes';

const sorted = (ids: string[]) => [...new Set(ids)].sort();

function listed(kind: 'A' | 'F', province: string): string[] {
  const places = PLACES.filter(({ id }) => provinceOf(id) === province);
  return places.flatMap(({ id }) => exits(kind, id).map(provinceOf));
}

function shared(a: Shape, b: Shape) {
  return a === b ? [] : a.arcs.filter((arc) => b.arcs.includes(arc));
}

function drawn(meets: (other: Shape) => boolean): string[] {
  return sorted(SHAPES.filter(meets).map(({ province }) => province.id));
}

function cross([a, b]: [Point, Point], [c, d]: [Point, Point]): boolean {
  const side = (p: Point, q: Point, r: Point) =>
    (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

describe('the drawn map', () => {
  test('has one area for each province, and Switzerland', () => {
    expect(new Set(SHAPES.map(({ ring }) => ring)).size).toBe(75);
    expect(FACES).toHaveLength(76);
  });

  test('shows a border exactly where some unit can cross', () => {
    for (const shape of SHAPES) {
      const { id } = shape.province;
      const neighbours = drawn((other) => shared(shape, other).length > 0);
      expect(neighbours, id).toEqual(sorted([...listed('A', id), ...listed('F', id)]));
    }
  });

  test('runs a border down to the sea exactly where a fleet can cross', () => {
    const seas = SHAPES.filter(({ province }) => isSea(province.id));
    const wet = new Set(seas.flatMap(({ arcs }) => arcs.flatMap(({ ends }) => ends)));
    for (const shape of SHAPES) {
      const neighbours = drawn((other) =>
        shared(shape, other).some(({ ends }) => ends.some((end) => wet.has(end))),
      );
      expect(neighbours, shape.province.id).toEqual(sorted(listed('F', shape.province.id)));
    }
  });

  test('has no lines that cross', () => {
    const stretches = ARCS.flatMap(({ points }) => pairs(points));
    const crossing = stretches.filter((a, index) =>
      stretches.some((b, other) => other > index && cross(a, b)),
    );
    expect(crossing).toEqual([]);
  }, 60_000);

  test('has room for a unit in every place, in sight and in its own province', () => {
    for (const { id } of PLACES) {
      const anchor = anchorOf(id);
      const shape = SHAPES.find(({ province }) => province.id === provinceOf(id));
      expect(contains(shape?.ring ?? [], anchor), id).toBe(true);
      expect(Math.min(anchor.x, anchor.y, WIDTH - anchor.x, HEIGHT - anchor.y), id).toBeGreaterThan(
        25,
      );
      for (const other of PLACES.filter((place) => provinceOf(place.id) !== provinceOf(id)))
        expect(distance(anchor, anchorOf(other.id)), `${id} and ${other.id}`).toBeGreaterThan(24);
    }
  });
});
