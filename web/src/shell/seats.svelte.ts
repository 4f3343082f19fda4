/** The remembered seats, as state that markup follows. */
import type { Seat, View } from '../client';
import {
  type ListedSeat,
  listSeat,
  listedSeats,
  setTabToken,
  tabToken,
  unlistSeat,
} from '../common/seats';
import { findGame } from '../games/catalog';

let listed = $state.raw(listedSeats());
addEventListener('storage', () => (listed = listedSeats()));

export const seats = {
  get listed(): readonly ListedSeat[] {
    return listed;
  },

  tabToken,
  setTabToken,

  list(seat: Seat, view: View): void {
    const game = findGame(view.game);
    const lasting = game?.lobbyless ?? (game?.unattended && view.phase === 'playing');
    // Any seat is as good as another in a room with no lobby, so it is listed once.
    for (const { code, token } of listed) {
      if (game?.lobbyless && code === seat.code) unlistSeat(token);
    }
    listSeat(seat, view, Boolean(lasting));
    listed = listedSeats();
  },

  unlist(token: string): void {
    unlistSeat(token);
    listed = listedSeats();
  },
};
