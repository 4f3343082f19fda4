/** A world too large to save on the node's loop is saved by a worker, and stored in pieces. */
import { Adventurer, WORLD_ENV, eventually, expect, test } from '../harness/index.ts';

const PLACES = 1200;

function corridor(word: string): string {
  return JSON.stringify({
    format: 'parlor-world',
    version: 1,
    name: 'Corridor',
    start: 'r0',
    places: Array.from({ length: PLACES }, (_, n) => ({
      id: `r${n}`,
      name: `Room${n}`,
      // Letters of three bytes, so that pieces end in the middle of one.
      description: `${word} ${'ệ'.repeat(100)}`,
      exits: { north: `r${(n + 1) % PLACES}` },
      items: [{ name: `gem${n}x` }],
    })),
  });
}

test('a large world comes back whole from a snapshot in pieces', async ({ cluster }) => {
  await cluster.start({ nodes: 2, env: { ...WORLD_ENV, PARLOR_LEASE_TTL: '1s' } });
  const parlorctl = async (...args: string[]) => {
    const { exit, stdout, stderr } = await cluster.run('parlorctl', args);
    expect(exit?.code, stderr).toBe(0);
    return stdout;
  };
  const an = await Adventurer.arrive(cluster, 'An');

  // The first import makes it large. The others outgrow that snapshot.
  for (const word of ['first', 'second', 'third']) {
    await parlorctl('world', 'import', 'TAVERN', cluster.file(`${word}.json`, corridor(word)));
  }
  const fields = async () => (await cluster.store.log('TAVERN')).map(({ field }) => field);
  await eventually('a seal', async () => (await fields()).includes('seal'));
  expect(await fields()).not.toContain('s');
  expect((await fields()).filter((field) => field === 'p').length).toBeGreaterThan(4);

  await an.send('get gem0x');
  await an.send('north');
  const before = await parlorctl('world', 'export', 'TAVERN');
  await (await cluster.ownerOf('TAVERN')).kill();
  await an.client.recovered();

  expect(await an.type('look')).toContain('Room1');
  expect(await an.type('inventory')).toContain('gem0x');
  expect(await parlorctl('world', 'export', 'TAVERN')).toBe(before);
  expect(before).toContain('third');
  expect(await parlorctl('room', 'TAVERN')).toContain('seal');
});
