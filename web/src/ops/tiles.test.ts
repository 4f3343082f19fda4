import { expect, test } from 'vitest';

import type { Process } from './report';
import { EMPTY_BOARD, placeTiles, type Board } from './tiles';

function node(id: string, rooms: number, adoptions = 0, state: Process['state'] = 'up'): Process {
  const metrics = { rooms, 'rooms:pong:playing': rooms, adoptions };
  return { id, state, reported_at_ms: 0, metrics };
}

const keys = (board: Board, id: string) => board.cards.get(id)?.tiles.map((tile) => tile.key);

test("a lost node's tiles move as they are adopted, and the rest stay on its card", () => {
  let board = placeTiles(EMPTY_BOARD, [node('a', 3), node('b', 1)]);
  board = placeTiles(board, [node('a', 3, 0, 'lost'), node('b', 3, 2)]);
  expect(keys(board, 'a')).toEqual([0]);
  expect(keys(board, 'b')).toEqual([3, 2, 1]);
});

test('a new room is not taken for an adopted one', () => {
  let board = placeTiles(EMPTY_BOARD, [node('a', 2), node('b', 0, 7)]);
  board = placeTiles(board, [node('a', 2, 0, 'lost'), node('b', 1, 7)]);
  expect(keys(board, 'a')).toEqual([0, 1]);
  expect(keys(board, 'b')).toEqual([2]);
});

test('a busy node gets a tile for many rooms', () => {
  const board = placeTiles(EMPTY_BOARD, [node('a', 5000), node('b', 1)]);
  expect(board.roomsPerTile).toBe(100);
  expect(keys(board, 'a')).toHaveLength(50);
  expect(keys(board, 'b')).toHaveLength(1);
});
