import { Refused, eventually, expect, type ChainClient, type ChainGame } from '../harness/index.ts';

/** Short enough to wait out. On a busy machine it may lapse by itself, which tests must allow. */
export const SHORT_LEASE = { PARLOR_LEASE_TTL: '1s' };
/** Longer than any wait, so a test that passes with it owes nothing to a lease running out. */
export const LONG_LEASE = { PARLOR_LEASE_TTL: '2m' };

/** The words played in a room, without the opening. */
export async function chainOf(client: ChainClient): Promise<string[]> {
  const page = await client.request({ t: 'history', from: 1 }, 'history');
  return (page.words as { word: string }[]).map(({ word }) => word);
}

/** The game goes on with the same seats and each word once, and no view went back in time. */
export async function expectIntact(game: ChainGame): Promise<void> {
  await game.play(2);
  for (const player of game.players) {
    expect(await chainOf(player)).toEqual(game.words);
    expect(player.state.turn).toBe(game.words.length + 1);
    expect(player.view.players.map(({ id }) => id)).toEqual([1, 2]);
    const versions = player.all('room').map(({ v }) => v);
    expect(versions).toEqual([...versions].sort((a, b) => a - b));
    expect(player.all('bye')).toEqual([]);
  }
}

export async function expectRefused(entry: Promise<unknown>, code: string): Promise<void> {
  await expect(entry).rejects.toMatchObject({ code });
}

/** Repeats an entry for as long as the answer is `unavailable`, as a client should. */
export async function persist<T>(enter: () => Promise<T>): Promise<T> {
  const { outcome } = await eventually('an answer other than `unavailable`', async () => {
    const outcome = enter();
    const failure: unknown = await outcome.then(() => undefined).catch((error: unknown) => error);
    return !(failure instanceof Refused && failure.code === 'unavailable') && { outcome };
  });
  return outcome;
}

/** Waits until `read` gives this value. Vitest's own polling does not work in concurrent tests. */
export async function expectSoon<T>(read: () => T | Promise<T>, wanted: T): Promise<void> {
  await eventually(`${String(read)} to be ${JSON.stringify(wanted)}`, async () => {
    expect(await read()).toEqual(wanted);
    return true;
  });
}
