import { join } from 'node:path';

import { WebSocket } from 'ws';

import type * as Library from '../../web/src/client/index.ts';
import { describe, englishReply, eventually, expect, must, test } from '../harness/index.ts';
import type { ChainState } from '../harness/index.ts';
import { RELEASES, TODAY, startBuild } from './builds.ts';

const stateOf = (client: Library.Client) => client.state.view?.state as ChainState | undefined;

/** Plays the turn after both players have seen it begin, and gives the word. */
async function play(players: Library.Client[], turn: number): Promise<string> {
  await eventually(`turn ${turn}`, () => players.every((it) => stateOf(it)?.turn === turn));
  const mover = must(players.find((it) => it.state.view?.you === stateOf(it)?.player));
  for (let choice = 0; ; choice++) {
    const word = englishReply(must(stateOf(mover)).link, turn, choice);
    const answer = await mover.send({ t: 'play', turn, word });
    if (answer.ok) return word;
    expect(answer.code).toBe('already_used');
  }
}

describe.concurrent.each(RELEASES)('the client library of $name', ({ sources }) => {
  test('plays through the death of a node, and of a gateway', async ({
    cluster,
    onTestFinished,
  }) => {
    const { Client } = (await import(join(sources, 'web/src/client/index.ts'))) as typeof Library;
    await startBuild(cluster, TODAY, { nodes: 2, gateways: 2 });
    const connect = () => {
      const socket = new WebSocket(`ws://${cluster.gateway().address}/ws`);
      // Node.js throws an error that has no listener. A browser only closes the socket.
      return socket.on('error', () => undefined) as Library.Socket;
    };
    const [an, binh] = [new Client('', { connect }), new Client('', { connect })];
    const players = [an, binh];
    onTestFinished(() => players.forEach((player) => player.close()));
    const statuses = new Set<Library.Status>();
    an.subscribe(({ status }) => statuses.add(status));

    const ok = { ok: true };
    const options = { lang: 'en' };
    expect(await an.enter({ t: 'create', game: 'wordchain', name: 'An', options })).toEqual(ok);
    const { code } = must(an.state.seat);
    expect(await binh.enter({ t: 'join', code, name: 'Bình' })).toEqual(ok);
    expect(await binh.send({ t: 'start' })).toMatchObject({ ok: false, code: 'not_owner' });
    expect(await binh.send({ t: 'ready', ready: true })).toEqual(ok);
    expect(await an.send({ t: 'start' })).toEqual(ok);
    const words = [await play(players, 1), await play(players, 2)];

    // Frozen first, so that the chat line is in flight when the node dies.
    const owner = await cluster.ownerOf(code);
    owner.freeze();
    const said = an.send({ t: 'chat', text: 'Still there?' });
    await owner.kill();
    words.push(await play(players, 3), await play(players, 4));
    expect(await said).toEqual(ok);
    expect(statuses).toContain('recovering');
    expect(statuses).not.toContain('reconnecting');

    await cluster.gateway().kill();
    words.push(await play(players, 5), await play(players, 6));
    expect(statuses).toContain('reconnecting');

    expect(await an.history({ from: 1 })).toMatchObject({
      page: { words: words.map((word) => ({ word })) },
    });
    expect(binh.state.chat).toMatchObject([{ name: 'An', text: 'Still there?' }]);
  });
});
