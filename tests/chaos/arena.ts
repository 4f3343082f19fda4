import { Cluster } from '../harness/cluster.ts';
import { LOOPBACK } from '../harness/port.ts';
import type { Node } from '../harness/programs.ts';
import { MASTER_NAME, type RedisServer } from '../harness/redis.ts';
import { eventually, must } from '../harness/wait.ts';

/** Each node logs in to Redis as its own user, so that it alone can be locked out. */
const USERS = ['first', 'second', 'third'];
const PATIENT_SENTINEL_MS = 600_000;

/** The cluster that suffers the faults: three nodes, two gateways, and Redis with a replica and a sentinel. */
export class Arena {
  readonly cluster = new Cluster();
  private readonly users = new Map<Node, string>();
  private replica: RedisServer | undefined;
  private sentinel: RedisServer | undefined;

  constructor(readonly leaseMs: number) {}

  async start(): Promise<void> {
    const { cluster } = this;
    const config = USERS.map((user) => `user ${user} on >secret ~* &* +@all`);
    await cluster.addRedis({ config });
    this.replica = await cluster.addRedis({ config });
    await this.follow(this.replica);
    this.sentinel = must((await cluster.addSentinels(1, PATIENT_SENTINEL_MS))[0]);
    Object.assign(cluster.env, { PARLOR_LEASE_TTL: `${this.leaseMs}ms`, PARLOR_TURN_LIMIT: '10s' });
    await this.replenish();
  }

  /** Starts whatever is missing, and waits until both gateways are ready. */
  async replenish(): Promise<void> {
    const { cluster } = this;
    for (const user of USERS) {
      if (cluster.nodes.some((node) => this.users.get(node) === user)) continue;
      const PARLOR_REDIS_URL = cluster.env.PARLOR_REDIS_URL?.replace('//', `//${user}:secret@`);
      this.users.set(await cluster.addNode({ PARLOR_REDIS_URL }, { proxied: true }), user);
    }
    while (cluster.gateways.length < 2) await cluster.addGateway();
    await Promise.all(cluster.gateways.map((gateway) => gateway.ready()));
  }

  async setLockedOut(node: Node, locked: boolean): Promise<void> {
    const user = must(this.users.get(node));
    const { client } = this.cluster.redis;
    await client.acl('SETUSER', user, locked ? 'off' : 'on');
    if (locked) await client.call('CLIENT', 'KILL', 'USER', user);
  }

  /** Waits until a failover is possible. */
  async replicaTrusted(): Promise<void> {
    await must(this.replica).synced();
    await eventually('the sentinel to trust the replica', async () => {
      const replicas = JSON.stringify(await this.tellSentinel('REPLICAS'));
      return (
        replicas.includes('"flags","slave",') && replicas.includes('"master-link-status","ok"')
      );
    });
  }

  /** Kills the master, waits for the sentinel to promote the replica, and makes a new replica. */
  async failOver(): Promise<void> {
    const { cluster } = this;
    const [master, replica] = [cluster.redis, must(this.replica)];
    await master.process.kill();
    await this.tellSentinel('SET', 'down-after-milliseconds', 500);
    await eventually('a promotion', async () => {
      const [, port] = (await this.tellSentinel('GET-MASTER-ADDR-BY-NAME')) as string[];
      return Number(port) === replica.port;
    });
    await this.tellSentinel('SET', 'down-after-milliseconds', PATIENT_SENTINEL_MS);
    [cluster.redis, this.replica] = [replica, master];
    master.wipe();
    await master.start('--replicaof', LOOPBACK, `${replica.port}`);
  }

  private async follow(replica: RedisServer): Promise<void> {
    await replica.client.replicaof(LOOPBACK, this.cluster.redis.port);
    await replica.synced();
  }

  private tellSentinel(command: string, ...rest: (string | number)[]): Promise<unknown> {
    return must(this.sentinel).client.call('SENTINEL', command, MASTER_NAME, ...rest);
  }
}
