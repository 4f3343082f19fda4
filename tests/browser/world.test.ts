import type { Page } from 'playwright-core';

import {
  PASSWORD,
  PHONE,
  Terminal,
  WORLD_ENV,
  accessibilityFaults,
  button,
  codeOf,
  expect,
  sees,
  test,
} from './support/index.ts';

async function answer(page: Page, label: string, text: string): Promise<void> {
  const box = page.getByLabel(label, { exact: true });
  await box.fill(text);
  await box.press('Enter');
}

const type = (page: Page, line: string) => answer(page, 'Command', line);

async function makeCharacter(page: Page, name: string): Promise<void> {
  await answer(page, 'Your character’s name, old or new', name);
  expect(await page.getByLabel(`Choose a password for ${name}`).getAttribute('type')).toBe(
    'password',
  );
  await answer(page, `Choose a password for ${name}`, PASSWORD);
  await answer(page, 'The same password again', PASSWORD);
  await sees(page.getByRole('log'), 'Exits:');
}

test('the console has history and clickable exits, and shows text as text', async ({
  cluster,
  browsers,
}) => {
  await cluster.start({ env: WORLD_ENV });
  const an = await browsers.open(cluster.gateway().url);
  await an.getByRole('link', { name: 'Enter the tavern' }).click();
  await makeCharacter(an, 'An');
  const log = an.getByRole('log');

  const binh = await Terminal.dial(cluster.gateway().addressOf('telnet'));
  await binh.logIn('Bình');
  binh.write('say <img src=x onerror=alert(1)> <b>chào</b>\n');
  await sees(log, '<img src=x onerror=alert(1)> <b>chào</b>');
  expect(await log.locator('img, b').count()).toBe(0);

  await type(an, 'get lantern');
  await binh.sees('An takes a brass lantern.');
  const box = an.getByLabel('Command', { exact: true });
  await box.press('ArrowUp');
  await box.press('ArrowUp');
  expect(await box.inputValue()).toBe('get lantern');

  await button(log, 'up').click();
  await an.getByRole('heading', { name: 'The Landing' }).waitFor();
  await sees(log, 'Every floorboard');
  expect(await log.getByRole('button').allTextContents()).toEqual(['east', 'up', 'down']);
  await button(an.getByRole('group', { name: 'Exits' }), 'Down').click();
  await binh.sees('An arrives from above.');
  expect(await accessibilityFaults(an)).toEqual([]);

  await an.reload();
  await sees(log, 'Every floorboard');
  expect(await log.getByText('You take').count()).toBe(1);
  expect(await an.content()).not.toContain(PASSWORD);
});

test('a new world is shared by its link, and works on a dark phone', async ({
  cluster,
  browsers,
}) => {
  await cluster.start({ env: WORLD_ENV });
  const an = await browsers.open(cluster.gateway().url);
  await button(an, 'Make a world').click();
  const form = an.getByRole('dialog').locator('form');
  await form.getByRole('radio', { name: 'An empty clearing' }).check();
  await form.getByRole('button').last().click();
  await makeCharacter(an, 'An');
  expect(codeOf(an)).not.toBe('TAVERN');

  const binh = await browsers.open(an.url(), { ...PHONE, colorScheme: 'dark' });
  await makeCharacter(binh, 'Bình');
  await type(an, 'dig north Khu Vườn');
  await button(binh.getByRole('log'), 'north').click();
  await sees(binh.getByRole('log'), 'Khu Vườn');
  await button(binh, 'Help').click();
  await sees(binh, 'Pick something up');
  expect(await accessibilityFaults(binh)).toEqual([]);

  await type(binh, 'quit');
  await answer(binh, 'Your character’s name, old or new', 'binh');
  await answer(binh, 'Password for Bình', PASSWORD);
  await sees(binh.getByRole('log'), 'Khu Vườn');
});
