import { randomInt } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

import { KINDS } from './checker.ts';
import { FAULTS, kindsFor } from './faults/deck.ts';
import { mixOfGames } from './games/mix.ts';
import { measurePauses } from './pauses.ts';
import { PAUSE_HEADINGS, describeMachine, pauseCells, printTable } from './report.ts';
import { Storm, type StormPlan } from './storm.ts';

const USAGE = `Usage: ./dev chaos [OPTION...]

Plays games on a private cluster while faults fall, then checks what every player was shown.

  --seconds N     Stop after this long [60, unless --faults is given]
  --faults N      Stop after this many faults
  --short         Each kind of fault once, with few rooms
  --shards        On a Redis Cluster, with its faults in place of one Redis's
  --only A,B      Only these kinds of fault
  --overlap N     Up to this many faults at once; 1 gives each fault's pauses [3]
  --rooms N       Rooms in play at a time [40; with --pauses, 1000]
  --lease-ms N    The nodes' lease [1000; with --pauses, 2000]
  --seed N        Draw the same faults as an earlier run
  --logs FILE     Write every process's log there, merged by time, with the faults
  --pauses        Instead, measure pauses when a full node is killed, stopped, rolled or joined

Faults: ${Object.keys(FAULTS).join(', ')}`;

function refuse(problem: string): never {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

function readOptions() {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
  const options = {
    seconds: text,
    faults: text,
    only: text,
    overlap: text,
    rooms: text,
    'lease-ms': text,
    seed: text,
    logs: text,
    short: flag,
    shards: flag,
    pauses: flag,
    help: flag,
  };
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    refuse(error instanceof Error ? error.message : String(error));
  }
}

const options = readOptions();

function whole(
  name: 'seconds' | 'faults' | 'overlap' | 'rooms' | 'lease-ms' | 'seed',
): number | undefined {
  const text = options[name];
  if (text === undefined) return undefined;
  return /^[1-9]\d*$/.test(text) ? Number(text) : refuse(`--${name} takes a whole number above 0`);
}

function planStorm(): StormPlan {
  const sharded = options.shards ?? false;
  const kinds = options.only?.split(',') ?? kindsFor(sharded);
  for (const kind of kinds) {
    if (!Object.hasOwn(FAULTS, kind)) refuse(`There is no fault "${kind}"`);
    if (!kindsFor(sharded).includes(kind))
      refuse(`The fault "${kind}" ${sharded ? 'does not go with' : 'needs'} --shards`);
  }
  const faults = whole('faults') ?? (options.short ? kinds.length : undefined);
  return {
    kinds,
    sharded,
    overlap: whole('overlap') ?? 3,
    seed: whole('seed') ?? randomInt(1, 1_000_000),
    faults: faults ?? Infinity,
    seconds: whole('seconds') ?? (faults ? Infinity : 60),
    games: mixOfGames(whole('rooms') ?? (options.short ? 12 : 40)),
    leaseMs: whole('lease-ms') ?? 1000,
  };
}

function printResults({ faults, games, endings, excused, violations }: Storm): void {
  const byFault = [...faults].sort(([a], [b]) => a.localeCompare(b));
  console.log();
  printTable([
    ['fault', 'times', ...PAUSE_HEADINGS],
    ...byFault.map(([kind, { count, pauses }]) => [kind, `${count}`, ...pauseCells(pauses)]),
  ]);
  console.log();
  printTable([
    ['game', 'rooms', 'moves seen', 'chat lines seen'],
    ...[...games].map(([name, t]) => [name, `${t.rooms}`, `${t.moves}`, `${t.lines}`]),
  ]);
  console.log(`\n${endings} games' ends were looked for in the results feed`);
  console.log(`${excused.size} rooms were between nodes as Redis lost data, and closed`);
  const injected = byFault.reduce((sum, [, { count }]) => sum + count, 0);
  const counts = KINDS.map((k) => `${violations.filter(({ kind }) => kind === k).length} ${k}`);
  console.log(`\n${injected} faults: ${counts.join(', ')}\n${describeMachine()}`);
  for (const { kind, detail } of violations.slice(0, 20)) console.log(`${kind}: ${detail}`);
}

/** Each line begins with its time. */
function writeLogs(path: string, { arena }: Storm, salvos: string[]): void {
  const events = arena.cluster.processes.flatMap(({ log }) => log.map((e) => JSON.stringify(e)));
  const merged = [...salvos, ...events].sort().join('\n');
  writeFileSync(resolve(process.env.PARLOR_CALLER_DIR ?? '.', path), merged + '\n');
}

async function runStorm(plan: StormPlan): Promise<boolean> {
  console.log(`seed ${plan.seed}, ${plan.games.length} rooms, lease ${plan.leaseMs} ms`);
  const salvos: string[] = [];
  const storm = new Storm(plan, (kinds) => {
    salvos.push(JSON.stringify({ time: new Date(), faults: kinds }));
    console.log(`${process.uptime().toFixed(1).padStart(7)} s  ${kinds.join(' + ')}`);
  });
  try {
    await storm.start();
    await storm.run();
  } catch (error) {
    console.error(storm.arena.cluster.logs(6));
    await storm.auditAll().catch(console.error);
    throw error;
  } finally {
    printResults(storm);
    if (options.logs) writeLogs(options.logs, storm, salvos);
    await storm.close();
  }
  return storm.violations.length === 0;
}

process.env.PARLOR_BIN ??= 'build/bin';
if (options.help) {
  console.log(USAGE);
} else {
  const passed = options.pauses
    ? await measurePauses(whole('rooms') ?? 1000, whole('lease-ms') ?? 2000)
    : await runStorm(planStorm());
  process.exitCode = passed ? 0 : 1;
}
