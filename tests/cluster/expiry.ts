import { Adventurer, type Cluster } from '../harness/index.ts';
import { expectSoon } from './expectations.ts';

export const SHORT_IDLE = { PARLOR_WORLD_IDLE: '1s' };

export async function expectExpired(cluster: Cluster, code: string): Promise<void> {
  await expectSoon(() => cluster.redis.client.sismember('parlor:worlds', code), 0);
  await expectSoon(() => cluster.store.roomKeys(code), []);
}

/** Makes a world and waits for it to expire, so any that was left earlier would have too. */
export async function outlastWorld(cluster: Cluster): Promise<void> {
  const visitor = await Adventurer.arrive(cluster, 'An', 'new');
  await expectExpired(cluster, await visitor.leave());
}
