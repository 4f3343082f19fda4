import { sameCallerAs } from '../harness/link.ts';
import { eventually, lasting, must } from '../harness/wait.ts';
import type { Arena } from './arena.ts';
import type { Player } from './player.ts';
import type { Random } from './random.ts';

export interface Scene {
  arena: Arena;
  random: Random;
  players: Player[];
  /** Says that a blow falls now. Pauses count from the latest. */
  strike: () => void;
}

/** Does its harm and undoes it. Processes that it ended are replaced once play has resumed. */
type Fault = (scene: Scene) => Promise<unknown>;

/** A node that has rooms, so that no blow is wasted. */
async function busyNode({ arena: { cluster }, random }: Scene) {
  const nodes = random.shuffled(cluster.nodes);
  return eventually('a node with rooms', async () => {
    const leases = await Promise.all(nodes.map(({ id }) => cluster.store.nodeLease(id)));
    return nodes.find((_, index) => leases[index]?.rooms);
  });
}

/** Keeps something wrong for a random time between two numbers of leases. */
async function hold(scene: Scene, [least, most]: [number, number], set: (on: boolean) => unknown) {
  const { leaseMs } = scene.arena;
  scene.strike();
  await set(true);
  await lasting(scene.random.between(least * leaseMs, most * leaseMs));
  await set(false);
}

const endNode =
  (how: 'kill' | 'stop'): Fault =>
  async (scene) => {
    const node = await busyNode(scene);
    scene.strike();
    await node[how]();
  };

const endGateway =
  (how: 'kill' | 'stop'): Fault =>
  ({ arena, random, strike, players }) => {
    const { address } = random.pick(players);
    strike();
    return must(arena.cluster.gateways.find((gateway) => gateway.address === address))[how]();
  };

const restartRedis =
  (data: 'with data' | 'empty'): Fault =>
  ({ arena, strike }) => {
    strike();
    return arena.cluster.redis.restart(data);
  };

export const FAULTS: Record<string, Fault> = {
  'kill-node': endNode('kill'),
  'stop-node': endNode('stop'),

  async 'roll-nodes'({ arena, strike }) {
    for (const node of arena.cluster.nodes) {
      strike();
      await node.stop();
      await arena.replenish();
    }
  },

  async 'freeze-node'(scene) {
    const node = await busyNode(scene);
    await hold(scene, [1, 2.5], (on) => (on ? node.freeze() : node.thaw()));
  },

  async 'cut-node-from-redis'(scene) {
    const node = await busyNode(scene);
    await hold(scene, [0.5, 2.5], (on) => scene.arena.setLockedOut(node, on));
  },

  async 'cut-node-from-gateway'(scene) {
    const links = must((await busyNode(scene)).proxy);
    await eventually('a link', () => links.greetings.length > 0);
    const oneGateway = sameCallerAs(scene.random.pick(links.greetings));
    await hold(scene, [0.5, 7], (on) => (on ? links.cut(oneGateway) : links.heal()));
  },

  'kill-gateway': endGateway('kill'),
  'stop-gateway': endGateway('stop'),

  async 'stop-every-node'(scene) {
    const { arena, random } = scene;
    const endAll = () =>
      Promise.all(arena.cluster.nodes.map((n) => n[random.pick(['kill', 'stop'] as const)]()));
    await hold(scene, [0.5, 2], (on) => (on ? endAll() : arena.replenish()));
  },

  'redis-restart': restartRedis('with data'),
  'redis-empty': restartRedis('empty'),
  'redis-read-only': (scene) =>
    hold(scene, [0.1, 2], (on) => scene.arena.cluster.redis.setReadOnly(on)),
  'redis-full': (scene) => hold(scene, [0.1, 2], (on) => scene.arena.cluster.redis.setFull(on)),

  async 'sentinel-failover'({ arena, strike }) {
    await arena.replicaTrusted();
    strike();
    await arena.failOver();
  },
};
