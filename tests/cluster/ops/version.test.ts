import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT, WORLD_ENV, describe, expect, must, programPath, test } from '../../harness/index.ts';
import { ctl } from './report.ts';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const VERSION = must(/project\(parlor VERSION (\S+)/.exec(read('CMakeLists.txt'))?.[1]);

describe.concurrent('--version', () => {
  test('gives the name, the version and the formats that a cluster is seen to use', async ({
    cluster,
  }) => {
    await cluster.start({ env: WORLD_ENV });
    const formats: string[] = [];
    let code = '';
    for (const game of ['entente', 'pong', 'wordchain', 'world']) {
      const owner = await cluster.connect();
      ({ code } = await owner.create(game, 'An'));
      if (game !== 'world') await owner.command({ t: 'configure' }); // which needs the latest format
      formats.push(`${game} ${(await cluster.store.lease(code))?.raw.split(' ').at(-1)}`);
    }
    const file = JSON.parse(await ctl(cluster, 'world', 'export', code)) as { version: number };
    const link = `link ${/LINK_VERSION = (\d+)/.exec(read('common/link.h'))?.[1]}`;
    const rooms = `rooms ${formats.join(', ')}`;

    for (const [name, speaks] of Object.entries({
      'parlor-gateway': link,
      'parlor-node': `${link}; ${rooms}`,
      parlorctl: `${link}; ${rooms}; world files ${file.version}`,
    })) {
      const { exit, stdout } = await cluster.run(name, ['--version']);
      expect(exit?.code).toBe(0);
      expect(stdout.replace(/commit \S+; /, '')).toBe(`${name} ${VERSION} (${speaks})\n`);
      expect(/commit (\S+); /.exec(stdout)?.[1] ?? '').toBe(commitIn(builtCommitFile()));
    }
  });

  test('has a section in the changelog', () => {
    expect(/^## (\S+)/m.exec(read('CHANGELOG.md'))?.[1]).toBe(VERSION);
  });

  test('gets its commit from git or the environment, and does without', ({ cluster }) => {
    const { folder } = cluster;
    const output = join(folder, 'commit.c');
    const run = (command: string, args: string[], env = {}) =>
      execFileSync(command, args, { cwd: folder, env: { PATH: process.env.PATH, ...env } });
    const git = (...args: string[]) =>
      run('git', ['-c', 'user.name=An', '-c', 'user.email=an@example.com', ...args]).toString();
    const find = (source: string, env = {}) => {
      run('cmake', [`-DSOURCE=${source}`, '-P', join(ROOT, 'cmake/commit.cmake')], env);
      return commitIn(output);
    };

    git('init', '--quiet');
    git('add', cluster.file('source.c', 'first'));
    git('commit', '--message', 'Begin');
    const head = git('rev-parse', 'HEAD').slice(0, 12);
    expect(find(folder)).toBe(head);

    const written = statSync(output).mtimeMs;
    find(folder);
    expect(statSync(output).mtimeMs, 'a needless write causes a rebuild').toBe(written);

    writeFileSync(join(folder, 'source.c'), 'second');
    expect(find(folder)).toBe(`${head}-modified`);

    const unpacked = join(folder, 'unpacked');
    mkdirSync(unpacked);
    expect(find(unpacked)).toBe('');
    expect(find(unpacked, { PARLOR_COMMIT: 'f00d' })).toBe('f00d');
  });
});

function builtCommitFile(): string {
  return join(programPath('parlor-node'), '../../common/commit.c');
}

function commitIn(file: string): string | undefined {
  return /"(.*)"/.exec(readFileSync(file, 'utf8'))?.[1];
}
