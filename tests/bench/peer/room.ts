/**
 * Word chain for two as a Colyseus room, with Parlor's checks and Parlor's view. Messages are JSON
 * carried as bytes, so that both servers send the same text and one load generator checks both.
 */
import { Room, type Client } from '@colyseus/core';

import type { Word, Words } from './words.ts';

export interface Rules {
  words: Words;
  turnLimitMs: number;
  tuned: boolean;
}

interface Player {
  id: number;
  name: string;
  ready: boolean;
  connected: boolean;
  wins: number;
}

interface Seat {
  client: Client;
  player: Player;
  ack: number;
  score: number;
}

interface Command {
  seq?: unknown;
  ready?: unknown;
  turn?: unknown;
  word?: unknown;
}

/** An error code, or nothing if the command was applied. */
type Refusal = string | undefined;

const DAY_MS = 24 * 60 * 60 * 1000;

export function wordChainRoom({ words, turnLimitMs, tuned }: Rules) {
  return class WordChain extends Room {
    override maxClients = 2;
    readonly born = Date.now();
    seats: Seat[] = [];
    version = 0;
    round = 0;
    mover: Seat | undefined;
    last: Word | undefined;
    chain: { word: string; by?: number; points?: number }[] = [];
    used = new Set<Word>();
    deadline = 0;
    timer: NodeJS.Timeout | undefined;
    result: { winner?: number; reason: string } | undefined;

    override async onCreate(options: { quick?: boolean }) {
      // There is no state to patch, and `null` would start a faster timer.
      if (tuned) this.patchRate = DAY_MS;
      if (!options.quick) await this.setPrivate();
      this.accept('ready', (seat, command) => this.ready(seat, command));
      this.accept('start', (seat) => this.start(seat));
      this.accept('play', (seat, command) => this.play(seat, command));
      this.accept('resign', (seat) => this.lose(seat, 'resigned'));
    }

    override onJoin(client: Client, options: { name?: unknown }) {
      const name = String(options.name).replace(/\p{C}/gu, '').trim().slice(0, 20);
      const player = { id: this.seats.length + 1, name, ready: false, connected: true, wins: 0 };
      this.seats.push({ client, player, ack: 0, score: 0 });
      this.show();
    }

    override onLeave(client: Client) {
      const seat = this.seats.find((each) => each.client === client);
      if (seat) this.lose(seat, 'left');
      this.seats = this.seats.filter((each) => each !== seat);
      this.show();
    }

    override onDispose() {
      clearTimeout(this.timer);
    }

    accept(type: string, run: (seat: Seat, command: Command) => Refusal) {
      this.onMessageBytes(type, (client: Client, bytes: Buffer) => {
        const command = JSON.parse(bytes.toString()) as Command;
        const { seq } = command;
        const seat = this.seats.find((each) => each.client === client);
        if (!seat || typeof seq !== 'number') return this.tell(client, { t: 'error' });
        if (seq <= seat.ack) return this.tell(client, { t: 'ack', ack: seat.ack });
        const code = run(seat, command);
        if (code) return this.tell(client, { t: 'error', seq, code });
        seat.ack = seq;
        this.show();
      });
    }

    ready(seat: Seat, { ready }: Command): Refusal {
      if (this.mover) return 'game_in_progress';
      if (seat === this.seats[0]) return 'owner_cannot_ready';
      seat.player.ready = ready === true;
    }

    start(seat: Seat): Refusal {
      if (this.mover) return 'game_in_progress';
      if (seat !== this.seats[0]) return 'not_owner';
      if (!this.seats[1]?.player.ready) return 'guest_not_ready';
      const opening = words.openings[Math.floor(Math.random() * words.openings.length)];
      if (!opening) return 'unavailable';
      for (const each of this.seats) [each.player.ready, each.score] = [false, 0];
      this.result = undefined;
      this.chain = [{ word: opening.text }];
      this.used.clear();
      this.timer = setTimeout(() => {
        if (this.mover) this.lose(this.mover, 'timeout');
        this.show();
      }, turnLimitMs);
      this.pass(opening, this.seats[this.round++ % 2]);
    }

    play(seat: Seat, command: Command): Refusal {
      if (typeof command.word !== 'string') return 'bad_message';
      if (!this.mover) return 'no_game';
      if (seat !== this.mover) return 'not_your_turn';
      if (command.turn !== this.chain.length) return 'stale_turn';
      const word = words.find(command.word);
      if (typeof word === 'string') return word;
      if (word.first !== this.last?.last) return 'wrong_link';
      if (this.used.has(word)) return 'already_used';

      const speed = Math.round((10 * (this.deadline - this.now())) / turnLimitMs);
      const scarcity = Math.max(0, 15 - 3 * Math.floor(Math.log2(words.repliesTo(word.first))));
      const length = 2 * Math.min(this.chain.length, 15) + 5 * (word.syllables - 2);
      const points = 10 + length + speed + scarcity;
      seat.score += points;
      this.chain.push({ word: word.text, by: seat.player.id, points });
      this.pass(word, this.opponent(seat));
    }

    pass(word: Word, mover: Seat | undefined) {
      this.used.add(word);
      this.last = word;
      this.mover = mover;
      this.deadline = this.now() + turnLimitMs;
      this.timer?.refresh();
    }

    lose(seat: Seat, reason: string): Refusal {
      if (!this.mover) return 'no_game';
      const winner = this.opponent(seat)?.player;
      if (winner) winner.wins++;
      this.result = { winner: winner?.id, reason };
      this.mover = undefined;
      clearTimeout(this.timer);
    }

    opponent(seat: Seat): Seat | undefined {
      return this.seats.find((each) => each !== seat);
    }

    now(): number {
      return Date.now() - this.born;
    }

    /** The part that both players share is encoded once. */
    show() {
      const shared = JSON.stringify({
        code: this.roomId,
        game: 'wordchain',
        v: ++this.version,
        now: this.now(),
        phase: this.mover ? 'playing' : 'lobby',
        seats: 2,
        owner: this.seats[0]?.player.id,
        options: { lang: 'vi', seats: 2 },
        players: this.seats.map(({ player }) => player),
        state: this.last && {
          round: this.round,
          turn: this.chain.length,
          player: this.mover?.player.id,
          deadline: this.deadline,
          limit: turnLimitMs,
          link: this.last.text.slice(this.last.text.lastIndexOf(' ') + 1),
          length: this.chain.length,
          recent: this.chain.slice(-4),
          scores: this.seats.map(({ player, score }) => ({ id: player.id, score })),
        },
        result: this.result,
      }).slice(1);
      for (const { client, ack, player } of this.seats)
        client.sendBytes('m', Buffer.from(`{"t":"room","ack":${ack},"you":${player.id},${shared}`));
    }

    tell(client: Client, message: object) {
      client.sendBytes('m', Buffer.from(JSON.stringify(message)));
    }
  };
}
