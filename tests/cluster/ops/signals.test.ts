import { ChainGame, Process, describe, expect, programPath, test } from '../../harness/index.ts';

describe.concurrent('SIGHUP', () => {
  test('is logged by a node and a gateway, and play goes on', async ({ cluster }) => {
    await cluster.start();
    const game = await ChainGame.start(cluster);
    for (const server of [cluster.node(), cluster.gateway()]) {
      process.kill(server.pid, 'SIGHUP');
      expect((await server.logged('sighup_ignored')).hint).toContain('nothing to reload');
    }
    await game.play(2);
  });

  test('ends parlorctl', async ({ cluster }) => {
    await cluster.start({ gateways: 0 });
    const top = new Process(programPath('parlorctl'), ['top'], cluster.env);
    cluster.processes.push(top);
    await top.printed(new RegExp(cluster.node().id));
    const exit = top.exited();
    process.kill(top.pid, 'SIGHUP');
    expect((await exit).signal).toBe('SIGHUP');
  });
});
