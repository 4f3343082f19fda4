/**
 * Rooms as tiles on the nodes' cards. Metrics count rooms and do not name them, so a tile is any
 * room of its game. A lost node keeps its tiles until another node reports adoptions and has more
 * rooms of that game; then the tiles change cards, and keep their keys so that they can be seen to.
 */
import { seriesOf, type Process } from './report';

const TILES_MAX = 100; // on one card

export interface Tile {
  key: number;
  game: string;
  adopted: boolean;
}

export interface Board {
  roomsPerTile: number;
  cards: Map<string, { tiles: Tile[]; adoptions: number }>;
  nextKey: number;
}

export const EMPTY_BOARD: Board = { roomsPerTile: 1, cards: new Map(), nextKey: 0 };

function scaleFor(nodes: Process[]): number {
  const most = Math.max(0, ...nodes.map((node) => node.metrics.rooms ?? 0));
  let roomsPerTile = 1;
  while (most > roomsPerTile * TILES_MAX) roomsPerTile *= 10;
  return roomsPerTile;
}

export function placeTiles(previous: Board, nodes: Process[]): Board {
  const roomsPerTile = scaleFor(nodes);
  const before = roomsPerTile === previous.roomsPerTile ? previous.cards : EMPTY_BOARD.cards;
  const board: Board = { roomsPerTile, cards: new Map(), nextKey: previous.nextKey };

  const lost = nodes.filter((node) => node.state === 'lost');
  const stranded = lost.map(({ id }) => {
    const tiles = [...(before.get(id)?.tiles ?? [])];
    board.cards.set(id, { tiles, adoptions: 0 });
    return tiles;
  });
  const adopt = (game: string): Tile | undefined => {
    for (const tiles of stranded) {
      const index = tiles.findLastIndex((tile) => tile.game === game);
      const [tile] = index < 0 ? [] : tiles.splice(index, 1);
      if (tile) return { ...tile, adopted: true };
    }
  };

  for (const node of nodes.filter((node) => !lost.includes(node))) {
    const card = before.get(node.id);
    const adoptions = node.metrics.adoptions ?? 0;
    let arrivals = Math.ceil((adoptions - (card?.adoptions ?? adoptions)) / roomsPerTile);
    const games = seriesOf(node.metrics, 'rooms').sort(([a], [b]) => a.localeCompare(b));
    const tiles = games.flatMap(([game, rooms]) => {
      const wanted = Math.ceil(rooms / roomsPerTile);
      const kept = (card?.tiles ?? []).filter((tile) => tile.game === game).slice(0, wanted);
      while (kept.length < wanted) {
        const adopted = arrivals > 0 ? adopt(game) : undefined;
        if (adopted) arrivals--;
        kept.push(adopted ?? { key: board.nextKey++, game, adopted: false });
      }
      return kept;
    });
    board.cards.set(node.id, { tiles, adoptions });
  }
  return board;
}
