import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import {
  Process,
  describe,
  eventually,
  expect,
  must,
  programPath,
  test,
  type Cluster,
} from '../../harness/index.ts';
import { FAULT_LINE, Table, writeFiles, writeTally } from './tally.ts';

async function startDev(cluster: Cluster, folder: string) {
  const dev = new Process(programPath('parlorctl'), ['game', 'dev', folder], {
    PARLOR_LISTEN: '127.0.0.1:0',
    PARLOR_WEB_DIR: writeFiles(join(cluster.folder, 'client'), { 'index.html': '' }),
  });
  cluster.processes.push(dev);
  const url = new URL(must(/http:\S+/.exec(await dev.printed(/^Play at/))?.[0]));
  const children = readFileSync(`/proc/${dev.pid}/task/${dev.pid}/children`, 'utf8');
  return { dev, url, children: children.trim().split(' ') };
}

/** An orphan that nobody has reaped has no program any more. */
function isRunning(pid: string): boolean {
  return existsSync(`/proc/${pid}/exe`);
}

describe.concurrent('parlorctl game dev', () => {
  test('runs a game, shows its faults, deploys saves, and stops on Ctrl-C', async ({ cluster }) => {
    const folder = writeTally(cluster, 1);
    const { dev, url, children } = await startDev(cluster, folder);
    const open = () => Table.open(cluster, 'tally', { address: url.host });
    expect(await (await fetch(url)).text()).toContain('Step 1');

    const { owner } = await open();
    const place = `game.lua:${FAULT_LINE}: `;
    expect((await owner.attempt({ t: 'crash' })).problem).toContain(place);
    await dev.printed(new RegExp(`^${place}.*missing.*room ${owner.code}`));
    await owner.command({ t: 'say', text: 'red \u001b[31m' });
    expect(await dev.printed(/heard/)).toMatch(/^game\.lua:\d+: print:.*heard.*red \\u001b\[31m/);

    writeFiles(folder, { 'lib/step.lua': 'return return' });
    await dev.printed(/last good edition stays/);
    expect(dev.stderr).toMatch(/^lib\/step\.lua:1: /m);
    expect(await (await open()).add()).toBe(1);
    writeFiles(folder, { 'lib/step.lua': 'return 4' });
    await eventually('a second deploy', () => dev.stdout.match(/^Deployed/gm)?.length === 2);
    expect(await (await open()).add()).toBe(4);

    expect(children.filter(isRunning)).toHaveLength(3);
    dev.signal('SIGINT');
    expect((await dev.exited()).code).toBe(0);
    expect(children.filter(isRunning)).toEqual([]);
  });

  test('leaves nothing running when it is killed', async ({ cluster }) => {
    const { dev, children } = await startDev(cluster, writeTally(cluster, 1));
    expect(children.filter(isRunning)).toHaveLength(3);
    await dev.kill();
    await eventually('its children to end', () => !children.some(isRunning));
  });

  test('says what to install if there is no redis-server', async ({ cluster }) => {
    const words = [programPath('parlorctl'), 'game', 'dev', writeTally(cluster, 1)];
    const dev = new Process('env', [`PATH=${cluster.folder}`, ...words], {});
    expect((await dev.exited()).code).toBe(1);
    expect(dev.stderr).toContain('apt-get install redis-server');
  });
});
