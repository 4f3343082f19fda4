/** The rules of examples/liarsdice/game.lua. */
import { GameRoom, type Command, type Founding, type Refusal, type Seat } from './room.ts';

interface Bid {
  by: number;
  count: number;
  face: number;
}

type ByPlayer<T> = Record<number, T>;

function within(n: unknown, most: number): n is number {
  return typeof n === 'number' && Number.isInteger(n) && n >= 1 && n <= most;
}

export class LiarsDice extends GameRoom {
  readonly options = { dice: 5 };
  dice: ByPlayer<number> | undefined;
  cups: ByPlayer<number[]> = {};
  queue: Seat[] = [];
  total = 0;
  bid: Bid | undefined;
  shown: { cups: ByPlayer<number[]>; bid: Bid; found: number; loser: number } | undefined;

  override async onCreate(founding: Founding) {
    await super.onCreate(founding);
    this.accept('bid', (seat, command) => this.raise(seat, command));
    this.accept('call', (seat) => this.call(seat));
  }

  begin() {
    this.shown = undefined;
    this.roll((this.dice = {}));
  }

  left(seat: Seat) {
    if (!this.dice) return;
    Reflect.deleteProperty(this.dice, seat.player.id);
    this.roll(this.dice);
  }

  roll(dice: ByPlayer<number>) {
    [this.cups, this.queue, this.total, this.bid] = [{}, [], 0, undefined];
    for (const seat of this.seats) {
      const { id } = seat.player;
      const count = (dice[id] ??= this.options.dice);
      const cup: number[] = (this.cups[id] = []);
      while (cup.length < count) cup.push(1 + Math.floor(6 * Math.random()));
      this.total += count;
      if (count > 0) this.queue[id === this.shown?.loser ? 'unshift' : 'push'](seat);
    }
    if (this.queue.length === 1) this.finish(this.queue[0]);
  }

  raise(seat: Seat, { count, face }: Command): Refusal {
    const last = this.bid;
    if (!this.playing) return 'no_game';
    if (seat !== this.queue[0]) return 'not_your_turn';
    if (!within(count, this.total) || !within(face, 6)) return 'bad_bid';
    if (last && count * 6 + face <= last.count * 6 + last.face) return 'too_low';
    this.bid = { by: seat.player.id, count, face };
    this.queue.shift();
    this.queue.push(seat);
  }

  call(seat: Seat): Refusal {
    const { bid, cups, dice } = this;
    if (!this.playing || !dice) return 'no_game';
    if (seat !== this.queue[0]) return 'not_your_turn';
    if (!bid) return 'no_bid';
    let found = 0;
    for (const cup of Object.values(cups)) for (const die of cup) if (die === bid.face) found++;
    const loser = found < bid.count ? bid.by : seat.player.id;
    dice[loser] = (dice[loser] ?? 0) - 1;
    this.shown = { cups, bid, found, loser };
    this.roll(dice);
  }

  publicState() {
    const { bid, dice, shown } = this;
    return dice && { turn: this.queue[0]?.player.id, bid, dice, shown };
  }

  override secrets({ player }: Seat): string {
    return `"cup":[${this.cups[player.id]?.join() ?? ''}],`;
  }
}
