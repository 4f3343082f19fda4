import type { Cluster, Redis } from 'ioredis';

import { times } from './wait.ts';

/** As in node/store/spool.c. */
const SPOOLS = 16;

export interface Lease {
  /** A node's id, "-" once released, "closed" or "aside". */
  holder: string;
  epoch: number;
  raw: string;
}

export interface NodeLease {
  link: number;
  period_ms: number;
  address: string;
  key: string;
  rooms: number;
  draining: boolean;
}

/** A room as Redis holds it. */
export interface StoredRoom {
  code: string;
  /** Empty if it has none. */
  lease: string;
  log: Entry[];
}

export interface Entry {
  id: string;
  /** "s" for a snapshot, "e" for a step's facts, or "claim". */
  field: string;
  value: string;
}

/** What Parlor has put in Redis. */
export class Store {
  constructor(
    readonly redis: Redis | Cluster,
    readonly prefix = 'parlor',
  ) {}

  key(code: string, part: 'lease' | 'log'): string {
    return `${this.prefix}:{${code}}:${part}`;
  }

  roomKeys(code = '??????'): Promise<string[]> {
    return this.redis.keys(`${this.prefix}:{${code}}:*`);
  }

  async lease(code: string): Promise<Lease | undefined> {
    const raw = await this.redis.get(this.key(code, 'lease'));
    if (raw === null) return undefined;
    const [holder = '', epoch] = raw.split(' ');
    return { holder, epoch: Number(epoch), raw };
  }

  /** As a claim finds it: the lease's holder or, if that is gone, the last to claim or sign the log. */
  async owner(code: string): Promise<string | undefined> {
    const lease = await this.lease(code);
    if (lease) return lease.holder;
    const entries = await this.redis.xrevrange(this.key(code, 'log'), '+', '-');
    return entries
      .map(([, [field, value, , signer]]) => (field === 'claim' ? value : signer))
      .find((writer) => writer !== undefined);
  }

  async log(code: string): Promise<Entry[]> {
    const entries = await this.redis.xrange(this.key(code, 'log'), '-', '+');
    return entries.map(([id, [field = '', value = '']]) => ({ id, field, value }));
  }

  async read(code: string): Promise<StoredRoom> {
    return { code, lease: (await this.lease(code))?.raw ?? '', log: await this.log(code) };
  }

  /** Writes a room in place of any with its code. */
  async plant({ code, lease, log }: StoredRoom): Promise<void> {
    const key = this.key(code, 'log');
    const writes = this.redis.multi().del(key);
    for (const { id, field, value } of log) writes.xadd(key, id, field, value);
    if (lease) writes.set(this.key(code, 'lease'), lease, 'EX', 600);
    else writes.del(this.key(code, 'lease'));
    await writes.expire(key, 600).exec();
  }

  /** Whether a result of this room waits on another shard to be passed on to the feed. */
  async hasSpooled(code: string): Promise<boolean> {
    if (!this.redis.isCluster) return false;
    const spools = await times(SPOOLS, (n) =>
      this.redis.xrange(`${this.prefix}:spool:{${n}}`, '-', '+'),
    );
    return spools.flat().some(([, fields]) => fields.some((field) => field.includes(`"${code}"`)));
  }

  /** In a Redis Cluster, the one on the shard whose home is {0}, as one's always is. */
  async nodeLease(id: string): Promise<NodeLease | undefined> {
    const home = this.redis.isCluster ? ':{0}' : '';
    const raw = await this.redis.get(`${this.prefix}:node:${id}${home}`);
    return raw === null ? undefined : (JSON.parse(raw) as NodeLease);
  }
}
