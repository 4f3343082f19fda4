import { symlinkSync } from 'node:fs';
import { join } from 'node:path';

import { API_ENV } from '../harness/api.ts';
import { Cluster } from '../harness/cluster.ts';
import { programPath, type Gateway, type Node } from '../harness/programs.ts';
import { must } from '../harness/wait.ts';
import { RedisPair } from './redis-pair.ts';

/** Each node logs in to Redis as its own user, so that it alone can be locked out. */
const USERS = ['first', 'second', 'third'];
const GATEWAYS = 2;

/**
 * The cluster that suffers the faults: three nodes, two gateways, and either Redis with a replica
 * and a sentinel, or a Redis Cluster of three primaries with a replica each.
 */
export class Arena {
  readonly cluster = new Cluster();
  readonly redis = new RedisPair(this.cluster);
  /** Those that have been frozen or locked out of Redis in this salvo. */
  readonly silenced = new Set<Node>();
  private readonly users = new Map<Node, string>();
  private readonly startedGateways: Gateway[] = [];
  private starting: Promise<void> = Promise.resolve();

  constructor(
    readonly leaseMs: number,
    private readonly sharded = false,
  ) {}

  /** Those that a fault may strike: they have finished starting, and have not been told to end. */
  get nodes(): Node[] {
    return [...this.users.keys()].filter((node) => !node.ending);
  }

  get gateways(): Gateway[] {
    return this.startedGateways.filter((gateway) => !gateway.ending);
  }

  async start(): Promise<void> {
    const { cluster } = this;
    symlinkSync(programPath('parlor-node-faulty'), join(cluster.folder, 'parlor-node'));
    for (const name of ['parlor-gateway', 'parlorctl'])
      symlinkSync(programPath(name), join(cluster.folder, name));
    cluster.bin = cluster.folder;
    const config = USERS.map((user) => `user ${user} on >secret ~* &* +@all`);
    if (this.sharded) await cluster.addShards({ count: 3, replicas: true, config });
    else await this.redis.start(config);
    Object.assign(cluster.env, {
      ...API_ENV,
      PARLOR_LEASE_TTL: `${this.leaseMs}ms`,
      PARLOR_REBALANCE: 'on',
      PARLOR_TURN_LIMIT: '10s',
      PARLOR_PASSWORD_MEMORY: '8',
      PARLOR_MAX_WORLDS: '10000',
    });
    await this.mend();
  }

  /** Starts whatever is missing. Faults that overlap may each call it. */
  replenish(): Promise<void> {
    return (this.starting = this.starting.then(() => this.startMissing()));
  }

  /** Replenishes only if no node or no gateway is left, so that play cannot resume otherwise. */
  async keepPlayable(): Promise<void> {
    if (this.nodes.length === 0 || this.gateways.length === 0) await this.replenish();
  }

  /** Between faults: replenishes, and waits until both gateways are ready. */
  async mend(): Promise<void> {
    this.silenced.clear();
    await this.replenish();
    await Promise.all(this.gateways.map((gateway) => gateway.ready()));
  }

  setFrozen(node: Node, frozen: boolean): void {
    this.silenced.add(node);
    if (frozen) node.freeze();
    else node.thaw();
  }

  async setLockedOut(node: Node, locked: boolean): Promise<void> {
    const user = must(this.users.get(node));
    const { cluster, sharded } = this;
    this.silenced.add(node);
    for (const { client } of sharded ? cluster.shards.servers : [cluster.redis]) {
      await client.acl('SETUSER', user, locked ? 'off' : 'on');
      if (locked) await client.call('CLIENT', 'KILL', 'USER', user);
    }
  }

  private async startMissing(): Promise<void> {
    const { cluster } = this;
    while (this.gateways.length < GATEWAYS) this.startedGateways.push(await cluster.addGateway());
    for (const user of USERS) {
      if (this.nodes.some((node) => this.users.get(node) === user)) continue;
      const PARLOR_REDIS_URL = cluster.env.PARLOR_REDIS_URL?.replace('//', `//${user}:secret@`);
      this.users.set(await cluster.addNode({ PARLOR_REDIS_URL }, { proxied: true }), user);
    }
  }
}
