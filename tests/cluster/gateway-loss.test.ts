import { ChainGame, describe, expect, lasting, test, type Cluster } from '../harness/index.ts';
import { LONG_LEASE, SHORT_LEASE, expectIntact } from './expectations.ts';

/** A game whose owner is to move, and is alone on the first gateway. */
async function ownerToMove(cluster: Cluster): Promise<ChainGame> {
  const limits = { PARLOR_TURN_LIMIT: '3s', PARLOR_GRACE: '1m' };
  await cluster.start({ gateways: 2, env: { PARLOR_LEASE_TTL: '2s', ...limits } });
  const game = await ChainGame.start(cluster, 'en', cluster.gateways);
  await game.play(game.mover === game.owner ? 2 : 1);
  return game;
}

describe.concurrent('when a gateway is lost', () => {
  test.for([
    ['kill', 1006],
    ['stop', 1012],
  ] as const)('by %s, sockets close with %i and turns wait', async ([end, code], { cluster }) => {
    const game = await ownerToMove(cluster);
    const dropped = game.owner;
    await cluster.gateway(0)[end]();
    expect(await dropped.closed()).toBe(code);
    await game.guest.until((view) => view.held);
    await lasting(4000);

    game.owner = await cluster.connect();
    await game.owner.resume(dropped, dropped.view.v);
    await expectIntact(game);
    expect(game.guest.view.held).toBeUndefined();
  });

  test('by a stop that another socket draws out, turns wait from the start', async ({
    cluster,
  }) => {
    await cluster.start({ gateways: 2, env: LONG_LEASE });
    const game = await ChainGame.start(cluster, 'en', cluster.gateways);
    const stopping = cluster.gateway(0);
    (await cluster.connect(stopping)).socket.pause(); // it will not answer the close frame
    const stopped = stopping.stop();
    expect(await game.owner.closed()).toBe(1012);
    stopping.freeze(); // with its link still open
    await game.guest.until((view) => view.held);
    stopping.thaw();
    await stopped;
  });

  test('the wait for a player who does not come back is bounded', async ({ cluster }) => {
    await cluster.start({ gateways: 2, env: { ...SHORT_LEASE, PARLOR_GRACE: '1s' } });
    const game = await ChainGame.start(cluster, 'en', cluster.gateways);
    await cluster.gateway(0).kill();
    const over = await game.guest.until((view) => view.phase === 'lobby', 60_000);
    expect(over.result).toMatchObject({ winner: 2, reason: 'left' });
  });

  test('together with the node, both players resume their game', async ({ cluster }) => {
    await cluster.start({ env: SHORT_LEASE });
    const game = await ChainGame.start(cluster);
    await game.play(3);
    const [owner, guest] = game.players;
    await Promise.all(cluster.processes.map((program) => program.kill()));

    await cluster.start();
    [game.owner, game.guest] = [await cluster.connect(), await cluster.connect()];
    await Promise.all([game.owner.resume(owner, owner.view.v), game.guest.resume(guest)]);
    await expectIntact(game);
  });

  test('to a freeze, it cannot take back a seat that was resumed elsewhere', async ({
    cluster,
  }) => {
    await cluster.start({ gateways: 2, env: SHORT_LEASE });
    const game = await ChainGame.start(cluster, 'en', cluster.gateways);
    const stale = game.owner;
    cluster.gateway(0).freeze();
    stale.send({ t: 'resign', seq: 100 });
    await game.guest.until((view) => view.held);
    game.owner = await cluster.connect(cluster.gateway(1));
    await game.owner.resume(stale);

    cluster.gateway(0).thaw();
    expect(await stale.next('bye')).toMatchObject({ reason: 'replaced' });
    await expectIntact(game);
  });
});

test("a player's own dropped connection stops no clock", async ({ cluster }) => {
  const game = await ownerToMove(cluster);
  game.owner.terminate();
  const over = await game.guest.until((view) => view.phase === 'lobby');
  expect(over.result).toMatchObject({ winner: 2, reason: 'timeout' });
});
