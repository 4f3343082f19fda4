import { Cluster as ClusterClient } from 'ioredis';

import { LOOPBACK, reservePort } from './port.ts';
import type { RedisOptions, RedisServer } from './redis.ts';
import { eventually, must, times } from './wait.ts';

const SLOTS = 16_384;
/** So that no server is taken for dead on a busy machine, unless a test has killed one. */
const PATIENT_MS = 600_000;

export interface ShardsShape extends RedisOptions {
  count: number;
  /** Whether each primary has a replica. */
  replicas?: boolean;
}

export interface Shard {
  primary: RedisServer;
  replica?: RedisServer;
}

const tell = (server: RedisServer, ...words: (string | number)[]) =>
  server.client.call('CLUSTER', ...words);
const idOf = async (server: RedisServer) => String(await tell(server, 'MYID'));

/** Each server's primary, epoch and slots, as this one has them. */
async function beliefsOf(server: RedisServer): Promise<string> {
  const lines = String(await tell(server, 'NODES'))
    .trim()
    .split('\n');
  const beliefs = lines.map((line) => {
    const [id, , , primary, , , epoch, , ...slots] = line.split(' ');
    return [id, primary, epoch, ...slots.filter((slot) => !slot.startsWith('['))].join(' ');
  });
  return beliefs.sort().join('\n');
}

/** A real Redis Cluster on loopback, and what an operator or a fault may do to it. */
export class RedisCluster {
  readonly shards: Shard[] = [];
  private readonly owners: Shard[] = [];
  private readonly busPorts = new Map<RedisServer, number>();
  private connection: ClusterClient | undefined;

  constructor(
    private readonly shape: ShardsShape,
    private readonly addServer: (options: RedisOptions) => Promise<RedisServer>,
  ) {}

  /** The test's own connection, which follows keys. A command waits while its shard is down. */
  get client(): ClusterClient {
    return must(this.connection, 'the Redis Cluster to have started');
  }

  get primaries(): RedisServer[] {
    return this.shards.map(({ primary }) => primary);
  }

  get servers(): RedisServer[] {
    return this.shards.flatMap(({ primary, replica }) => (replica ? [primary, replica] : primary));
  }

  get url(): string {
    const [first, ...rest] = this.primaries;
    const hosts = rest.map(({ address }) => `,${address}`).join('');
    return must(first).url.replace('://', '+cluster://') + hosts;
  }

  async start(): Promise<void> {
    const { count, replicas, password, tls } = this.shape;
    this.shards.push(...(await times(count, () => this.startShard(replicas))));
    for (const [index, shard] of this.shards.entries()) {
      const end = Math.round(((index + 1) * SLOTS) / count);
      await tell(shard.primary, 'ADDSLOTSRANGE', this.owners.length, end - 1);
      await tell(shard.primary, 'SET-CONFIG-EPOCH', index + 1);
      while (this.owners.length < end) this.owners.push(shard);
    }
    await this.introduce(this.shards);
    this.connection = new ClusterClient(
      this.servers.map(({ port }) => ({ host: LOOPBACK, port })),
      {
        redisOptions: { connectionName: 'test', password, tls: tls?.client },
        maxRedirections: 1000,
        retryDelayOnTryAgain: 10,
        clusterRetryStrategy: () => 50,
      },
    ).on('error', () => undefined);
  }

  close(): void {
    this.connection?.disconnect();
  }

  /** A room's code gives the slot of its keys. */
  async slotOf(key: string): Promise<number> {
    const server = this.servers.find(({ process }) => process.running && !process.frozen);
    return Number(await tell(must(server), 'KEYSLOT', key));
  }

  async shardOf(key: string): Promise<Shard> {
    return must(this.owners[await this.slotOf(key)]);
  }

  slotsOf(shard: Shard): number[] {
    return this.owners.flatMap((owner, slot) => (owner === shard ? slot : []));
  }

  /** The hash tag of the keys that Parlor keeps on every shard. */
  async homeOf(shard: Shard): Promise<string> {
    for (let tag = 0; ; tag++) if ((await this.shardOf(`${tag}`)) === shard) return `${tag}`;
  }

  /** A primary with no slots yet. */
  async addShard(): Promise<Shard> {
    const shard = await this.startShard(false);
    this.shards.push(shard);
    await this.introduce([shard]);
    return shard;
  }

  /** Moves its slots to the others, and ends it. */
  async removeShard(shard: Shard): Promise<void> {
    const others = this.shards.filter((other) => other !== shard);
    for (const slot of this.slotsOf(shard))
      await this.moveSlot(slot, must(others[slot % others.length]));
    await eventually('Parlor to leave the shard', async () => {
      return (await shard.primary.parlorClients()).length === 0;
    });
    const id = await idOf(shard.primary);
    this.shards.splice(this.shards.indexOf(shard), 1);
    await shard.primary.close();
    await Promise.all(this.servers.map((server) => tell(server, 'FORGET', id)));
  }

  /** As `redis-cli --cluster reshard` does, but a key at a time, with `meanwhile` at each stage. */
  async moveSlot(slot: number, to: Shard, meanwhile?: () => Promise<unknown>): Promise<void> {
    const [source, target] = [must(this.owners[slot]).primary, to.primary];
    if (source === target) return;
    const id = await idOf(target);
    const login = this.shape.password ? ['AUTH', this.shape.password] : [];
    await tell(target, 'SETSLOT', slot, 'IMPORTING', await idOf(source));
    await tell(source, 'SETSLOT', slot, 'MIGRATING', id);
    for (;;) {
      await meanwhile?.();
      const [key] = (await tell(source, 'GETKEYSINSLOT', slot, 1)) as string[];
      if (key === undefined) break;
      await source.client.call('MIGRATE', LOOPBACK, target.port, key, 0, 30_000, ...login);
    }
    await tell(target, 'SETSLOT', slot, 'NODE', id);
    for (const server of [source, ...this.primaries]) {
      // One that has given up its last slot has made itself a replica.
      await tell(server, 'SETSLOT', slot, 'NODE', id).catch((error: unknown) => {
        if (!String(error).includes('only with masters')) throw error;
      });
    }
    this.owners[slot] = to;
  }

  /** CLUSTER FAILOVER, which loses nothing. */
  async failOver(shard: Shard): Promise<void> {
    await this.agreed();
    await must(shard.replica).synced();
    await this.promote(shard, 2000, (replica) => tell(replica, 'FAILOVER'));
  }

  /** Kills the primary, waits for the others to elect its replica, and makes a new replica. */
  async killPrimary(shard: Shard): Promise<void> {
    const { primary } = shard;
    await this.agreed();
    await primary.process.kill();
    await this.promote(shard, 500);
    await primary.start();
    await primary.synced();
  }

  /**
   * Patient servers gossip slowly. A replica that has missed a rise in its primary's epoch is
   * refused its votes, or is deposed when that primary returns. `promote` restores their patience.
   */
  private async agreed(): Promise<void> {
    const running = this.servers.filter(({ process }) => process.running);
    await this.setNodeTimeout(2000);
    await eventually('the Redis Cluster to agree on its epochs', async () => {
      const beliefs = new Set(await Promise.all(running.map(beliefsOf)));
      if (beliefs.size > 1) throw new Error([...beliefs].join('\n\n'));
      return true;
    });
  }

  private async promote(shard: Shard, timeoutMs: number, ask?: (to: RedisServer) => unknown) {
    const replica = must(shard.replica);
    await this.setNodeTimeout(timeoutMs);
    await eventually('a promotion', async () => {
      if ((await replica.client.role())[0] === 'master') return true;
      await ask?.(replica);
      await eventually('it', async () => (await replica.client.role())[0] === 'master', 1000);
      return true;
    });
    await this.setNodeTimeout(PATIENT_MS);
    [shard.primary, shard.replica] = [replica, shard.primary];
  }

  private async setNodeTimeout(ms: number): Promise<void> {
    const running = this.servers.filter(({ process }) => process.running);
    await Promise.all(
      running.map(({ client }) => client.config('SET', 'cluster-node-timeout', ms)),
    );
  }

  private async startShard(withReplica = false): Promise<Shard> {
    const [primary, replica] = await times(withReplica ? 2 : 1, async () => {
      const busPort = await reservePort();
      const config = [
        'cluster-enabled yes',
        `cluster-port ${busPort}`,
        `cluster-announce-ip ${LOOPBACK}`,
        `cluster-node-timeout ${PATIENT_MS}`,
        'cluster-require-full-coverage no',
        'cluster-replica-validity-factor 0',
        'repl-ping-replica-period 1',
        ...(this.shape.config ?? []),
      ];
      const server = await this.addServer({ ...this.shape, config });
      this.busPorts.set(server, busPort);
      return server;
    });
    return { primary: must(primary), replica };
  }

  /** Each meets every other, which is quicker than gossip. */
  private async introduce(newcomers: Shard[]): Promise<void> {
    const { servers } = this;
    for (const [index, server] of servers.entries())
      for (const other of servers.slice(0, index))
        await tell(server, 'MEET', LOOPBACK, other.port, must(this.busPorts.get(other)));
    for (const { primary, replica } of newcomers)
      if (replica)
        await eventually('a replica', async () => tell(replica, 'REPLICATE', await idOf(primary)));
    await eventually('the Redis Cluster to agree', async () => {
      const ids = await Promise.all(servers.map(idOf));
      for (const server of servers) {
        const [info, nodes] = [await tell(server, 'INFO'), String(await tell(server, 'NODES'))];
        if (!/state:ok\s+cluster_slots_assigned:16384/.test(String(info))) return false;
        if (!ids.every((id) => nodes.includes(id))) return false;
      }
      return true;
    });
    for (const { replica } of newcomers) await replica?.synced();
  }
}
