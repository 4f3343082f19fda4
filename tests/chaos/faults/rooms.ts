/** Rooms that are a danger to their neighbours. */
import { Node } from '../../harness/programs.ts';
import { eventually, must } from '../../harness/wait.ts';
import { NOTICES_OF_CLOSING } from '../between-nodes.ts';
import { faulty } from '../games/faulty.ts';
import { crowd } from '../games/world.ts';
import type { Fault } from './fault.ts';

const CROWD = 60;
const NODES_LOST_MAX = 2;

const brokenRoom = (bug: 'crash' | 'hang'): Fault => ({
  loses: 'owner',
  controls: ['every-node'],
  room: faulty,
  async run({ arena, strike, wrong }, room) {
    const { players, seat } = must(room);
    const blaming = () =>
      arena.cluster.processes.filter(
        (each) => each instanceof Node && each.events('room_blamed', { room: seat.code })[0],
      );
    strike();
    must(players[0]).command({ t: bug });
    await eventually(`${seat.code} to be closed`, async () => {
      for (const node of blaming()) node.mayDie();
      await arena.keepPlayable();
      return players.every(({ history }) => history.wrongs.length > 0);
    });
    must(room).stop();

    const lost = blaming();
    for (const node of lost) node.mayDie();
    await Promise.all(lost.map((node) => node.exited()));
    // The blame of a node that is frozen or cut off may arrive after another has tried the room.
    const unheard = [...arena.silenced].filter((node) => lost.includes(node));
    if (lost.length > NODES_LOST_MAX + unheard.length)
      wrong(`${seat.code} took ${lost.length} nodes with it`);
    for (const told of players.flatMap(({ history }) => history.wrongs))
      if (!NOTICES_OF_CLOSING.includes(told)) wrong(`a player of ${seat.code}: ${told}`);
  },
});

export const ROOM_FAULTS: Record<string, Fault> = {
  'room-crashes': brokenRoom('crash'),
  'room-hangs': brokenRoom('hang'),

  'crowd-talks': {
    room: crowd(CROWD),
    async run({ arena, strike }, room) {
      strike();
      const answered = must(room).probe();
      await eventually('the crowd to be answered', async () => {
        await arena.keepPlayable();
        return answered();
      });
    },
  },
};
