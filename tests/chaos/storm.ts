import { eventually, lasting, must, times } from '../harness/wait.ts';
import { Arena } from './arena.ts';
import { Auditor } from './auditor.ts';
import { check, type Violation } from './checker.ts';
import { FAULTS } from './faults.ts';
import type { Game } from './games/game.ts';
import { Random } from './random.ts';
import { Table } from './table.ts';

/** Comes before every fifth fault, so that Pong gets past its countdown and is hit in a rally. */
const LULL_MS = 4000;

export interface StormPlan {
  seed: number;
  /** It ends at whichever limit comes first. */
  faults: number;
  seconds: number;
  kinds: string[];
  /** One room for each. */
  games: Game[];
  leaseMs: number;
}

/** Games played while faults fall one after another, each once play has resumed from the last. */
export class Storm {
  readonly arena: Arena;
  readonly faults = new Map<string, { count: number; pauses: number[] }>();
  readonly games = new Map<string, { rooms: number; moves: number; lines: number }>();
  readonly violations: Violation[] = [];
  tables: Table[] = [];

  private readonly auditor = new Auditor();
  private readonly random: Random;
  private blow: { at: number; pauses: number[] } | undefined;

  constructor(
    private readonly plan: StormPlan,
    private readonly onFault: (kind: string) => void = () => undefined,
  ) {
    this.arena = new Arena(plan.leaseMs);
    this.random = new Random(plan.seed);
  }

  async start(): Promise<void> {
    const { plan } = this;
    await Promise.all([this.arena.start(), this.auditor.start()]);
    this.tables = await times(plan.games.length, (index) => this.open(must(plan.games[index])));
  }

  async run(): Promise<void> {
    const { plan, random } = this;
    const end = performance.now() + plan.seconds * 1000;
    let deck: string[] = [];
    for (let count = 0; count < plan.faults && performance.now() < end; count++) {
      if (deck.length === 0) deck = random.shuffled(plan.kinds);
      await lasting(random.between(100, 600) + (count % 5 === 0 ? LULL_MS : 0));
      await this.inject(must(deck.pop()));
      await this.replaceFinishedTables();
    }
    await this.auditAll();
  }

  async auditAll(): Promise<void> {
    for (const table of this.tables) table.stop();
    for (const table of this.tables.splice(0)) await this.audit(table);
  }

  async close(): Promise<void> {
    for (const table of this.tables) table.stop();
    await Promise.all([this.arena.cluster.close(), this.auditor.cluster.close()]);
  }

  private open(game: Game): Promise<Table> {
    const onRecovered = () => this.blow?.pauses.push(performance.now() - this.blow.at);
    return Table.open(this.arena.cluster, game, { chatMs: 300, onRecovered });
  }

  private async inject(kind: string): Promise<void> {
    const tally = this.faults.get(kind) ?? { count: 0, pauses: [] };
    this.faults.set(kind, tally);
    tally.count++;
    this.onFault(kind);

    const strike = () => (this.blow = { at: performance.now(), pauses: tally.pauses });
    const players = this.tables.flatMap((table) => table.players);
    await must(FAULTS[kind])({ arena: this.arena, random: this.random, players, strike });
    await this.everyoneAnswered();
    this.blow = undefined;
    await this.arena.replenish();
  }

  /** A command that is answered was stored, so after this Redis holds every room again. */
  private async everyoneAnswered(): Promise<void> {
    const probes = this.tables.map((table) => ({ table, answered: table.probe() }));
    await eventually('every room to answer', () => {
      const silent = probes.filter(({ answered }) => !answered());
      if (silent.length === 0) return true;
      throw new Error(`silent: ${silent.map(({ table }) => table.seat.code).join(' ')}`);
    });
  }

  private async replaceFinishedTables(): Promise<void> {
    const replace = async (table: Table) => {
      table.stop();
      await this.audit(table);
      await Promise.all(table.players.map((player) => player.leave()));
      this.tables[this.tables.indexOf(table)] = await this.open(table.game);
    };
    await Promise.all(this.tables.filter((table) => table.finished).map(replace));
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
    for (const { kind, detail } of verdict.violations) {
      this.violations.push({ kind, detail: `${game.name} ${seat.code}: ${detail}` });
    }
  }
}
