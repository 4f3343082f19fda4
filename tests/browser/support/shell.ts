/** What a person does on the pages that all games share, in English. */
import type { Locator, Page } from 'playwright-core';

import { must } from '../../harness/wait.ts';

export type Way = 'Play with friends' | 'Quick match' | 'Play a bot';

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole('button', { name, exact: true });
}

/** Waits until the page shows this text. */
export function sees(within: Page | Locator, text: string | RegExp): Promise<void> {
  return within.getByText(text).first().waitFor();
}

export function codeOf(page: Page): string {
  return must(/\/r\/(\w{6})/.exec(page.url())?.[1], 'the page to be in a room');
}

/** From the home page into a new room. `choices` are labels of radio buttons. Gives the code. */
export async function enter(
  page: Page,
  title: string,
  way: Way,
  name: string,
  choices: string[] = [],
): Promise<string> {
  await button(page.getByRole('region', { name: title }), way).click();
  const form = page.getByRole('dialog').locator('form');
  await form.getByLabel('Your name').fill(name);
  for (const name of choices) await form.getByRole('radio', { name, exact: true }).check();
  await form.getByRole('button').last().click();
  await page.waitForURL(/\/r\//);
  return codeOf(page);
}

/** From a room's invite link (the host's `page.url()`) into its lobby. */
export async function join(page: Page, name: string): Promise<void> {
  await page.getByLabel('Your name').fill(name);
  await button(page, 'Join').click();
  await button(page, 'Leave').waitFor();
}

export async function start(host: Page, ...guests: Page[]): Promise<void> {
  for (const guest of guests) await button(guest, 'I’m ready').click();
  await host.getByRole('button', { name: /^(Start|Play again)$/ }).click();
  for (const page of [host, ...guests]) {
    await page.getByRole('region', { name: /^Players/ }).waitFor({ state: 'detached' });
  }
}

/** Presses a button that asks first, such as Resign, and says yes. */
export async function confirm(page: Page, action: string): Promise<void> {
  await button(page, action).click();
  await button(page.getByRole('dialog'), action).click();
}
