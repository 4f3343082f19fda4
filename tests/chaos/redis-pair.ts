import type { Cluster } from '../harness/cluster.ts';
import { LOOPBACK } from '../harness/port.ts';
import type { Proxy } from '../harness/proxy.ts';
import { MASTER_NAME, type RedisServer } from '../harness/redis.ts';
import { eventually, must } from '../harness/wait.ts';

const PATIENT_SENTINEL_MS = 600_000;

/**
 * A master, which is `cluster.redis`, with a replica and a sentinel. The sentinel knows the two
 * only by a proxy in front of each, and so do the nodes and gateways that ask it.
 */
export class RedisPair {
  private readonly doors = new Map<RedisServer, Proxy>();
  private sentinel: RedisServer | undefined;

  constructor(private readonly cluster: Cluster) {}

  private get replica(): RedisServer {
    return must([...this.doors.keys()].find((server) => server !== this.cluster.redis));
  }

  async start(config: string[]): Promise<void> {
    const { cluster } = this;
    while (this.doors.size < 2) {
      const server = await cluster.addRedis({ config });
      this.doors.set(server, await cluster.proxy(server, { switchable: true }));
    }
    await this.attachReplica();
    await this.replica.synced();
    const door = this.doorOf(cluster.redis);
    this.sentinel = must((await cluster.addSentinels(1, PATIENT_SENTINEL_MS, door))[0]);
  }

  /** Waits until the replica can take the master's place. */
  async replicaTrusted(): Promise<void> {
    await this.replica.synced();
    await eventually('the sentinel to trust the replica', async () => {
      const replicas = JSON.stringify(await this.tellSentinel('REPLICAS'));
      return (
        replicas.includes('"flags","slave",') && replicas.includes('"master-link-status","ok"')
      );
    });
  }

  /** Kills the master, waits for the sentinel to promote the replica, and makes a new replica. */
  async failOver(): Promise<void> {
    const { cluster, replica } = this;
    const master = cluster.redis;
    await master.process.kill();
    await this.tellSentinel('SET', 'down-after-milliseconds', 500);
    await eventually('a promotion', async () => {
      const [, port] = (await this.tellSentinel('GET-MASTER-ADDR-BY-NAME')) as string[];
      return Number(port) === this.doorOf(replica).port;
    });
    await this.tellSentinel('SET', 'down-after-milliseconds', PATIENT_SENTINEL_MS);
    cluster.redis = replica;
    master.wipe();
    await master.start(
      '--replicaof',
      LOOPBACK,
      `${this.doorOf(replica).port}`,
      '--replica-announce-port',
      `${this.doorOf(master).port}`,
    );
  }

  /** The replica falls behind from now on. It is hidden from the sentinel, which would mend that. */
  async detachReplica(): Promise<void> {
    this.doorOf(this.replica).cut();
    await this.replica.client.replicaof('NO', 'ONE');
    await this.replica.client.config('REWRITE');
  }

  /** Swaps the two servers behind their proxies, which keep their clients' connections open. */
  async swap(): Promise<void> {
    const { cluster, replica } = this;
    const master = cluster.redis;
    const [front, back] = [this.doorOf(master), this.doorOf(replica)];
    this.doors.set(replica, front).set(master, back);
    cluster.redis = replica;
    await Promise.all([front.switchTo(replica), back.switchTo(master)]);
    await this.attachReplica();
    back.heal();
  }

  private async attachReplica(): Promise<void> {
    const { replica } = this;
    await replica.client.config('SET', 'replica-announce-port', this.doorOf(replica).port);
    await replica.client.replicaof(LOOPBACK, this.doorOf(this.cluster.redis).port);
  }

  private doorOf(server: RedisServer): Proxy {
    return must(this.doors.get(server));
  }

  private tellSentinel(command: string, ...rest: (string | number)[]): Promise<unknown> {
    return must(this.sentinel).client.call('SENTINEL', command, MASTER_NAME, ...rest);
  }
}
