import { FIELD_HEIGHT, FIELD_WIDTH } from './physics';
import type { End } from './state';

/** How the field lies on the screen: on its side, or upright with one end nearest the thumb. */
export type Layout = { upright: false } | { upright: true; near: End };

/** The canvas transform from the field's pixels to a canvas `width` pixels wide. */
export function transform(layout: Layout, width: number): DOMMatrix2DInit {
  if (!layout.upright) return { a: width / FIELD_WIDTH, d: width / FIELD_WIDTH };
  const scale = width / FIELD_HEIGHT;
  return layout.near === 'B'
    ? { a: 0, b: scale, c: scale, d: 0 }
    : { a: 0, b: -scale, c: scale, d: 0, f: FIELD_WIDTH * scale };
}

/** The paddle position that a pointer asks for. */
export function pointedAt(layout: Layout, box: DOMRect, pointer: PointerEvent): number {
  const part = layout.upright
    ? (pointer.clientX - box.left) / box.width
    : (pointer.clientY - box.top) / box.height;
  return part * FIELD_HEIGHT;
}
