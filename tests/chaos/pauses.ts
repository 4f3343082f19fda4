/** How long games stand still when the one node that holds them all goes away. */
import { Cluster } from '../harness/cluster.ts';
import type { Node } from '../harness/programs.ts';
import { eventually, lasting, must, times } from '../harness/wait.ts';
import type { Game } from './games/game.ts';
import { wordChain } from './games/wordchain.ts';
import { PAUSE_HEADINGS, describeMachine, pauseCells, percentile, printTable } from './report.ts';
import { Table } from './table.ts';

const THINK_MS = 1000;
const WARM_UP_MS = 10_000;
const CALM_MS = 2000;
const REPEATS = 3;

class Trial {
  readonly cluster = new Cluster();
  readonly tables: Table[] = [];
  /** From each `recovering` to the view that ended it. */
  readonly waits: number[] = [];
  private blow = { at: 0, pauses: [] as number[] };

  constructor(readonly leaseMs: number) {}

  async start(rooms: number): Promise<void> {
    await this.cluster.start({ gateways: 2, env: { PARLOR_LEASE_TTL: `${this.leaseMs}ms` } });
    const onRecovered = (waitedMs: number) => {
      this.blow.pauses.push(performance.now() - this.blow.at);
      this.waits.push(waitedMs);
    };
    // Recording moves would only slow the players down.
    const game: Game = { ...wordChain(THINK_MS), position: () => 0, shown: () => [] };
    const open = () => Table.open(this.cluster, game, { chatMs: undefined, onRecovered });
    while (this.tables.length < rooms) {
      this.tables.push(...(await times(Math.min(50, rooms - this.tables.length), open)));
    }
    await lasting(WARM_UP_MS);
  }

  /** Ends a node, and gives the time from the signal to each of its players' next fresh view. */
  async end(node: Node, how: 'kill' | 'stop'): Promise<number[]> {
    const { rooms } = must(await this.cluster.store.nodeLease(node.id));
    const pauses: number[] = [];
    this.blow = { at: performance.now(), pauses };
    await node[how]();
    await eventually(`${rooms} games to go on`, () => pauses.length >= 2 * rooms);
    return pauses;
  }

  /** Ends the only node, which has every room, with one other ready to take them. */
  async replace(how: 'kill' | 'stop'): Promise<number[]> {
    await this.cluster.addNode();
    await lasting(CALM_MS);
    await this.counted();
    return this.end(this.cluster.node(0), how);
  }

  /** Replaces two nodes in turn, each as soon as its successor has a lease. */
  async roll(): Promise<number[]> {
    await this.cluster.addNode();
    await lasting(CALM_MS);
    const pauses: number[] = [];
    for (const node of this.cluster.nodes) {
      await this.cluster.addNode();
      await this.counted();
      pauses.push(...(await this.end(node, 'stop')));
    }
    await this.counted();
    await this.end(this.cluster.node(0), 'stop'); // back to one node
    return pauses;
  }

  /** Waits until the nodes' leases account for every room. */
  private async counted(): Promise<void> {
    const { cluster } = this;
    await eventually('leases to count every room', async () => {
      const leases = await Promise.all(cluster.nodes.map(({ id }) => cluster.store.nodeLease(id)));
      return leases.reduce((sum, lease) => sum + (lease?.rooms ?? 0), 0) === this.tables.length;
    });
  }
}

/** Prints the figures. False if a target was missed, or a player was wronged. */
export async function measurePauses(rooms: number, leaseMs: number): Promise<boolean> {
  const trial = new Trial(leaseMs);
  const cases = [
    { name: 'kill -9', targetMs: leaseMs + 500, run: () => trial.replace('kill') },
    { name: 'SIGTERM', targetMs: 250, run: () => trial.replace('stop') },
    { name: 'rolling restart', targetMs: 250, run: () => trial.roll() },
  ];
  console.log(`${rooms} games on one node, lease ${leaseMs} ms, each fault ${REPEATS} times`);
  const rows = [['fault', ...PAUSE_HEADINGS, 'p99 target', '', 'p99 ms since the signal']];
  let good = true;
  try {
    await trial.start(rooms);
    for (const { name, targetMs, run } of cases) {
      const sinceSignal: number[] = [];
      for (let repeat = 0; repeat < REPEATS; repeat++) sinceSignal.push(...(await run()));
      // A killed node's rooms all stop at once. A draining node's play on until their turn to move.
      const waits = trial.waits.splice(0);
      const pauses = name === 'kill -9' ? sinceSignal : waits;
      const whole = percentile(sinceSignal, 0.99).toFixed(0);
      const met = percentile(pauses, 0.99) <= targetMs;
      rows.push([name, ...pauseCells(pauses), `${targetMs}`, met ? 'met' : 'MISSED', whole]);
      good &&= met;
    }
  } finally {
    for (const table of trial.tables) table.stop();
    await trial.cluster.close();
  }

  printTable(rows);
  console.log(describeMachine());
  const wrongs = trial.tables.flatMap(({ players }) => players.flatMap((p) => p.history.wrongs));
  for (const wrong of wrongs.slice(0, 20)) console.log(`wronged: ${wrong}`);
  return good && wrongs.length === 0;
}
