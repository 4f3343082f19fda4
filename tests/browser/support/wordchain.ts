import type { Locator, Page } from 'playwright-core';

import type { Cluster, Shape } from '../../harness/cluster.ts';
import type { Browsers } from './browser.ts';
import { enter, join, sees, start } from './shell.ts';

export const TITLE = 'Word chain';

/** The only words that leave two replies end in "học", so one of them opens. */
const WORDS = [
  'khoa học',
  'toán học',
  'học sinh',
  'sinh viên',
  'viên chức',
  'chức năng',
  'năng lượng',
  'học hành',
  'hành động',
  'động vật',
];

export function startCluster(cluster: Cluster, { env, ...shape }: Shape = {}): Promise<Cluster> {
  const PARLOR_WORDS_VI = cluster.file('school.txt', WORDS.join('\n'));
  return cluster.start({ ...shape, env: { PARLOR_WORDS_VI, PARLOR_TURN_LIMIT: '5m', ...env } });
}

/** An, the host, and Bình in a lobby for Vietnamese words. */
export async function lobby(
  browsers: Browsers,
  url: string,
  guestUrl = url,
): Promise<[Page, Page]> {
  const an = await browsers.open(url);
  const code = await enter(an, TITLE, 'Play with friends', 'An', ['Vietnamese']);
  const binh = await browsers.open(`${guestUrl}/r/${code}`);
  await join(binh, 'Bình');
  return [an, binh];
}

/** The same, with An to move. */
export async function game(browsers: Browsers, url: string, guestUrl = url): Promise<[Page, Page]> {
  const [an, binh] = await lobby(browsers, url, guestUrl);
  await start(an, binh);
  await sees(an, 'Your turn!');
  return [an, binh];
}

export function wordBox(page: Page): Locator {
  return page.getByRole('textbox', { name: 'Your word' });
}

export async function play(page: Page, word: string): Promise<void> {
  await page.getByRole('heading', { name: 'Your turn!' }).waitFor();
  await wordBox(page).fill(word);
  await wordBox(page).press('Enter');
}

export function chainList(page: Page): Locator {
  return page.getByRole('list', { name: 'The chain' });
}

/** The words that the page lists after the opening. */
export async function played(page: Page): Promise<string[]> {
  return (await chainList(page).locator('[lang]').allTextContents()).slice(1);
}

export async function secondsLeft(page: Page): Promise<number> {
  return Number(await page.getByRole('timer').textContent());
}
