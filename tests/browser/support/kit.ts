/** What a person does on a page that the lobby kit runs, in English. */
import type { Locator, Page } from 'playwright-core';

import { must } from '../../harness/wait.ts';
import { type Way, button } from './shell.ts';

/** What the game's `render` draws in. */
export function board(page: Page): Locator {
  return page.getByRole('region', { name: 'Game', exact: true });
}

export function seats(page: Page): Locator {
  return page.getByRole('region', { name: 'Players', exact: true });
}

/** Waits until a player's or a shared screen's page is inside a room, and gives its code. */
export async function roomCode(page: Page): Promise<string> {
  await button(page, 'Leave').waitFor();
  return must(/[?&](?:room|screen)=(\w{6})/.exec(page.url())?.[1], 'the page to be in a room');
}

/** Fills in options by their labels, at the door or in the owner's lobby. */
export async function choose(
  page: Page,
  options: Record<string, string | number | boolean>,
): Promise<void> {
  for (const [name, value] of Object.entries(options)) {
    const role = (kind: 'checkbox' | 'combobox' | 'spinbutton') =>
      page.getByRole(kind, { name, exact: true });
    const control = role('checkbox').or(role('combobox')).or(role('spinbutton'));
    if (typeof value === 'boolean') await control.setChecked(value);
    else if (await control.evaluate((it) => it.tagName === 'SELECT'))
      await control.selectOption(String(value));
    else await control.fill(String(value));
    await control.blur();
  }
}

/** From the game's page, `/g/NAME/`, into a new room. Gives the code. */
export async function enter(
  page: Page,
  way: Way,
  name: string,
  options: Record<string, string | number | boolean> = {},
): Promise<string> {
  await page.getByLabel('Your name').fill(name);
  await choose(page, options);
  await button(page, way).click();
  return roomCode(page);
}

/** From an invitation (`/r/CODE` or `?room=CODE`), or with `code` from the game's page. */
export async function join(page: Page, name: string, code?: string): Promise<void> {
  await page.waitForURL(/\/g\//);
  await page.getByLabel('Your name').fill(name);
  if (code) await page.getByLabel('Got a room code?').fill(code);
  await button(page, 'Join').click();
  await roomCode(page);
}

/** Starts a game, or the next one, and waits until everyone has its board. */
export async function start(host: Page, ...guests: Page[]): Promise<void> {
  for (const guest of guests) await button(guest, 'I’m ready').click();
  await host.getByRole('button', { name: /^(Start|Play again)$/ }).click();
  for (const page of [host, ...guests]) await seats(page).waitFor({ state: 'detached' });
}
