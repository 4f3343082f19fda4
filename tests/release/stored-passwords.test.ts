import { ctl } from '../cluster/ops/report.ts';
import { Terminal, expect, must, test, type Cluster, type WorldState } from '../harness/index.ts';
import { RELEASES, TODAY, replaceBuild, startBuild } from './builds.ts';

const FIRST = must(RELEASES[0]);

/** Sends each line, and says whether that led to a character. */
async function logsIn(cluster: Cluster, ...lines: string[]): Promise<boolean> {
  const client = await cluster.connect<WorldState>();
  await client.join('TAVERN', 'guest');
  for (const text of lines) await client.command({ t: 'line', text });
  return client.state.ask === 'command';
}

async function dial(cluster: Cluster, bytes: string): Promise<Terminal> {
  const terminal = await Terminal.dial(cluster.gateway().addressOf('telnet'));
  terminal.write(Buffer.from(bytes, 'latin1'));
  return terminal;
}

test.concurrent('every password that was typed validly still opens', async ({ cluster }) => {
  const passwords = ['секретно', ' two  spaces ', 'a\ttab\x01\x7f', 'ma\u0323\u0302t kha\u0309u😀'];
  await startBuild(cluster, FIRST);
  for (const [n, password] of passwords.entries()) {
    expect(await logsIn(cluster, `An${n}`, password, password)).toBe(true);
  }
  await replaceBuild(cluster, TODAY);
  for (const [n, password] of passwords.entries()) {
    expect(await logsIn(cluster, `An${n}`, password), password).toBe(true);
  }
});

test.concurrent('a collapsed password opens for nobody, and is replaced', async ({ cluster }) => {
  // секретно and черепаха, in CP1251.
  const [own, other] = ['\xf1\xe5\xea\xf0\xe5\xf2\xed\xee', '\xf7\xe5\xf0\xe5\xef\xe0\xf5\xe0'];
  await startBuild(cluster, FIRST);
  await (await dial(cluster, `An\n${own}\n${own}\nget lantern\n`)).sees('You take');
  await (await dial(cluster, `An\n${other}\n`)).sees('The Taproom');

  await replaceBuild(cluster, TODAY);
  await (await dial(cluster, `An\n${other}\n`)).sees('not UTF-8');
  expect(await logsIn(cluster, 'An', '\ufffd'.repeat(8))).toBe(false);
  expect(await logsIn(cluster, 'An', '\ud800'.repeat(8))).toBe(false);

  const printed = await ctl(cluster, 'world', 'password', 'TAVERN', 'An');
  const password = must(/now: (\w{16})\n/.exec(printed)?.[1]);
  const owner = await dial(cluster, `An\n${password}\ndrop lantern\n`);
  await owner.sees('You drop a brass lantern');
});
