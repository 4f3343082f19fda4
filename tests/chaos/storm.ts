import { Api } from '../harness/api.ts';
import { eventually, lasting, must, times } from '../harness/wait.ts';
import { Arena } from './arena.ts';
import { Auditor } from './auditor.ts';
import { allWereToldOfClosing, wasBetweenNodes } from './between-nodes.ts';
import { check, type Violation } from './checker.ts';
import { Deck, FAULTS } from './faults/deck.ts';
import { checkFeed } from './feed-checker.ts';
import { faulty } from './games/faulty.ts';
import { deploy, type Game } from './games/game.ts';
import { Random } from './random.ts';
import { Table } from './table.ts';

/** Comes before every fifth salvo, so that Pong gets past its countdown and is hit in a rally. */
const LULL_MS = 4000;

export interface StormPlan {
  seed: number;
  /** It ends at whichever limit comes first. */
  faults: number;
  seconds: number;
  kinds: string[];
  /** The most faults in one salvo. */
  overlap: number;
  /** One room for each. */
  games: Game[];
  leaseMs: number;
  /** On a Redis Cluster. */
  sharded?: boolean;
}

/** Games played while faults fall in salvos, each once play has resumed from the last. */
export class Storm {
  readonly arena: Arena;
  /** Pauses are kept only for a fault that fell alone. */
  readonly faults = new Map<string, { count: number; pauses: number[] }>();
  readonly games = new Map<string, { rooms: number; moves: number; lines: number }>();
  readonly violations: Violation[] = [];
  tables: Table[] = [];
  /** Games whose end a player saw, and that were looked for in the feed. */
  endings = 0;
  /** Rooms that closed because Redis lost its data while they were between nodes. */
  readonly excused = new Set<Table>();

  private readonly auditor = new Auditor();
  private readonly random: Random;
  private readonly brokenRooms = new Set<string>();
  private lastSalvo: string[] = [];
  private blow: { at: number; pauses: number[] } | undefined;

  constructor(
    private readonly plan: StormPlan,
    private readonly onSalvo: (kinds: string[]) => void = () => undefined,
  ) {
    this.arena = new Arena(plan.leaseMs, plan.sharded);
    this.random = new Random(plan.seed);
  }

  async start(): Promise<void> {
    const { plan } = this;
    await Promise.all([this.arena.start(), this.auditor.start()]);
    await Promise.all([this.arena, this.auditor].map(({ cluster }) => deploy(cluster, plan.games)));
    this.tables = await times(plan.games.length, (index) => this.open(must(plan.games[index])));
  }

  async run(): Promise<void> {
    const { plan, random } = this;
    const end = performance.now() + plan.seconds * 1000;
    const deck = new Deck(plan.kinds, random);
    for (let salvo = 0, left = plan.faults; left > 0 && performance.now() < end; salvo++) {
      await lasting(random.between(100, 600) + (salvo % 5 === 0 ? LULL_MS : 0));
      const kinds = deck.deal(Math.min(plan.overlap, left));
      left -= kinds.length;
      await this.inject(kinds);
      await this.replaceFinishedTables();
    }
    await this.auditAll();
  }

  async auditAll(): Promise<void> {
    for (const table of this.tables) table.stop();
    for (const table of this.tables.splice(0)) await this.audit(table);
    for (const { room = '', why } of this.arena.cluster.processes.flatMap((each) =>
      each.events('room_set_aside'),
    )) {
      if (!this.brokenRooms.has(room)) this.wrong(`${room} was set aside: ${why}`);
    }
  }

  async close(): Promise<void> {
    for (const table of this.tables) table.stop();
    await Promise.all([this.arena.cluster.close(), this.auditor.cluster.close()]);
  }

  private wrong(detail: string): void {
    this.violations.push({ kind: 'wronged', detail });
  }

  private open(game: Game): Promise<Table> {
    const onRecovered = () => this.blow?.pauses.push(performance.now() - this.blow.at);
    return Table.open(this.arena.cluster, game, { chatMs: 300, onRecovered });
  }

  /** Opens a fault's own room. A broken one is not audited, since it is meant to be lost. */
  private async openFor(game: Game): Promise<Table> {
    const habits = { chatMs: undefined, onRecovered: () => undefined };
    const table = await Table.open(this.arena.cluster, game, habits);
    if (game === faulty) this.brokenRooms.add(table.seat.code);
    else this.tables.push(table);
    return table;
  }

  /** The first fault begins at once, and each other within a lease of it. */
  private async inject(kinds: string[]): Promise<void> {
    const { arena, random } = this;
    const tables = [...this.tables];
    const faults = kinds.map((kind) => must(FAULTS[kind]));
    const rooms = await Promise.all(faults.map(async ({ room }) => room && this.openFor(room)));
    this.onSalvo(kinds);
    this.lastSalvo = kinds;
    const losesData = faults.some(({ loses }) => loses === 'data');
    const lossBegan = losesData ? new Date().toISOString() : undefined;

    const fall = async (kind: string, index: number) => {
      const tally = this.faults.get(kind) ?? { count: 0, pauses: [] };
      this.faults.set(kind, tally);
      tally.count++;
      const pauses = kinds.length === 1 ? tally.pauses : [];
      const strike = () => (this.blow = { at: performance.now(), pauses });
      const wrong = (detail: string) => this.wrong(`${kind}: ${detail}`);
      const scene = { arena, random: random.fork(), tables, strike, wrong };
      if (index > 0) await lasting(random.between(0, arena.leaseMs));
      await must(faults[index]).run(scene, rooms[index]);
      await arena.keepPlayable();
    };
    // Every fault is undone before a failure is passed on, so that the audit can still read Redis.
    const outcomes = await Promise.allSettled(kinds.map(fall));
    for (const room of rooms) if (room?.game === faulty) room.stop();
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;

    await this.everyoneAnswered(lossBegan);
    this.blow = undefined;
    await arena.mend();
    for (const table of this.tables.splice(tables.length)) await this.retire(table);
  }

  /** A command that is answered was stored, so after this Redis holds every room again. */
  private async everyoneAnswered(lossBegan: string | undefined): Promise<void> {
    const probes = this.tables.map((table) => ({ table, answered: table.probe() }));
    await eventually('every room to answer', () => {
      for (const { table } of probes) if (lossBegan) this.excuseIfBetweenNodes(table, lossBegan);
      const silent = probes.filter(
        ({ table, answered }) => !answered() && !this.excused.has(table),
      );
      if (silent.length === 0) return true;
      throw new Error(`silent: ${silent.map(({ table }) => table.seat.code).join(' ')}`);
    });
  }

  private excuseIfBetweenNodes(table: Table, since: string): void {
    if (!allWereToldOfClosing(table.players.map(({ history }) => history))) return;
    const lines = this.arena.cluster.processes.flatMap(({ log }) =>
      log.filter(({ room }) => room === table.seat.code),
    );
    if (wasBetweenNodes(lines, since)) this.excused.add(table);
  }

  private async retire(table: Table): Promise<void> {
    table.stop();
    if (this.excused.has(table)) return;
    await this.audit(table);
    await Promise.all(table.players.map((player) => player.leave()));
  }

  private async replaceFinishedTables(): Promise<void> {
    const replace = async (table: Table) => {
      await this.retire(table);
      this.tables[this.tables.indexOf(table)] = await this.open(table.game);
    };
    const over = this.tables.filter((table) => table.finished || this.excused.has(table));
    await Promise.all(over.map(replace));
  }

  private async auditFeed({ players, seat }: Table): Promise<Violation[]> {
    const views = players.map(({ view }) => view);
    const results = await eventually('the feed', async () => {
      await this.arena.keepPlayable();
      const isOnItsWay = await this.arena.cluster.store.hasSpooled(seat.code);
      const all = await new Api(must(this.arena.gateways[0])).results();
      const own = all.filter(({ code }) => code === seat.code);
      return (own.length > 0 || !isOnItsWay) && own;
    });
    this.endings += Number(views.some(({ result }) => result));
    const violations = checkFeed(views, results);
    // That the feed can be evicted is a stated limit.
    const evicted = this.lastSalvo.includes('redis-evicts');
    return violations.filter(({ kind }) => !(evicted && kind === 'lost'));
  }

  private async audit(table: Table): Promise<void> {
    const { game, seat, players } = table;
    const stored = await this.auditor.read(table, await this.arena.cluster.store.read(seat.code));
    const verdict = check(
      players.map(({ history }) => history),
      stored,
    );
    const tally = this.games.get(game.name) ?? { rooms: 0, moves: 0, lines: 0 };
    this.games.set(game.name, tally);
    tally.rooms++;
    tally.moves += verdict.moves;
    tally.lines += verdict.lines;
    for (const { kind, detail } of [...verdict.violations, ...(await this.auditFeed(table))]) {
      this.violations.push({ kind, detail: `${game.name} ${seat.code}: ${detail}` });
    }
  }
}
