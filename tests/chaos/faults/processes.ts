/** Faults of nodes, gateways and the links between them. */
import { sameCallerAs } from '../../harness/link.ts';
import type { Node } from '../../harness/programs.ts';
import { eventually, lasting, must } from '../../harness/wait.ts';
import type { Arena } from '../arena.ts';
import { wordChain } from '../games/wordchain.ts';
import { hold, type Fault, type Scene } from './fault.ts';

const PAUSE_MS = 150;

/** A node that has rooms, so that no blow is wasted. */
function busyNode({ arena, random }: Scene): Promise<Node> {
  const first = random.between(0, 6);
  return eventually('a node with rooms', async () => {
    await arena.keepPlayable();
    const { nodes, cluster } = arena;
    const leases = await Promise.all(nodes.map(({ id }) => cluster.store.nodeLease(id)));
    const busy = nodes.filter((node, index) => leases[index]?.rooms && !node.ending);
    return busy[first % busy.length];
  });
}

function ownerOf(arena: Arena, code: string): Promise<Node> {
  return eventually(`an owner of ${code}`, async () => {
    await arena.keepPlayable();
    const owner = await arena.cluster.store.owner(code);
    return arena.nodes.find(({ id }) => id === owner);
  });
}

const endNode = (how: 'kill' | 'stop'): Fault => ({
  loses: 'owner',
  async run(scene) {
    const node = await busyNode(scene);
    scene.strike();
    await node[how]();
  },
});

const endGateway = (how: 'kill' | 'stop'): Fault => ({
  makesPlayersResume: true,
  async run({ arena, random, strike, tables }) {
    await arena.keepPlayable();
    const { address } = random.pick(tables.flatMap(({ players }) => players));
    const { gateways } = arena;
    strike();
    await must(gateways.find((gateway) => gateway.address === address) ?? gateways[0])[how]();
  },
});

export const PROCESS_FAULTS: Record<string, Fault> = {
  'kill-node': endNode('kill'),
  'stop-node': endNode('stop'),

  'kill-at-game-end': {
    loses: 'owner',
    controls: ['redis-role'],
    room: { ...wordChain(300), excused: ['already_used', 'no_game'] },
    async run({ arena, strike }, room) {
      const { players, seat } = must(room);
      const { cluster } = arena;
      const node = await ownerOf(arena, seat.code);
      // Redis holds the last move back until the node is frozen: it is stored, and never confirmed.
      strike();
      await cluster.redis.client.call('CLIENT', 'PAUSE', PAUSE_MS, 'WRITE').catch(() => undefined);
      must(players[0]).command({ t: 'resign' });
      await lasting(PAUSE_MS / 2);
      arena.setFrozen(node, true);
      await lasting(PAUSE_MS);
      await node.kill();
      await eventually('the game to end', async () => {
        await arena.keepPlayable();
        return must(room).finished;
      });
    },
  },

  'roll-nodes': {
    loses: 'owner',
    controls: ['every-node'],
    async run({ arena, strike }) {
      for (const node of arena.nodes) {
        strike();
        await node.stop();
        await arena.replenish();
      }
    },
  },

  'kill-adopters': {
    loses: 'owner',
    controls: ['every-node'],
    async run({ arena, random, strike, tables }) {
      const { code } = random.pick(tables).seat;
      // Its owner, and then three or four adopters, each as soon as it has claimed the room.
      for (let left = random.between(4, 6); left > 0; left--) {
        const owner = await ownerOf(arena, code);
        strike();
        await owner.kill();
        await arena.replenish();
      }
    },
  },

  'freeze-node': {
    loses: 'owner',
    async run(scene) {
      const node = await busyNode(scene);
      await hold(scene, [1, 2.5], (on) => scene.arena.setFrozen(node, on));
    },
  },

  'cut-node-from-redis': {
    loses: 'owner',
    async run(scene) {
      const node = await busyNode(scene);
      await hold(scene, [0.5, 2.5], (on) => scene.arena.setLockedOut(node, on));
    },
  },

  'feign-node-death': {
    loses: 'owner',
    async run(scene) {
      const node = await busyNode(scene);
      await hold(scene, [0.05, 0.5], async (on) => {
        if (on) must(node.proxy).drop();
        await scene.arena.setLockedOut(node, on);
      });
    },
  },

  'cut-node-from-gateway': {
    makesPlayersResume: true,
    async run(scene) {
      const { links, greetings } = await eventually('a link', async () => {
        const links = must((await busyNode(scene)).proxy);
        return links.greetings.length > 0 && { links, greetings: links.greetings };
      });
      const oneGateway = sameCallerAs(scene.random.pick(greetings));
      await hold(scene, [0.5, 7], (on) => (on ? links.cut(oneGateway) : links.heal()));
    },
  },

  'kill-gateway': endGateway('kill'),
  'stop-gateway': endGateway('stop'),

  'stop-every-node': {
    loses: 'owner',
    controls: ['every-node'],
    run(scene) {
      const { arena, random } = scene;
      const endAll = () =>
        Promise.all(arena.nodes.map((node) => node[random.pick(['kill', 'stop'] as const)]()));
      return hold(scene, [0.5, 2], (on) => (on ? endAll() : arena.replenish()));
    },
  },
};
