/** Geometry on the page: the projection, and polygons. */

export interface Point {
  x: number;
  y: number;
}

export const WIDTH = 1110;
export const HEIGHT = 975;

/** A conic projection that shrinks the empty north and east, and swells the crowded middle. */
export function project(written: string): Point {
  const [longitude = 0, latitude = 0] = written.split(',').map(Number);
  const east = Math.min(longitude, 31) + Math.max(longitude - 31, 0) * 0.75;
  const north = Math.min(latitude, 59) + Math.max(latitude - 59, 0) * 0.62;
  const angle = ((east - 12) * 0.62 * Math.PI) / 180;
  const x = (110 - north) * Math.sin(angle);
  const y = (110 - north) * Math.cos(angle) - 61;
  const scale = 25.5 * (1 + 0.3 * Math.exp(-(x * x + y * y) / 330));
  return { x: 492 + x * scale, y: 545 + y * scale };
}

export function between(a: Point, b: Point, share = 0.5): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

/** Each item with the one after it. */
export function pairs<Item>(items: Item[]): [Item, Item][] {
  return items.slice(1).map((item, index) => [items[index] as Item, item]);
}

/** Bends each stretch at its middle, by the same amount every time. */
export function roughen(line: Point[], depth: number): Point[] {
  const bent = pairs(line).flatMap(([a, b]) => {
    const length = distance(a, b);
    if (length < 9) return [b];
    const shift = (Math.sin(a.x * 12.99 + b.y * 78.23) * depth * Math.min(length, 45)) / length;
    const middle = between(a, b);
    return [{ x: middle.x + (b.y - a.y) * shift, y: middle.y - (b.x - a.x) * shift }, b];
  });
  return [...line.slice(0, 1), ...bent];
}

/** Cuts the corners, and keeps the ends. */
export function smooth(line: Point[]): Point[] {
  const cut = pairs(line).flatMap(([a, b]) => [between(a, b, 0.25), between(a, b, 0.75)]);
  return [...line.slice(0, 1), ...cut.slice(1, -1), ...line.slice(-1)];
}

/** A ring ends where it starts. Its area is positive if it runs clockwise on the page. */
export function area(ring: Point[]): number {
  return pairs(ring).reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0) / 2;
}

export function contains(ring: Point[], { x, y }: Point): boolean {
  const crossings = pairs(ring).filter(
    ([a, b]) => a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y),
  );
  return crossings.length % 2 === 1;
}

export function pathOf(line: Point[]): string {
  return 'M' + line.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L');
}
