/**
 * Seats are remembered twice. A tab knows its own, so a refresh keeps it and a second tab can be a
 * second player. The browser lists them all, so that any tab can offer to go back to one.
 */
import type { Seat, View } from '../client';
import { findGame } from '../games/catalog';
import { recall, recallAll, remember } from '../ui/storage';

const MINUTE_MS = 60_000;
const BRIEF_MS = 15 * MINUTE_MS; // well past the usual grace period
const LASTING_MS = 365 * 24 * 60 * MINUTE_MS;
const LISTED_MAX = 50;
/** Each seat has a key of its own: tabs that rewrote one list would undo each other's changes. */
const GROUP = 'listed.';

export interface ListedSeat extends Seat {
  game: string;
  name: string;
  others: string[];
  /** When to stop listing it, by the wall clock. */
  until: number;
}

function isListed(value: unknown): value is ListedSeat {
  const seat = (value ?? {}) as Partial<ListedSeat>;
  const texts = [seat.code, seat.token, seat.game, seat.name];
  return (
    texts.every((text) => typeof text === 'string') &&
    Array.isArray(seat.others) &&
    Number(seat.until) > Date.now()
  );
}

function load(): ListedSeat[] {
  const stored = recallAll(GROUP);
  const kept = [...stored.values()]
    .filter(isListed)
    .sort((a, b) => b.until - a.until)
    .slice(0, LISTED_MAX);
  for (const [key, seat] of stored) if (!kept.includes(seat as ListedSeat)) remember(key, null);
  return kept;
}

let listed = $state.raw(load());
addEventListener('storage', () => (listed = load()));

function store(token: string, seat: ListedSeat | null): void {
  remember(GROUP + token, seat);
  listed = load();
}

export const seats = {
  get listed(): readonly ListedSeat[] {
    return listed;
  },

  tabToken(code: string): string | null {
    const token = recall(`seat.${code}`, 'sessionStorage');
    return typeof token === 'string' ? token : null;
  },

  setTabToken(code: string, token: string | null): void {
    remember(`seat.${code}`, token, 'sessionStorage');
  },

  list(seat: Seat, view: View): void {
    const game = findGame(view.game);
    const lasting = game?.lobbyless ?? (game?.unattended && view.phase === 'playing');
    const people = view.players.filter((player) => !player.bot);
    // Any seat is as good as another in a room with no lobby, so it is listed once.
    for (const { code, token } of listed) {
      if (game?.lobbyless && code === seat.code) store(token, null);
    }
    store(seat.token, {
      ...seat,
      game: view.game,
      name: people.find(({ id }) => id === view.you)?.name ?? '',
      others: people.filter(({ id }) => id !== view.you).map(({ name }) => name),
      until: Date.now() + (lasting ? LASTING_MS : BRIEF_MS),
    });
  },

  unlist(token: string): void {
    store(token, null);
  },
};
