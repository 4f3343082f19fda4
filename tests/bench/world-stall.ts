/**
 * How long another room on the same node waits while a large, busy world is snapshotted.
 *
 *     PARLOR_BIN=build/bin tests/node_modules/.bin/tsx tests/bench/world-stall.ts WORLD_FILE
 *
 * The file is one that `parlor-world-bench PLACES` printed.
 */
import { resolve } from 'node:path';

import { Cluster } from '../harness/cluster.ts';
import { lasting, must, times } from '../harness/wait.ts';
import { Adventurer, WORLD_ENV } from '../harness/world.ts';

const [PLAYERS, LINE_EVERY_MS, PROBE_EVERY_MS, SECONDS] = [500, 500, 2, 60];

function quantile(values: number[], share: number): string {
  const sorted = [...values].sort((a, b) => a - b);
  return `${must(sorted[Math.floor(share * (sorted.length - 1))], 'a sample').toFixed(1)} ms`;
}

async function populate(cluster: Cluster, file: string): Promise<Adventurer[]> {
  const world = async (...args: string[]) => {
    const { exit, stderr } = await cluster.run('parlorctl', ['world', ...args]);
    if (exit?.code !== 0) throw new Error(stderr);
  };
  await world('import', 'TAVERN', file);
  const owner = await Adventurer.arrive(cluster, 'owner');
  await world('builder', 'TAVERN', 'owner');
  const players: Adventurer[] = [];
  for (let n = 0; n < PLAYERS; n++) {
    const player = await Adventurer.arrive(cluster, `p${n}`);
    await owner.send(`grant p${n}`);
    await player.send(`goto p${10 * Math.floor(n / 5)}`);
    players.push(player);
  }
  return players;
}

async function measure(cluster: Cluster, players: Adventurer[]): Promise<void> {
  const [host, guest] = [await cluster.connect(), await cluster.connect()];
  await host.create('pong', 'Host');
  await guest.join(host.code, 'Guest');
  const until = performance.now() + SECONDS * 1000;

  const walking = times(PLAYERS, async (n) => {
    const player = must(players[n]);
    await lasting((n * LINE_EVERY_MS) / PLAYERS);
    for (let step = 0; performance.now() < until; step++) {
      await Promise.all([player.send(step % 2 ? 'south' : 'north'), lasting(LINE_EVERY_MS)]);
      player.client.messages.length = 0;
    }
  });

  // A snapshot trims the log. The wait that it caused is one of the last few before that is seen.
  const waits: number[] = [];
  const stalls: number[] = [];
  for (let entries = 0; performance.now() < until; await lasting(PROBE_EVERY_MS)) {
    const began = performance.now();
    await guest.command({ t: 'ready', ready: waits.length % 2 === 0 });
    const before = entries;
    entries = await cluster.redis.client.xlen('parlor:{TAVERN}:log');
    waits.push(performance.now() - began);
    if (entries < before) stalls.push(Math.max(...waits.slice(-3)));
  }
  await walking;

  console.log(
    `a command in another room: median ${quantile(waits, 0.5)}, p99 ${quantile(waits, 0.99)}`,
  );
  console.log(
    `across each of ${stalls.length} snapshots: median ${quantile(stalls, 0.5)}, worst ${quantile(stalls, 1)}`,
  );
}

const file = resolve(must(process.argv[2], 'the path of a world file'));
const cluster = new Cluster();
try {
  await cluster.start({ env: WORLD_ENV });
  await measure(cluster, await populate(cluster, file));
} finally {
  await cluster.close();
}
