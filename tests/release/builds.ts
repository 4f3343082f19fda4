/** The builds that must work together: this tree's, and each of releases.txt. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT, WORLD_ENV, eventually, expect, type Cluster, type Shape } from '../harness/index.ts';

export interface Build {
  name: string;
  /** For `cluster.bin`. */
  bin: string | undefined;
  sources: string;
}

export interface Change {
  name: string;
  from: Build;
  to: Build;
}

export const TODAY: Build = { name: 'this tree', bin: undefined, sources: ROOT };

function release(line: string): Build {
  const [name = '', commit = ''] = line.split(/\s+/);
  const sources = join(ROOT, '.cache/releases', commit);
  if (!existsSync(join(sources, 'complete'))) {
    throw new Error(`release ${name} is not built: run ./dev test release`);
  }
  return { name, sources, bin: join(sources, 'build/bin') };
}

export const RELEASES = readFileSync(new URL('releases.txt', import.meta.url), 'utf8')
  .split('\n')
  .filter((line) => /^\d/.test(line))
  .map(release);

function change(from: Build, to: Build): Change {
  return { name: `from ${from.name} to ${to.name}`, from, to };
}

/** The upgrade from each release, and the step back to it. */
export const CHANGES = RELEASES.flatMap((old) => [change(old, TODAY), change(TODAY, old)]);

const ENV = { ...WORLD_ENV, PARLOR_LEASE_TTL: '1s', PARLOR_TURN_LIMIT: '2m' };

/** Starts processes of this build, which is also the build of any that are started later. */
export async function startBuild(cluster: Cluster, build: Build, shape?: Shape): Promise<void> {
  cluster.bin = build.bin;
  await cluster.start({ env: ENV, ...shape });
}

/** Kills every process and starts another build, which so has only what is in Redis. */
export async function replaceBuild(cluster: Cluster, build: Build): Promise<void> {
  await Promise.all([...cluster.nodes, ...cluster.gateways].map((server) => server.kill()));
  await startBuild(cluster, build);
}

/** Puts a snapshot in the room's log: a node that loses its connection to Redis stores one. */
export async function takeSnapshot(cluster: Cluster, code: string): Promise<void> {
  const snapshotId = async () =>
    (await cluster.store.log(code)).findLast(({ field }) => field === 's')?.id;
  const last = await snapshotId();
  await cluster.redis.client.call('CLIENT', 'KILL', 'TYPE', 'normal');
  await eventually('a new snapshot', async () => (await snapshotId()) !== last);
}

/** Expects the same on both sides of a change to this build, but for fields that the later adds. */
export function expectKept(to: Build, before: object, after: object): void {
  const [earlier, later] = to === TODAY ? [before, after] : [after, before];
  expect(later).toMatchObject(earlier);
}
