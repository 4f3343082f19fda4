import { ChainGame, describe, expect, test, type ChainState } from '../harness/index.ts';
import { LONG_LEASE, expectIntact, expectRefused } from './expectations.ts';

const TWO_GATEWAYS = { gateways: 2, env: LONG_LEASE };

describe.concurrent('a seat', () => {
  test('is resumed through another gateway, with the chat said while seated', async ({
    cluster,
  }) => {
    await cluster.start(TWO_GATEWAYS);
    const owner = await cluster.connect<ChainState>();
    const guest = await cluster.connect<ChainState>();
    await owner.create('wordchain', 'An', { lang: 'en' });
    await owner.command({ t: 'chat', text: 'before' });
    await guest.join(owner.code, 'Bình');
    const game = new ChainGame(owner, guest);
    await game.begin();
    await game.play(3);

    guest.terminate();
    const away = await owner.until((view) => view.players[1]?.connected === false);
    expect(away.held).toBeUndefined();
    await owner.command({ t: 'chat', text: 'while away' });

    game.guest = await cluster.connect(cluster.gateway(0));
    await expectRefused(game.guest.resume({ code: game.code, token: 'guess' }), 'bad_token');
    const back = await game.guest.resume(guest, guest.view.v);
    expect(back).toMatchObject({ you: 2, ack: guest.view.ack, state: { turn: 4 } });
    await expectIntact(game);
    expect(game.guest.all('event').map(({ text }) => text)).toEqual(['while away']);
  });

  test('goes to a second socket, and the first can change nothing', async ({ cluster }) => {
    await cluster.start(TWO_GATEWAYS);
    const game = await ChainGame.start(cluster);
    const first = game.guest;
    game.guest = await cluster.connect(cluster.gateway(0));
    await game.guest.resume(first);
    first.send({ t: 'resign', seq: 100 });
    expect(await first.next('bye')).toMatchObject({ reason: 'replaced' });
    await expectRefused(first.command({ t: 'resign' }), 'not_in_room');
    await first.close();

    await expectIntact(game);
    expect(game.guest.view.ack).toBeLessThan(100);
    const seats = game.owner.all('room').flatMap(({ players }) => players);
    expect(seats.filter(({ connected }) => !connected)).toEqual([]);
  });

  test('is given up when its grace runs out', async ({ cluster }) => {
    await cluster.start({ gateways: 2, env: { ...LONG_LEASE, PARLOR_GRACE: '1s' } });
    const { owner, guest } = await ChainGame.start(cluster);
    owner.terminate();
    const alone = await guest.until((view) => view.phase === 'lobby');
    expect(alone).toMatchObject({ owner: 2, result: { winner: 2, reason: 'left' } });

    await expectRefused((await cluster.connect()).resume(owner), 'bad_token');
  });

  test('has its commands applied in order and once, however they are sent', async ({ cluster }) => {
    await cluster.start(TWO_GATEWAYS);
    const { owner, guest } = await ChainGame.lobby(cluster);
    for (const seq of [1, 2, 2, 1, 5, 3, 6]) owner.send({ t: 'chat', seq, text: `line ${seq}` });
    await guest.next('event', ({ text }) => text === 'line 6');
    expect(guest.all('event').map(({ text }) => text)).toEqual(
      [1, 2, 5, 6].map((n) => `line ${n}`),
    );
    await owner.next('event', ({ text }) => text === 'line 6');
    expect(owner.all('ack').map(({ ack }) => ack)).toEqual(expect.arrayContaining([2, 5]));
  });
});

test('a NUL or half an emoji in a string is cleaned like any other stray', async ({ cluster }) => {
  await cluster.start({ env: LONG_LEASE });
  const an = await cluster.connect();
  expect((await an.create('wordchain', 'A\0n')).players[0]?.name).toBe('An');
  const lines = {
    'a\0\0b': 'ab',
    '\\u0000 \\\0!': '\\u0000 \\!',
    'cut \ud83d': 'cut \ufffd',
    '\ude00\ud83d😀': '\ufffd\ufffd😀',
  };
  for (const [text, shown] of Object.entries(lines))
    expect(await an.command({ t: 'chat', text })).toMatchObject({ text: shown });
  an.send(String.raw`{"t":"chat","seq":9,"text":"\uD83D\uD83D\uDE00"}`);
  await an.next('event', ({ text }) => text === '\ufffd😀');

  const stranger = await cluster.connect();
  await expectRefused(stranger.resume({ code: an.code, token: `${an.token}\0` }), 'bad_token');
});

describe.concurrent('a watcher', () => {
  test('sees what is public, hears no chat and cannot act', async ({ cluster }) => {
    await cluster.start(TWO_GATEWAYS);
    const game = await ChainGame.start(cluster);
    const watcher = await cluster.connect<ChainState>();
    expect((await watcher.watch(game.code)).you).toBeUndefined();
    expect(await watcher.attempt({ t: 'resign' })).toMatchObject({ t: 'error' });

    await game.owner.command({ t: 'chat', text: 'between us' });
    await game.play(2);
    await game.guest.command({ t: 'resign' });
    const over = await watcher.until((view) => view.phase === 'lobby');
    expect(over.state?.recent.slice(-2).map(({ word }) => word)).toEqual(game.words);
    expect(over.result).toEqual({ winner: 1, reason: 'resigned' });
    expect(JSON.stringify(watcher.messages)).not.toContain('between us');

    await watcher.request({ t: 'leave' }, 'bye');
    expect((await watcher.create('wordchain', 'Chi')).you).toBe(1);
  });
});
