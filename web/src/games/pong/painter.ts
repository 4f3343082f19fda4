/** Draws scenes, in the field's own pixels, over the table that the page's styles draw. */
import { CONTACT_X, type Point } from './ball';
import type { Scene } from './match';
import { BALL_RADIUS, FIELD_HEIGHT, FIELD_WIDTH, PADDLE_HALF } from './physics';
import { ENDS, type End } from './state';

const PADDLE_WIDTH = 12;
const TRAIL_MS = 130;
const TRAIL_PIECE_MS = 8;
const TRAIL_GAP = 120; // a ball that moved further in one frame was put there, and leaves no trail
const STRIKE_MS = 280;
const OUTWARD = { A: -1, B: 1 };

export class Painter {
  private readonly paint: Record<End | 'ball' | 'outline', string>;
  private readonly calm = matchMedia('(prefers-reduced-motion: reduce)');
  private trail: (Point & { wall: number })[] = [];
  private strike: (Point & { end: End; wall: number }) | undefined;

  constructor(private readonly pen: CanvasRenderingContext2D) {
    const style = getComputedStyle(pen.canvas);
    const token = (name: string) => style.getPropertyValue(name);
    this.paint = {
      A: token('--red'),
      B: token('--blue'),
      ball: token('--gold'),
      outline: token('--on-colour'),
    };
  }

  draw(scene: Scene, transform: DOMMatrix2DInit, wall: number): void {
    const { pen, paint } = this;
    const { ball, struck } = scene;
    pen.setTransform(transform);
    pen.clearRect(0, 0, FIELD_WIDTH, FIELD_HEIGHT);
    pen.lineCap = 'round';
    if (struck && ball && !this.calm.matches)
      this.strike = { x: CONTACT_X[struck], y: ball.y, end: struck, wall };

    if (!this.calm.matches) this.drawTrail(ball, wall);
    this.drawSparks(wall);
    for (const { x, y } of scene.hint) this.piece(paint.ball, 1, () => pen.arc(x, y, 2.5, 0, 7));
    for (const end of ENDS) this.drawPaddle(end, scene.paddles[end], wall);
    if (ball) this.piece(paint.ball, 2, () => pen.arc(ball.x, ball.y, BALL_RADIUS, 0, 7));
  }

  private piece(colour: string, edge: number, trace: () => void): void {
    const { pen } = this;
    pen.beginPath();
    trace();
    pen.lineWidth = 2 * edge;
    pen.strokeStyle = this.paint.outline;
    pen.stroke();
    pen.fillStyle = colour;
    pen.fill();
  }

  /** From 0 at the last strike to 1 when it has faded. */
  private faded(wall: number): number {
    return this.strike ? Math.min(1, (wall - this.strike.wall) / STRIKE_MS) : 1;
  }

  private drawPaddle(end: End, y: number, wall: number): void {
    const recoil = this.strike?.end === end ? 4 * Math.sin(Math.PI * this.faded(wall)) : 0;
    const middle = CONTACT_X[end] + OUTWARD[end] * (BALL_RADIUS + PADDLE_WIDTH / 2 + recoil);
    const left = middle - PADDLE_WIDTH / 2;
    this.piece(this.paint[end], 2, () =>
      this.pen.roundRect(left, y - PADDLE_HALF, PADDLE_WIDTH, 2 * PADDLE_HALF, 5),
    );
  }

  private line(from: Point, to: Point, width: number, colour: string): void {
    const { pen } = this;
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
    pen.lineWidth = width;
    pen.strokeStyle = colour;
    pen.stroke();
  }

  private drawTrail(ball: Point | undefined, wall: number): void {
    const head = this.trail.at(-1);
    if (!ball || (head && Math.hypot(ball.x - head.x, ball.y - head.y) > TRAIL_GAP))
      this.trail = [];
    if (!ball) return;
    this.trail = [...this.trail.filter((point) => wall - point.wall < TRAIL_MS), { ...ball, wall }];
    // In short pieces, so that it tapers evenly whatever the frame rate.
    this.trail.forEach((from, index) => {
      const to = this.trail[index + 1] ?? from;
      for (let time = from.wall; time < to.wall; time += TRAIL_PIECE_MS) {
        const part = (time - from.wall) / (to.wall - from.wall);
        const start = { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
        this.line(start, to, 2 * BALL_RADIUS * (1 - (wall - time) / TRAIL_MS), this.paint.ball);
      }
    });
  }

  private drawSparks(wall: number): void {
    const faded = this.faded(wall);
    if (!this.strike || faded === 1) return;
    const { x, y, end } = this.strike;
    for (const angle of [-1.1, -0.55, 0, 0.55, 1.1]) {
      const at = (distance: number) => ({
        x: x - OUTWARD[end] * Math.cos(angle) * distance,
        y: y + Math.sin(angle) * distance,
      });
      this.line(at(8 + 26 * faded), at(16 + 19 * faded), 3 * (1 - faded), this.paint[end]);
    }
  }
}
