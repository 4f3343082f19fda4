import {
  ChainGame,
  describe,
  expect,
  must,
  test,
  times,
  type StoredRoom,
} from '../harness/index.ts';
import { SHORT_LEASE, expectIntact, expectRefused, persist } from './expectations.ts';

function editLog(room: StoredRoom, field: string, edit: (value: string) => string): void {
  const entry = must(room.log.findLast((entry) => entry.field === field));
  entry.value = edit(entry.value);
}

function editLease(room: StoredRoom, field: 'game' | 'format', value: string): void {
  const words = room.lease.split(' ');
  words[{ game: 4, format: 5 }[field]] = value;
  room.lease = words.join(' ');
}

const DAMAGE: Record<string, (room: StoredRoom) => void> = {
  'a snapshot cut short': (room) => editLog(room, 's', (json) => json.slice(0, 50)),
  'a snapshot of nothing': (room) => editLog(room, 's', () => '{}'),
  'no snapshot': (room) => (room.log = room.log.filter(({ field }) => field !== 's')),
  'an entry that is not JSON': (room) => editLog(room, 'e', () => '\u0000garbage'),
  'an unknown fact': (room) => editLog(room, 'e', () => '[999999,["nonsense",1]]'),
  'a fact about nobody': (room) => editLog(room, 'e', () => '[999999,["@ack",77,1]]'),
};

describe.concurrent('a stored room', () => {
  test('that cannot be replayed is set aside, and harms no other', async ({ cluster }) => {
    await cluster.start({ env: SHORT_LEASE });
    const kinds = Object.entries(DAMAGE);
    const [sound, ...victims] = await times(1 + kinds.length, async () => {
      const game = await ChainGame.start(cluster);
      await game.play(2);
      return game;
    });
    await cluster.node().kill();
    for (const [index, [, damage]] of kinds.entries()) {
      const room = await cluster.store.read(must(victims[index]).code);
      damage(room);
      await cluster.store.plant(room);
    }

    const node = await cluster.addNode();
    await expectIntact(must(sound));
    for (const [index, [kind]] of kinds.entries()) {
      const { code, players, owner } = must(victims[index]);
      for (const player of players) expect((await player.next('bye')).reason, kind).toBe('closed');
      await node.logged('room_set_aside', { room: code });
      expect((await cluster.store.lease(code))?.holder, kind).toBe('aside');
      expect(await cluster.store.log(code), kind).not.toEqual([]);
      await expectRefused(
        persist(() => owner.resume(owner)),
        'room_not_found',
      );
    }
  });

  test('whose keys hold something else harms no other', async ({ cluster }) => {
    await cluster.start({ env: SHORT_LEASE });
    const [sound, badLog, badLease] = await times(3, () => ChainGame.start(cluster));
    await cluster.node().kill();
    const { store } = cluster;
    await store.redis.set(store.key(must(badLog).code, 'log'), 'not a stream');
    await store.redis.set(store.key(must(badLease).code, 'lease'), 'not a lease');

    await cluster.addNode();
    await expectIntact(must(sound));
    expect(await must(badLog).owner.next('bye')).toMatchObject({ reason: 'closed' });
    await expectIntact(must(sound));
  });

  test.for([
    ['format', '999999'],
    ['game', 'chess'],
  ] as const)(
    'of a later %s is left for a node that can read it',
    async ([field, value], { cluster }) => {
      await cluster.start({ env: { PARLOR_LEASE_TTL: '500ms' } });
      const game = await ChainGame.start(cluster);
      await game.play(2);
      await cluster.node().stop();
      const readable = await cluster.store.read(game.code);
      const later = { ...readable };
      editLease(later, field, value);
      await cluster.store.plant(later);

      await cluster.start({ nodes: 2, gateways: 0 });
      await expectRefused((await cluster.connect()).watch(game.code), 'unavailable');
      expect(await cluster.store.read(game.code)).toEqual(later);

      await cluster.store.plant(readable);
      await expectIntact(game);
    },
  );
});
