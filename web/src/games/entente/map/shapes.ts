/** The drawing, worked into what the page paints. */
import { PROVINCES, type Place } from '../atlas';
import * as drawing from './drawing';
import { findFaces, splitAtJunctions, type Face, type Line } from './faces';
import { contains, pathOf, project, roughen, smooth, type Point } from './plane';

export interface Shape extends Face {
  province: Place;
  path: string;
  label: Point;
}

const words = (text: string) => text.trim().split(/\s+/);
const rugged = (line: Point[]) => smooth(roughen(roughen(line, 0.11), 0.13));
const winding = (line: Point[]) => smooth(smooth(roughen(line, 0.1)));
const flowing = (line: Point[]) => smooth(smooth(smooth(line)));

function lines(written: string[], shape: Line['shape']): Line[] {
  return written.map((text) => ({ points: words(text), shape }));
}

const anchors = new Map(
  [...drawing.ANCHORS.matchAll(/(\S+) (\S+)/g)].map(([, id = '', at = '']) => [id, project(at)]),
);

export function anchorOf(place: string): Point {
  const anchor = anchors.get(place);
  if (!anchor) throw new Error(`${place} is not on the map`);
  return anchor;
}

export function middleOf(places: string[]): Point | undefined {
  const mean = (axis: keyof Point) =>
    places.reduce((sum, place) => sum + anchorOf(place)[axis], 0) / places.length;
  return places.length > 0 ? { x: mean('x'), y: mean('y') } : undefined;
}

export const ARCS = splitAtJunctions([
  ...lines([drawing.FRAME], (line) => line),
  ...lines(drawing.COASTS, rugged),
  ...lines(drawing.LAND_BORDERS, winding),
  ...lines(drawing.SEA_BORDERS, flowing),
]);
export const FACES = findFaces(ARCS);

function faceAt(point: Point): Face {
  const face = FACES.find(({ ring }) => contains(ring, point));
  if (!face) throw new Error('a point is off the map');
  return face;
}

export const SHAPES: Shape[] = PROVINCES.map((province) => {
  const anchor = anchorOf(province.id);
  const face = faceAt(anchor);
  const [dx, dy] = drawing.LABEL_OFFSETS[province.id] ?? [0, 23];
  const label = { x: anchor.x + dx, y: anchor.y + dy };
  return { ...face, province, path: pathOf(face.ring) + 'Z', label };
});

function outline(written: string): string {
  const points = words(written).map(project);
  return pathOf(rugged([...points, ...points.slice(0, 1)])) + 'Z';
}

function strokes(shape: Line['shape']): string {
  return ARCS.filter(({ line }) => line.shape === shape)
    .map(({ points }) => pathOf(points))
    .join('');
}

export const SCENERY = {
  coasts: strokes(rugged),
  landBorders: strokes(winding),
  seaBorders: strokes(flowing),
  islands: Object.values(drawing.ISLANDS).map(outline).join(''),
  lakes: Object.values(drawing.LAKES).map(outline).join(''),
  switzerland: pathOf(faceAt(project(drawing.SWITZERLAND)).ring) + 'Z',
};
