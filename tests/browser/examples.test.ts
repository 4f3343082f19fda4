/** Each example is deployed, and played to its end on its own page. */
import { readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';

import type { Page } from 'playwright-core';

import {
  type Cluster,
  PHONE,
  ROOT,
  accessibilityFaults,
  button,
  expect,
  must,
  sees,
  test,
} from './support/index.ts';
import { board, choose, enter, join, roomCode, start } from './support/kit.ts';

/** Gives the address of the game's page. */
async function deploy(cluster: Cluster, name: string): Promise<string> {
  await cluster.start({ nodes: 1, gateways: 1 });
  await cluster.deploy(joinPath(ROOT, 'examples', name));
  return `${cluster.gateway().url}/g/${name}/`;
}

/** The two pages, with that of the player whose turn it is first. */
async function inTurn(one: Page, other: Page): Promise<[Page, Page]> {
  const heading = await board(one).getByRole('heading', { name: /turn$/ }).textContent();
  return heading === 'Your turn' ? [one, other] : [other, one];
}

test('the starter game, against a friend', async ({ cluster, browsers }) => {
  const url = await deploy(cluster, 'starter');
  const ann = await browsers.open(url);
  const bob = await browsers.open(
    `${url}?room=${await enter(ann, 'Play with friends', 'Ann', { Goal: 5 })}`,
    PHONE,
  );
  await join(bob, 'Bob');
  await start(ann, bob);
  await button(ann, '+3').click();
  await button(bob, '+2').click();
  await sees(ann, 'Bob wins');
});

test("Liar's Dice: secret dice, a bid and a call", async ({ cluster, browsers }) => {
  const url = await deploy(cluster, 'liarsdice');
  const ann = await browsers.open(url);
  const code = await enter(ann, 'Play with friends', 'Ann', { 'Dice each': 1 });
  const bob = await browsers.open(`${url}?room=${code}`, PHONE);
  await join(bob, '<i>Bob</i>');
  await start(ann, bob);

  const faces = (page: Page) => board(page).getByRole('img', { name: /^(?!hidden)/ });
  expect(await faces(bob).count()).toBe(1);
  const bobs = await faces(bob).getAttribute('aria-label');
  const anns = await faces(ann).first().getAttribute('aria-label');
  await button(
    ann,
    must(['one', 'two', 'three'].find((face) => face !== anns && face !== bobs)),
  ).click();
  await ann.getByRole('button', { name: /^Bid 1 / }).click();
  await sees(bob, 'Ann bids at least');
  expect(await accessibilityFaults(bob)).toEqual([]);
  await button(bob, 'Liar!').click();
  await sees(ann, 'and the table had none');
  await sees(ann, '<i>Bob</i> wins');
});

test('Connect Four: strangers meet, and one makes a line', async ({ cluster, browsers }) => {
  const url = await deploy(cluster, 'connect4');
  const [ann, bob] = await Promise.all([browsers.open(url), browsers.open(url, PHONE)]);
  await enter(ann, 'Quick match', 'Ann');
  await enter(bob, 'Quick match', 'Bob');
  const [first, second] = await inTurn(ann, bob);
  expect(await accessibilityFaults(bob)).toEqual([]);
  for (const [move, column] of [4, 5, 4, 5, 4, 5, 4].entries())
    await (move % 2 ? second : first).getByRole('button', { name: `Column ${column}` }).click();
  await sees(first, 'You win!');
  await sees(second, 'Four in a row.');
  expect(await second.locator('.won').count()).toBe(4);
});

test('the quiz: a shared screen, phones and a latecomer (long)', async ({ cluster, browsers }) => {
  const url = await deploy(cluster, 'quiz');
  const screen = await browsers.open(`${url}?screen=new`);
  const code = await roomCode(screen);
  const phone = async (name: string) => {
    const page = await browsers.open(`${url}?room=${code}`, PHONE);
    await join(page, name);
    return page;
  };
  const ann = await phone('Ann');
  const [bob, cy] = await Promise.all([phone('Bob'), phone('Cy')]);
  await choose(ann, { Questions: 2, 'Seconds to answer': 120 });
  await expect.poll(() => screen.getByRole('definition').allTextContents()).toContain('120');
  await start(ann, bob, cy);

  const questions = readFileSync(joinPath(ROOT, 'examples/quiz/questions.lua'), 'utf8').split('\n');
  const answer = async (round: number, right: Page[], wrong: Page[]) => {
    await sees(screen, `Question ${round} of 2`);
    const asked = must(await board(screen).getByRole('heading').textContent());
    const [, correct, other] = must(questions.find((line) => line.includes(asked))).split('", "');
    for (const page of [...right, ...wrong]) {
      await sees(page, asked);
      await button(page, must(right.includes(page) ? correct : other)).click();
    }
    return must(correct);
  };
  const di = await phone('Di');
  await sees(di, 'You play from the next question.');
  await answer(1, [ann], [bob, cy]);
  expect(await accessibilityFaults(ann)).toEqual([]);
  await sees(screen, `The answer is ${await answer(2, [ann, di], [bob, cy])}.`);
  await sees(screen, 'Ann wins');
  const scores = screen.getByRole('region', { name: 'Scores' }).locator('b');
  expect(await scores.allTextContents()).toEqual(['220', '100', '0', '0']);
});
