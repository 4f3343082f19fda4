/** The twin of node/games/pong/physics.c: tests/unit/pong/vectors.json holds the two together. */

export const FIELD_WIDTH = 600;
export const FIELD_HEIGHT = 400;
export const BALL_RADIUS = 6;
export const BALL_SPAN = 540;
export const PADDLE_HALF = 36;
export const PADDLE_TOP = PADDLE_HALF;
export const PADDLE_BOTTOM = FIELD_HEIGHT - PADDLE_HALF;
export const PADDLE_SPEED = 800;
export const HIT_RANGE = PADDLE_HALF + BALL_RADIUS;

const RISE_PER_PIXEL = 14;
const SPEED_FIRST = 330;
const SPEED_STEP = 30;
const SPEED_MAX = 900;
const SERVE_RISES = [-110, 150, 80, -170, 130, -70, 190];

/** One crossing of the field: its start, how much y would grow with no walls, and its speed. */
export interface Flight {
  y: number;
  rise: number;
  speed: number;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** Folds a point of the straight line back between the walls. Whole numbers stay whole. */
export function fold(y: number): number {
  const room = FIELD_HEIGHT - 2 * BALL_RADIUS;
  const folded = Math.abs(y - BALL_RADIUS) % (2 * room);
  return BALL_RADIUS + (folded > room ? 2 * room - folded : folded);
}

export function serve(paddleY: number, points: number): Flight {
  return { y: paddleY, rise: SERVE_RISES[points % SERVE_RISES.length] ?? 0, speed: SPEED_FIRST };
}

export function landing(flight: Flight): number {
  return fold(flight.y + flight.rise);
}

export function durationMs(flight: Flight): number {
  return Math.floor((BALL_SPAN * 1000) / flight.speed);
}

export function hits(flight: Flight, paddleY: number): boolean {
  return Math.abs(landing(flight) - paddleY) <= HIT_RANGE;
}

/** The crossing that follows a hit. */
export function rebound(flight: Flight, paddleY: number): Flight {
  const y = landing(flight);
  const speed = Math.min(flight.speed + SPEED_STEP, SPEED_MAX);
  return { y, rise: (y - paddleY) * RISE_PER_PIXEL, speed };
}
