import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { ChainGame, ROOT, describe, expect, test } from '../../harness/index.ts';

const PROGRAMS = ['parlor-node', 'parlor-gateway', 'parlorctl'];
const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

describe.concurrent('every program', () => {
  test('lists in --help the settings and defaults of docs/settings.md', async ({ cluster }) => {
    await cluster.prepareRedis();
    const sections = read('docs/settings.md').split(/^## /m);
    for (const name of PROGRAMS) {
      const documented = sections
        .filter((text) => text.startsWith('Every program\n') || text.startsWith(`${name}\n`))
        .flatMap((text) => [...text.matchAll(/^\| `(PARLOR_\w+)` \| `?(.*?)`? \|/gm)]);
      const { exit, stdout } = await cluster.run(name, ['--help']);
      const listed = [...stdout.matchAll(/^ {2}(PARLOR_\w+) \((.*)\)$/gm)];
      const pairs = (matches: string[][]) => matches.map((m) => m.slice(1).join('=')).sort();
      expect(exit?.code).toBe(0);
      expect(listed.length).toBeGreaterThan(0);
      expect(pairs(documented), name).toEqual(pairs(listed));
    }
  });

  test('names the variable that it cannot accept', async ({ cluster }) => {
    await cluster.prepareRedis();
    for (const name of PROGRAMS) {
      const args = name === 'parlorctl' ? ['status'] : [];
      const { exit, stderr } = await cluster.run(name, args, { PARLOR_LEASE_TTL: 'soon' });
      expect([exit?.code, stderr]).toEqual([1, expect.stringContaining('PARLOR_LEASE_TTL')]);
    }
  });

  test('logs one JSON line an event, and no secret', async ({ cluster }) => {
    const password = 'correct-horse';
    await cluster.start({ nodes: 2, redis: { password }, env: { PARLOR_LOG_LEVEL: 'debug' } });
    const game = await ChainGame.start(cluster);
    await game.owner.command({ t: 'chat', text: 'between us two' });
    await (await cluster.connect()).resume(game.guest);
    const first = await cluster.ownerOf(game.code);
    await first.stop();
    await game.owner.recovered();
    const second = await cluster.ownerOf(game.code);
    const servers = [first, second, cluster.gateway()];
    for (const server of servers.slice(1).reverse()) await server.stop();

    for (const server of servers) {
      expect(server.log.length).toBe(server.lines.length);
      for (const line of server.log) expect(line.node ?? line.gateway).toBeTruthy();
      for (const secret of [password, 'between us', game.owner.token, game.guest.token]) {
        expect(server.stderr).not.toContain(secret);
      }
    }
    for (const node of [first, second]) {
      expect(node.log).toContainEqual(expect.objectContaining({ node: node.id, room: game.code }));
    }
  });
});
