import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import type { ClientOptions } from 'ws';

import { Client, type Endpoint } from './client.ts';
import { LOOPBACK } from './port.ts';
import { Process, type Env } from './process.ts';
import { Gateway, Node, programPath } from './programs.ts';
import { Proxy } from './proxy.ts';
import { RedisCluster, type ShardsShape } from './redis-cluster.ts';
import { MASTER_NAME, RedisServer, type RedisOptions } from './redis.ts';
import { Store } from './store.ts';
import { eventually, must, times } from './wait.ts';
import { ENGLISH, VIETNAMESE } from './words.ts';

export interface Shape {
  /** One of each unless told otherwise. */
  nodes?: number;
  gateways?: number;
  /** Settings for every process, now and later. */
  env?: Env;
  redis?: RedisOptions;
}

/**
 * Real processes on loopback, and all that a test attaches to them. Settings are the product's
 * defaults, but for rate limits and a drain's notice (none) and the word lists of words.ts.
 */
export class Cluster {
  /** A temporary folder, removed by `close`. */
  readonly folder = mkdtempSync(join(tmpdir(), 'parlor-'));
  readonly env: Env = {
    PARLOR_LISTEN: `${LOOPBACK}:0`,
    PARLOR_RATE_LIMITS: 'off',
    PARLOR_REBALANCE: 'off',
    PARLOR_DRAIN_NOTICE: '0ms',
    PARLOR_WORDS_VI: this.file('vi.txt', VIETNAMESE.join('\n')),
    PARLOR_WORDS_EN: this.file('en.txt', ENGLISH.join('\n')),
  };
  /** Every Parlor process that was started, running or not. */
  readonly processes: Process[] = [];
  /** A command through which nodes and gateways are started. */
  launcher: string[] = [];
  /** The folder from which programs are started from now on, if not this tree's build. */
  bin: string | undefined;

  private readonly servers: RedisServer[] = [];
  private readonly proxies: Proxy[] = [];
  private readonly clients = new Set<Client>();
  private primary: RedisServer | undefined;
  private sharded: RedisCluster | undefined;
  private connections = 0;

  /** The first Redis that was added, unless another has been assigned. */
  get redis(): RedisServer {
    return must(this.primary, 'a Redis');
  }

  set redis(server: RedisServer) {
    this.primary = server;
  }

  get shards(): RedisCluster {
    return must(this.sharded, 'a Redis Cluster');
  }

  get store(): Store {
    return new Store((this.sharded ?? this.redis).client, this.env.PARLOR_PREFIX);
  }

  /** Those that are running, oldest first. */
  get nodes(): Node[] {
    return this.processes.filter((p) => p instanceof Node).filter((p) => p.running);
  }

  get gateways(): Gateway[] {
    return this.processes.filter((p) => p instanceof Gateway).filter((p) => p.running);
  }

  node(index = 0): Node {
    return must(this.nodes[index], `node ${index}`);
  }

  gateway(index = 0): Gateway {
    return must(this.gateways[index], `gateway ${index}`);
  }

  /** Starts Redis unless there is one, then nodes and gateways, and waits until they are ready. */
  async start({ nodes = 1, gateways = 1, env, redis }: Shape = {}): Promise<this> {
    if (!this.primary) await this.addRedis(redis);
    Object.assign(this.env, env);
    await times(nodes, () => this.addNode());
    await times(gateways, () => this.addGateway());
    if (this.nodes.length > 0) await Promise.all(this.gateways.map((gateway) => gateway.ready()));
    return this;
  }

  /** A Redis that is not running yet. The first one sets PARLOR_REDIS_URL. */
  async prepareRedis(options?: RedisOptions): Promise<RedisServer> {
    const server = await RedisServer.prepare(this.folder, options);
    this.servers.push(server);
    this.primary ??= server;
    this.env.PARLOR_REDIS_URL ??= server.url;
    return server;
  }

  async addRedis(options?: RedisOptions): Promise<RedisServer> {
    const server = await this.prepareRedis(options);
    await server.start();
    return server;
  }

  /** A Redis Cluster, in place of a Redis. */
  async addShards(shape: ShardsShape): Promise<RedisCluster> {
    this.sharded = new RedisCluster(shape, (options) => this.addRedis(options));
    await this.sharded.start();
    this.env.PARLOR_REDIS_URL = this.sharded.url;
    return this.sharded;
  }

  async addReplica(): Promise<RedisServer> {
    const replica = await this.addRedis({ config: [`replicaof ${LOOPBACK} ${this.redis.port}`] });
    await replica.synced();
    return replica;
  }

  /** Sentinels that watch `redis`, or a proxy for it. Processes started afterwards find it through them. */
  async addSentinels(
    count: number,
    downAfterMs = 1000,
    master: { port: number } = this.redis,
  ): Promise<RedisServer[]> {
    const config = [
      `sentinel monitor ${MASTER_NAME} ${LOOPBACK} ${master.port} ${(count >> 1) + 1}`,
      `sentinel down-after-milliseconds ${MASTER_NAME} ${downAfterMs}`,
      `sentinel failover-timeout ${MASTER_NAME} 3000`,
    ];
    const { tls } = this.redis.options;
    const sentinels = await times(count, () => this.addRedis({ sentinel: true, config, tls }));
    const hosts = sentinels.map(({ address }) => address).join(',');
    this.env.PARLOR_REDIS_URL = `${tls ? 'rediss' : 'redis'}+sentinel://${hosts}/${MASTER_NAME}`;
    return sentinels;
  }

  /** Starts a node, and waits only until it listens. */
  async spawnNode(env: Env = {}): Promise<Node> {
    const node = new Node(this.settings(env), this.launcher, this.bin);
    this.processes.push(node);
    await node.listening();
    return node;
  }

  /** Starts a node, and waits for its lease. With `proxied`, links pass through `node.proxy`. */
  async addNode(env: Env = {}, { proxied = false } = {}): Promise<Node> {
    const proxy = proxied ? await this.proxy({ port: 0 }) : undefined;
    const node = await this.spawnNode(proxy ? { PARLOR_ADVERTISE: proxy.address, ...env } : env);
    if (proxy) proxy.target = node.port;
    node.proxy = proxy;
    await eventually("the node's lease", () => this.store.nodeLease(node.id));
    return node;
  }

  /** Starts a gateway, and waits until it listens. See also `gateway.ready()`. */
  async addGateway(env: Env = {}): Promise<Gateway> {
    const gateway = new Gateway(this.settings(env), this.launcher, this.bin);
    this.processes.push(gateway);
    await gateway.listening();
    return gateway;
  }

  /** Runs a program, such as parlorctl, to its end. See `exit`, `stdout` and `stderr`. */
  async run(name: string, args: string[] = [], env: Env = {}, input?: string): Promise<Process> {
    const program = new Process(programPath(name, this.bin), args, this.settings(env), input);
    this.processes.push(program);
    await program.exited();
    return program;
  }

  /** Deploys the game in Lua that is in this folder, or throws. */
  async deploy(folder: string): Promise<void> {
    const { exit, stderr } = await this.run('parlorctl', ['game', 'deploy', folder]);
    if (exit?.code !== 0) throw new Error(`${folder} was not deployed: ${stderr}`);
  }

  /** A proxy in front of a gateway, a node or a Redis. */
  async proxy(target: { port: number }, options?: { switchable: boolean }): Promise<Proxy> {
    const proxy = await Proxy.open(target.port, options);
    this.proxies.push(proxy);
    return proxy;
  }

  /** A new client: of `via`, or else of each running gateway in turn. */
  async connect<S = unknown>(via?: Endpoint, options?: ClientOptions): Promise<Client<S>> {
    const to = via ?? this.gateway(this.connections++ % this.gateways.length);
    const client = await Client.connect<S>(to, options);
    this.clients.add(client);
    client.socket.on('close', () => this.clients.delete(client));
    return client;
  }

  /** Waits until the room's lease names a running node. */
  ownerOf(code: string): Promise<Node> {
    return eventually(`a running owner of ${code}`, async () => {
      const lease = await this.store.lease(code);
      return this.nodes.find((node) => node.log.length > 0 && node.id === lease?.holder);
    });
  }

  /** Writes a temporary file, and gives its path. */
  file(name: string, content: string | Buffer): string {
    const path = join(this.folder, name);
    writeFileSync(path, content);
    return path;
  }

  /** The end of each log, or of the `latest` processes' only. */
  logs(latest = Infinity): string {
    return this.processes
      .slice(-latest)
      .map((p) => `--- ${p.name} ${p.pid}\n${p.tail()}`)
      .join('\n');
  }

  /** Ends everything. Throws if a process crashed, leaked or would not stop cleanly. */
  async close(): Promise<void> {
    for (const client of this.clients) client.terminate();
    for (const proxy of this.proxies) proxy.heal();
    const stops = await Promise.allSettled(this.processes.map((program) => program.stop()));
    await Promise.all(this.processes.map((program) => program.kill()));
    for (const proxy of this.proxies) proxy.close();
    this.sharded?.close();
    await Promise.all(this.servers.map((server) => server.close()));
    rmSync(this.folder, { recursive: true, force: true });

    const troubles = [
      ...stops.flatMap((stop) => (stop.status === 'rejected' ? [String(stop.reason)] : [])),
      ...this.processes.flatMap((program) => program.trouble() ?? []),
    ];
    if (troubles.length > 0) throw new Error(troubles.join('\n\n'));
  }

  private settings(env: Env): Env {
    const settings = { ...this.env, ...env };
    must(settings.PARLOR_REDIS_URL, 'a private Redis: start the cluster first');
    return settings;
  }
}
