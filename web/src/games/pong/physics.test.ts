import { expect, test } from 'vitest';
import vectors from '../../../../tests/unit/pong/vectors.json';
import * as physics from './physics';

test('the limits are the server’s', () => {
  expect({
    width: physics.FIELD_WIDTH,
    height: physics.FIELD_HEIGHT,
    ball_span: physics.BALL_SPAN,
    paddle_top: physics.PADDLE_TOP,
    paddle_bottom: physics.PADDLE_BOTTOM,
    paddle_speed: physics.PADDLE_SPEED,
  }).toEqual(vectors.limits);
});

test.each(vectors.serves)('serve $points', ({ paddle_y, points, flight }) => {
  expect(physics.serve(paddle_y, points)).toEqual(flight);
});

test.each(vectors.crossings)('from $y by $rise, met at $paddle_y', (row) => {
  expect(physics.landing(row)).toBe(row.lands);
  expect(physics.durationMs(row)).toBe(row.ms);
  const back = physics.hits(row, row.paddle_y) ? physics.rebound(row, row.paddle_y) : undefined;
  expect(back).toEqual(row.back);
});
