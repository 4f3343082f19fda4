import { readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';

import { ROOT, button, eventually, expect, must, sees, test } from './support/index.ts';
import { enter, join, start } from './support/kit.ts';
import { Reader } from './support/reader.ts';

test("the tutorial's code and commands make Liar's Dice", async ({ cluster, browsers }) => {
  await cluster.start({ nodes: 1, gateways: 1 });
  const reader = new Reader(cluster);
  await reader.follow('docs/tutorial.md');
  const rulesIn = (folder: string) => readFileSync(joinPath(folder, 'liarsdice/game.lua'), 'utf8');
  expect(rulesIn(cluster.folder)).toBe(rulesIn(joinPath(ROOT, 'examples')));

  const local = must(/http:\/\/[\w.]+:\d+/.exec(must(reader.dev).lines.join('\n')))[0];
  await eventually('game dev to serve the last page saved', async () =>
    (await (await fetch(`${local}/g/liarsdice/`)).text()).includes('Liar!'),
  );

  const url = `${cluster.gateway().url}/g/liarsdice/`;
  const ann = await browsers.open(url);
  const code = await enter(ann, 'Play with friends', 'Ann', { 'Dice each': 1 });
  const bob = await browsers.open(`${url}?room=${code}`);
  await join(bob, 'Bob');
  await start(ann, bob);
  await button(ann, '1 × 6').click();
  await sees(bob, 'Ann bids 1 × 6');
  await button(bob, 'Liar!').click();
  await sees(ann, /There were \d\. (Ann|Bob) lost a die/);
  await sees(ann, /You win!|Bob wins/);
});

test("the README's game can be deployed and won", async ({ cluster }) => {
  await cluster.start({ nodes: 1, gateways: 1 });
  await new Reader(cluster).follow('README.md', '\n## ');
  const client = await cluster.connect<{ low: number; high: number }>();
  await client.create('guess', 'Ann');
  await client.command({ t: 'start' });
  for (let guesses = 0; guesses < 7 && client.view.phase === 'playing'; guesses++)
    await client.command({ t: 'guess', n: (client.state.low + client.state.high) >> 1 });
  expect(client.view.result).toMatchObject({ winner: 1 });
});
