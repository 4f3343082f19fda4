/** What ordinary rooms feel while one room on their node and gateway is as busy as it may be. */
import { Refused, type Client } from '../../harness/client.ts';
import type { Cluster } from '../../harness/cluster.ts';
import { lasting, must, PATIENCE_MS, times } from '../../harness/wait.ts';
import { using } from '../servers.ts';
import type { Figures, Trial } from '../trials.ts';
import { Crowd } from './crowd.ts';
import { gridFile, plantWorlds, worldCommand } from './worlds.ts';

const [ROOMS, RATE] = [200, 1000];
const [PLAYERS, PLACES, WORLDS] = [1000, 10_000, 16];

interface Stage {
  cluster: Cluster;
  scale: (full: number) => number;
  /** Times the neighbours' moves for exactly as long as `work` takes. Call it once. */
  timing: (work: () => Promise<Figures>) => Promise<Figures>;
}

interface Scene {
  name: string;
  /** Completes "beside ...". */
  what: string;
  play: (stage: Stage) => Promise<Figures>;
}

async function repeat(ms: number, round: () => Promise<unknown>): Promise<Figures> {
  let rounds = 0;
  for (const end = performance.now() + ms; performance.now() < end; rounds++) await round();
  return { rounds };
}

/** Asks again while the node is too busy, as a page does. */
async function watch(client: Client, code: string): Promise<void> {
  for (const end = performance.now() + PATIENCE_MS; ;) {
    try {
      await client.watch(code);
      return;
    } catch (error) {
      const busy = error instanceof Refused && error.code === 'unavailable';
      if (!busy || performance.now() > end) throw error;
    }
  }
}

const quiet: Scene = {
  name: 'quiet',
  what: 'nothing',
  play: ({ scale, timing }) => timing(() => lasting(scale(2000)).then(() => ({}))),
};

const talk: Scene = {
  name: 'talk',
  what: '1,000 who talk at once',
  async play({ cluster, scale, timing }) {
    const crowd = new Crowd(cluster.gateway(), scale(PLAYERS));
    try {
      await crowd.gather();
      return await timing(() => crowd.speak());
    } finally {
      await crowd.close();
    }
  },
};

const transfer: Scene = {
  name: 'import',
  what: 'imports and exports',
  play({ cluster, scale, timing }) {
    const file = cluster.file('grid.json', gridFile(scale(PLACES)));
    return timing(() =>
      repeat(scale(4000), async () => {
        await worldCommand(cluster, 'import', 'TAVERN', file);
        const exported = await worldCommand(cluster, 'export', 'TAVERN');
        if (!exported.includes(`"Place ${scale(PLACES) - 1}"`))
          throw new Error('the export lacks what was imported');
      }),
    );
  },
};

const peek: Scene = {
  name: 'watch',
  what: 'a world watched and left',
  async play({ cluster, scale, timing }) {
    const code = must((await plantWorlds(cluster, 1, scale(PLACES)))[0]);
    const client = await cluster.connect();
    return timing(() =>
      repeat(scale(3000), async () => {
        await watch(client, code);
        await client.request({ t: 'leave' }, 'bye');
        client.messages.length = 0;
      }),
    );
  },
};

const adopt: Scene = {
  name: 'adopt',
  what: '16 worlds adopted',
  async play({ cluster, scale, timing }) {
    const codes = await plantWorlds(cluster, WORLDS, scale(PLACES));
    const clients = await times(WORLDS, () => cluster.connect());
    return timing(async () => {
      await times(WORLDS, (n) => watch(must(clients[n]), must(codes[n])));
      return {};
    });
  },
};

function trialOf({ name, what, play }: Scene): Trial & { what: string } {
  const trial = `neighbours/${name}`;
  const plan = { rooms: ROOMS, nodes: 1, env: { PARLOR_PASSWORD_MEMORY: '8' } };
  return {
    name: trial,
    what,
    kinds: ['parlor'],
    run: (kind, scale) =>
      using(kind, plan, async ({ cluster, load }) => {
        const node = cluster.node();
        await load.seat(ROOMS);
        await load.start();
        const timing = async (work: () => Promise<Figures>) => {
          const [{ us, moves, p50Us, p99Us, maxUs }, own] = await load.paceDuring(RATE, work);
          const [p50Ms, p99Ms, maxMs] = [p50Us / 1000, p99Us / 1000, maxUs / 1000];
          return { seconds: us / 1e6, moves, p50Ms, p99Ms, maxMs, ...own };
        };
        const figures = await play({ cluster, scale, timing });
        await load.rush(ROOMS, { moves: ROOMS }); // a node that has lost its lease knows by then
        figures.leasesLost = node.events('lease_lost').length;
        return Object.fromEntries(Object.entries(figures).map(([k, v]) => [`${trial}.${k}`, v]));
      }),
  };
}

/** Each figure's name is the trial's, a dot, and its own. */
export const NEIGHBOURS = [quiet, talk, transfer, peek, adopt].map(trialOf);
