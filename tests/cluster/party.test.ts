/** What party games need of a room, through a node's death. The game is tests/support/party.h. */
import { describe, expect, must, test, times, type Client } from '../harness/index.ts';
import { LONG_LEASE, SHORT_LEASE, expectRefused, persist } from './expectations.ts';
import { useExtraGames } from './extra-games.ts';

const SCREEN = { t: 'create', game: 'party', screen: true };

async function expectInThrees(clients: Client[]): Promise<void> {
  const views = await Promise.all(clients.map((c) => c.until((view) => view.phase === 'playing')));
  expect(new Set(views.map(({ code }) => code)).size).toBe(clients.length / 3);
  for (const { players } of views) expect(players).toHaveLength(3);
}

describe.concurrent('a party', () => {
  test('keeps its screen, options, teams and late joiner through failovers', async ({
    cluster,
  }) => {
    await useExtraGames(cluster).start({ nodes: 3, env: SHORT_LEASE });
    const screen = await cluster.connect();
    const { code } = await persist(() => screen.request({ ...SCREEN, name: 'TV' }, 'room'));
    await (await cluster.ownerOf(code)).kill();
    expect(await screen.recovered()).toMatchObject({ code, owner: 0, players: [] });

    const [owner, late] = [await cluster.connect(), await cluster.connect()];
    await persist(() => owner.join(code, 'An'));
    await owner.command({ t: 'configure', seats: 5, options: { goal: 20 } });
    await owner.command({ t: 'team', team: 'red' });
    await times(2, () => owner.command({ t: 'bot', level: 'easy' }));
    await owner.command({ t: 'start' });
    await late.join(code, 'Bình');
    await (await cluster.ownerOf(code)).kill();
    await late.command({ t: 'add' });

    expect(await screen.until(({ state }) => (state as { total?: number })?.total)).toMatchObject({
      seats: 5,
      options: { goal: 20, step: 1 },
      setup: { [owner.id]: 'red' },
      state: { total: 1, late: 1, for: 0 },
    });
    expect(screen.all('session')).toEqual([]);
    expect(screen.all('bye')).toEqual([]);
  });

  test('states the second format, in lease and log, once it needs it', async ({ cluster }) => {
    await cluster.start({ env: LONG_LEASE });
    const owner = await cluster.connect();
    const { code } = await owner.create('wordchain', 'An');
    const formats = async () => [
      must(await cluster.store.lease(code))
        .raw.split(' ')
        .at(-1),
      (await cluster.store.log(code)).findLast(({ field }) => field === 's')?.value.slice(0, 11),
    ];
    await expectRefused(owner.command({ t: 'configure', seats: 1 }), 'bad_message');
    expect(await formats()).toEqual(['1.1', '{"format":1']);
    await owner.command({ t: 'configure', options: { lang: 'en' } });
    expect(await formats()).toEqual(['2.1', '{"format":2']);
  });
});

describe.concurrent('a quick match for three', () => {
  test('makes exactly 20 matches of 60 who ask at once', async ({ cluster }) => {
    await useExtraGames(cluster).start({ nodes: 2, gateways: 2, env: LONG_LEASE });
    const clients = await times(60, () => cluster.connect());
    await Promise.all(clients.map((client) => client.quick('party', 'Khách')));
    await expectInThrees(clients);
  });

  test('gathers those who waited on a node that died', async ({ cluster }) => {
    await useExtraGames(cluster).start({ nodes: 2, env: SHORT_LEASE });
    const clients = await times(3, () => cluster.connect());
    const ask = (index: number) => persist(() => must(clients[index]).quick('party', 'Khách'));
    await ask(0);
    const { code, waiting } = await ask(1);
    expect(waiting).toBe(true);
    await (await cluster.ownerOf(code)).kill();
    await ask(2);
    await expectInThrees(clients);
  });

  test('merges two rooms that are each part full', async ({ cluster }) => {
    await useExtraGames(cluster).start({ nodes: 2, env: LONG_LEASE });
    const clients = await times(3, () => cluster.connect());
    const ask = (index: number) => must(clients[index]).quick('party', 'Khách');
    await ask(0);
    const first = await ask(1);
    // The last place has been taken by someone who never arrives.
    const redis = cluster.redis.client;
    await redis.del(await redis.keys('parlor:quick:party:*'));
    expect(first.players).toHaveLength(2);
    await ask(2);
    await expectInThrees(clients);
  });
});
