/** Large worlds for the scenes, built once on a cluster of their own. */
import { Cluster } from '../../harness/cluster.ts';
import { eventually, must } from '../../harness/wait.ts';
import { Adventurer, WORLD_ENV } from '../../harness/world.ts';

const ROW = 50;

/** The grid of parlor-world-bench: 250 characters and an item a place, and an NPC in one of ten. */
export function gridFile(count: number): string {
  const id = (n: number) => `p${(n + ROW * count) % count}`;
  const places = Array.from({ length: count }, (_, n) => ({
    id: id(n),
    name: `Place ${n}`,
    description: `${n}`.padStart(250, '0'),
    exits: { north: id(n + ROW), south: id(n - ROW), east: id(n + 1), west: id(n - 1) },
    items: [{ name: 'a stone', description: 'Grey, round and cold.' }],
    npcs: n % 10 ? [] : [{ name: 'a crow', wanders: true, greeting: 'Caw.' }],
  }));
  return JSON.stringify({ format: 'parlor-world', version: 1, name: 'Grid', start: 'p0', places });
}

/** Gives what `parlorctl world` printed. */
export async function worldCommand(cluster: Cluster, ...args: string[]): Promise<string> {
  const { exit, stdout, stderr } = await cluster.run('parlorctl', ['world', ...args]);
  if (exit?.code !== 0) throw new Error(`parlorctl world ${args[0]}: ${stderr}`);
  return stdout;
}

interface Sleeper {
  code: string;
  /** Each of its keys, as DUMP gives it. */
  keys: [string, Buffer][];
}

async function build(count: number, places: number): Promise<Sleeper[]> {
  const cluster = new Cluster();
  try {
    await cluster.start({ env: { ...WORLD_ENV, PARLOR_LEASE_TTL: '10s' } });
    const file = cluster.file('grid.json', gridFile(places));
    const codes: string[] = [];
    while (codes.length < count) {
      const { client } = await Adventurer.arrive(cluster, 'owner', 'new');
      await worldCommand(cluster, 'import', client.code, file);
      await client.command({ t: 'leave' });
      codes.push(client.code);
    }
    await cluster.node().stop();
    const dump = async (key: string): Promise<[string, Buffer]> => [
      key,
      await cluster.redis.client.dumpBuffer(key),
    ];
    return await Promise.all(
      codes.map(async (code) => {
        const keys = await cluster.store.roomKeys(code);
        return { code, keys: await Promise.all(keys.map(dump)) };
      }),
    );
  } finally {
    await cluster.close();
  }
}

const built = new Map<string, Sleeper[]>();

/** Puts worlds that no node has loaded into the cluster's Redis, and gives their codes. */
export async function plantWorlds(
  cluster: Cluster,
  count: number,
  places: number,
): Promise<string[]> {
  const size = `${count} of ${places}`;
  if (!built.has(size)) built.set(size, await build(count, places));
  const worlds = must(built.get(size));
  const { client } = cluster.redis;
  for (const [key, value] of worlds.flatMap(({ keys }) => keys))
    await client.restore(key, 0, value);

  // So much at once would have Redis rewrite its file in the middle of the scene.
  await client.bgrewriteaof().catch(() => 'it has begun by itself');
  await eventually('Redis to rewrite its file', async () =>
    /aof_rewrite_in_progress:0\s+aof_rewrite_scheduled:0/.test(await client.info('persistence')),
  );
  return worlds.map(({ code }) => code);
}
