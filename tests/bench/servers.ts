/** What is measured: each kind of server with everything that it needs, on loopback. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { Cluster } from '../harness/cluster.ts';
import { LOOPBACK, reservePort } from '../harness/port.ts';
import { Process, type Env } from '../harness/process.ts';
import { ROOT } from '../harness/programs.ts';
import { eventually, lasting, must, times } from '../harness/wait.ts';
import { Load, SOCKETS_A_PROCESS, socketsARoom, type Dialect, type Game } from './load.ts';
import { benchProgram } from './tool.ts';

export type Kind = 'parlor' | 'tuned' | 'stock' | 'floor';

export interface Plan {
  /** The most that will be seated. */
  rooms: number;
  game?: Game;
  /** By default, as few as can hold the sockets. */
  gateways?: number;
  nodes?: number;
  /** A Redis Cluster of so many primaries, in place of one Redis. */
  shards?: number;
  /** The one Redis has a replica, whose processor time counts too. */
  replica?: boolean;
  /** More of Parlor's settings. */
  env?: Env;
  /** Parlor keeps its default settings, but for the limits that one address would meet. */
  defaults?: boolean;
  /** Colyseus pings as often as Parlor and the floor do. */
  pings?: boolean;
  /** For the floor. */
  viewBytes?: number;
}

/** The default PARLOR_PING_INTERVAL. */
export const PING_MS = 20_000;
const TICK_US = 10_000;

/** Undoes the harness's own settings. The limits are still checked, but never reached. */
const DEFAULTS: Env = {
  PARLOR_REBALANCE: undefined,
  PARLOR_RATE_LIMITS: undefined,
  PARLOR_MAX_SOCKETS_PER_ADDRESS: '1000000',
  PARLOR_MAX_ROOMS_PER_MINUTE: '1000000',
  PARLOR_MAX_MESSAGES_PER_SECOND: '100000',
};
const ROOMY: Env = { PARLOR_TURN_LIMIT: '1h', PARLOR_MAX_ROOMS: '100000' };

/** Time on a processor, in the kernel too, with that of children such as Redis's rewrites. */
function cpuUs({ pid }: Process): number {
  const read = (path: string) => readFileSync(`/proc/${pid}/${path}`, 'utf8');
  const threads = readdirSync(`/proc/${pid}/task`);
  const ns = threads.reduce((sum, id) => sum + parseInt(read(`task/${id}/schedstat`)), 0);
  const [user, system] = read('stat').replace(/.*\) /s, '').split(' ').slice(13, 15);
  return ns / 1000 + (Number(user) + Number(system)) * TICK_US;
}

export class Servers {
  private readonly emptyKiB: number;

  constructor(
    readonly kind: Kind,
    readonly cluster: Cluster,
    readonly processes: Process[],
    readonly load: Load,
  ) {
    this.emptyKiB = this.residentKiB;
  }

  private get residentKiB(): number {
    return this.processes.reduce((sum, each) => sum + each.residentKiB, 0);
  }

  /** Since they started. */
  get grownKiB(): number {
    return this.residentKiB - this.emptyKiB;
  }

  /** Waits for work that trails a load, so that it is not done in another server's turn. */
  async settled(): Promise<void> {
    await lasting(50);
    if (this.kind !== 'parlor') return;
    await eventually("Redis's rewrite to end", async () =>
      (await this.cluster.redis.client.info('persistence')).includes('aof_rewrite_in_progress:0'),
    );
  }

  /** The processor time that the servers spend during `work`: in all, and by program. */
  async spending<T>(work: () => Promise<T>) {
    const before = this.processes.map(cpuUs);
    const outcome = await work();
    const byProgram = new Map<string, number>();
    this.processes.forEach((each, index) => {
      const spent = cpuUs(each) - must(before[index]);
      byProgram.set(each.name, (byProgram.get(each.name) ?? 0) + spent);
    });
    return { outcome, byProgram, cpuUs: [...byProgram.values()].reduce((a, b) => a + b) };
  }
}

interface Started {
  dialect: Dialect;
  addresses: string[];
  processes: Process[];
}

/** Redis's settings as they ship, less those that say where it lives. */
function shippedRedisConfig(): string[] {
  const lines = readFileSync(join(ROOT, 'docker/redis.conf'), 'utf8').split('\n');
  return lines.filter((line) => !/^(bind|port|dir|protected-mode) /.test(line));
}

/** The example's rules, with more seats if it has too few. */
export async function deployDice(cluster: Cluster, players: number): Promise<void> {
  const rules = readFileSync(join(ROOT, 'examples/liarsdice/game.lua'), 'utf8');
  const seats = (_: string, most: string) => `min = 2, max = ${Math.max(Number(most), players)}`;
  const folder = join(cluster.folder, 'liarsdice');
  mkdirSync(folder);
  writeFileSync(join(folder, 'game.lua'), rules.replace(/min = 2, max = (\d+)/, seats));
  await cluster.deploy(folder);
}

async function startParlor(cluster: Cluster, plan: Plan): Promise<Started> {
  const { rooms, nodes = 2, shards, env, defaults, game } = plan;
  const config = ['appendfsync everysec', ...shippedRedisConfig()];
  const servers = shards
    ? (await cluster.addShards({ count: shards, config })).primaries
    : [await cluster.addRedis({ config })];
  if (plan.replica) servers.push(await cluster.addReplica());
  await cluster.start({
    nodes,
    gateways: plan.gateways ?? Math.ceil((socketsARoom(game) * rooms) / SOCKETS_A_PROCESS),
    env: {
      PARLOR_WORDS_VI: undefined,
      PARLOR_WORDS_EN: undefined,
      ...(defaults ? DEFAULTS : ROOMY),
      ...env,
    },
  });
  if (game?.name === 'liarsdice') await deployDice(cluster, socketsARoom(game));
  return {
    dialect: 'parlor',
    addresses: cluster.gateways.map(({ address }) => address),
    processes: [...cluster.gateways, ...cluster.nodes, ...servers.map((server) => server.process)],
  };
}

async function startFloor(cluster: Cluster): Promise<Started> {
  const floor = new Process(benchProgram('parlor-floor'), [], cluster.env);
  cluster.processes.push(floor);
  const { address } = await floor.logged('listening');
  return { dialect: 'floor', addresses: [must(address)], processes: [floor] };
}

/** Two processes, as Parlor has two nodes. Its Redis only lists rooms, so nothing is persisted. */
async function startColyseus(cluster: Cluster, mode: Kind, plan: Plan): Promise<Started> {
  const redis = await cluster.addRedis({ config: ['appendonly no'] });
  const words = execFileSync(benchProgram('parlor-load'), ['words'], { maxBuffer: 1 << 26 });
  const list = cluster.file('words.txt', words);
  const ports = await times(2, reservePort);
  const processes = ports.map((port) => {
    const main = join(ROOT, 'tests/bench/peer/main.ts');
    const args = ['--experimental-strip-types', main, mode, String(port), redis.url, list];
    if (plan.pings) args.push(String(PING_MS));
    return new Process(must(process.env.PARLOR_BENCH_NODE), args, { NODE_ENV: 'production' });
  });
  cluster.processes.push(...processes);
  await Promise.all(processes.map((each) => each.printed(/^listening/)));
  return {
    dialect: 'colyseus',
    addresses: ports.map((port) => `${LOOPBACK}:${port}`),
    processes: [...processes, redis.process],
  };
}

/** Starts fresh servers and a load for them, and ends both whatever happens. */
export async function using<T>(
  kind: Kind,
  plan: Plan,
  work: (servers: Servers) => Promise<T>,
): Promise<T> {
  const cluster = new Cluster();
  let load: Load | undefined;
  try {
    const { dialect, addresses, processes } = await (kind === 'parlor'
      ? startParlor(cluster, plan)
      : kind === 'floor'
        ? startFloor(cluster)
        : startColyseus(cluster, kind, plan));
    load = new Load(dialect, addresses, plan.rooms, plan.game);
    await load.askForViewsOf(plan.viewBytes ?? 0);
    return await work(new Servers(kind, cluster, processes, load));
  } catch (error) {
    console.error(cluster.logs());
    throw error;
  } finally {
    await load?.close();
    await Promise.all(cluster.processes.map((each) => each.kill()));
    await cluster.close();
  }
}
