import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { Process, ROOT, eventually, expect, must, programPath, test } from '../../harness/index.ts';
import { writeTally } from '../games/tally.ts';
import { ADMIN } from './report.ts';

test('an installation runs, as its units say, with its own pages and words', async ({
  cluster,
}) => {
  const prefix = join(cluster.folder, 'usr');
  const build = join(programPath('parlor-node'), '../..');
  const cmake = new Process('cmake', ['--install', build, '--prefix', prefix], {});
  expect((await cmake.exited()).code, cmake.tail()).toBe(0);
  for (const file of [
    'doc/parlor/copyright',
    'doc/parlor/CHANGELOG.md',
    'parlor/words/CREDITS.txt',
  ]) {
    expect(existsSync(join(prefix, 'share', file)), file).toBe(true);
  }

  const example = join(cluster.folder, 'roshambo.c');
  copyFileSync(join(ROOT, 'tests/conformance/example/roshambo.c'), example);
  const flags = ['-Wall', '-Werror', `-I${prefix}/include/parlor`, '-fsyntax-only'];
  const compiler = new Process('cc', [...flags, example], {});
  expect((await compiler.exited()).code, compiler.tail()).toBe(0);

  const words = ['game', 'dev', writeTally(cluster, 1)];
  const dev = new Process(join(prefix, 'bin/parlorctl'), words, { PARLOR_LISTEN: '127.0.0.1:0' });
  cluster.processes.push(dev);
  const url = must(/http:\S+/.exec(await dev.printed(/^Play at/))?.[0]);
  expect(await (await fetch(new URL('/parlor.js', url))).text()).toContain('export');
  await dev.stop();

  const redis = await cluster.addRedis();
  const startUnit = (name: string) => {
    const unit = readFileSync(join(prefix, `lib/systemd/system/${name}.service`), 'utf8');
    const path = must(/^ExecStart=(.*)/m.exec(unit)?.[1]);
    expect(path).toBe(join(prefix, 'bin', name));
    const server = new Process(path, [], {
      ...ADMIN,
      PARLOR_WEB_DIR: /^Environment=PARLOR_WEB_DIR=(.*)/m.exec(unit)?.[1],
      PARLOR_REDIS_URL: redis.url,
      PARLOR_LISTEN: '127.0.0.1:0',
    });
    cluster.processes.push(server);
    return server;
  };
  startUnit('parlor-node');
  const gateway = startUnit('parlor-gateway');
  const addressOf = async (door: string) =>
    must((await gateway.logged('listening', { door })).address);
  const [address, admin] = [await addressOf('web'), await addressOf('admin')];

  await eventually('a node', async () => (await fetch(`http://${address}/readyz`)).ok);
  expect(await (await fetch(`http://${address}/`)).text()).toContain('<title>Parlor</title>');
  expect(await (await fetch(`http://${admin}/`)).text()).toContain('<title>Parlor operations');
  const client = await cluster.connect<{ recent: { word: string }[] }>({ address });
  await client.create('wordchain', 'An', { lang: 'vi', bot: 'easy' });
  await client.command({ t: 'start' });
  expect(client.state.recent[0]?.word).toMatch(/^\p{L}+( \p{L}+)+$/u);
});
