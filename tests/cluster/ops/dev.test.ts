import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

import {
  ChainGame,
  Process,
  ROOT,
  describe,
  expect,
  must,
  programPath,
  reservePort,
  test,
  type Cluster,
  type Env,
} from '../../harness/index.ts';

/** ./dev, with the programs under test, and a folder and ports of its own. */
async function dev(cluster: Cluster, args: string[], env: Env = {}): Promise<Process> {
  const script = new Process(join(ROOT, 'dev'), args, {
    ...cluster.env,
    PARLOR_REDIS_URL: undefined,
    PARLOR_BIN: dirname(programPath('parlor-node')),
    PARLOR_DEV_DIR: join(cluster.folder, 'up'),
    PARLOR_DEV_REDIS_PORT: String(await reservePort()),
    PARLOR_ADMIN_LISTEN: '127.0.0.1:0',
    PARLOR_TELNET_LISTEN: '127.0.0.1:0',
    ...env,
  });
  cluster.processes.push(script);
  return script;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe.concurrent('./dev up', () => {
  test('runs a cluster that survives a node, and Ctrl-C stops all of it', async ({ cluster }) => {
    const up = await dev(cluster, ['up']);
    const pids = must((await up.printed(/kill -9/)).match(/(?<= )\d+/g)).map(Number);
    const url = new URL(must(/Play +(\S+)/.exec(up.stdout)?.[1]));
    const children = readFileSync(`/proc/${up.pid}/task/${up.pid}/children`, 'utf8');
    const started = children.trim().split(' ').map(Number);
    expect(started).toHaveLength(4);
    expect(await (await fetch(url)).text()).toContain('<title>Parlor');

    const via = { address: url.host };
    const game = await ChainGame.start(cluster, 'en', [via, via]);
    process.kill(must(pids[0]), 'SIGKILL');
    await up.printed(/node1 has stopped/);
    await game.play(2);

    const [rooms, again] = [await dev(cluster, ['ctl', 'rooms']), await dev(cluster, ['up'])];
    await Promise.all([rooms.exited(), again.exited()]);
    expect(rooms.stdout).toContain(game.code);
    expect(again.stderr).toContain('already runs here');

    up.signal('SIGINT');
    expect((await up.exited()).code).toBe(0);
    expect(started.filter(isRunning)).toEqual([]);
  });

  test('says what to do about a port in use', async ({ cluster }) => {
    const taken = await cluster.addRedis();
    for (const [variable, value] of [
      ['PARLOR_DEV_REDIS_PORT', String(taken.port)],
      ['PARLOR_LISTEN', taken.address],
      ['PARLOR_TELNET_LISTEN', taken.address],
    ] as const) {
      const up = await dev(cluster, ['up'], { [variable]: value });
      expect((await up.exited()).code).toBe(1);
      expect(up.stderr).toContain('in use');
      expect(up.stderr).toContain(variable);
    }
    expect(await taken.client.dbsize()).toBe(0);
  });

  test('says what to do about a Redis out of reach', async ({ cluster }) => {
    const { url } = await cluster.prepareRedis();
    const up = await dev(cluster, ['up'], { PARLOR_REDIS_URL: url });
    expect((await up.exited()).code).toBe(1);
    expect(up.stderr).toContain('start the Redis that PARLOR_REDIS_URL names, or unset it');
  });
});
