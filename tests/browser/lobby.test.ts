import { button, codeOf, confirm, enter, expect, join, sees, test } from './support/index.ts';
import { TITLE, lobby, startCluster } from './support/wordchain.ts';

test('a lobby: chat, kick, bots, and a host who leaves', async ({ cluster, browsers }) => {
  await startCluster(cluster);
  const [an, binh] = await lobby(browsers, cluster.gateway().url);

  const markup = '<img src=x onerror=alert(1)> {name} $&';
  await binh.getByLabel('Message').fill(markup);
  await binh.getByLabel('Message').press('Enter');
  await sees(an.getByRole('log'), markup);
  await an.reload();
  await sees(an.getByRole('log'), markup);

  await button(an, 'Remove Bình').click();
  await sees(binh, 'The host removed you from the room.');
  await button(an, 'Hard').click();
  await sees(binh, 'Every seat in that room is taken.');
  await an.getByRole('button', { name: /^Remove/ }).click();
  await join(binh, '<b>Bình</b>');
  await sees(an, 'Waiting for <b>Bình</b> to be ready.');

  await button(binh, 'I’m ready').click();
  await button(an, 'Leave').click();
  await button(binh, 'Start').waitFor();
  const link = binh.url();
  await button(binh, 'Leave').click();
  await binh.waitForURL(cluster.gateway().url);
  await binh.goto(link);
  await sees(binh, /No room has that code|The room has closed/);
});

test('quick match: cancel, take a bot, or meet a stranger', async ({ cluster, browsers }) => {
  await startCluster(cluster, { gateways: 2 });
  const an = await browsers.open(cluster.gateway(0).url);
  await enter(an, TITLE, 'Quick match', 'An');
  await button(an, 'Cancel').click();

  await enter(an, TITLE, 'Quick match', 'An');
  await button(an, 'Easy').click();
  await an.getByRole('timer').waitFor();
  await confirm(an, 'Leave');

  await enter(an, TITLE, 'Quick match', 'An');
  await sees(an, 'Looking for an opponent');
  const binh = await browsers.open(cluster.gateway(1).url);
  await enter(binh, TITLE, 'Quick match', 'Bình');
  await sees(an.getByRole('list', { name: 'Scores' }), 'Bình');
  await sees(binh.getByRole('list', { name: 'Scores' }), 'An');
  expect(codeOf(binh)).toBe(codeOf(an));
});

test('the host changes options and seats between games', async ({ cluster, browsers }) => {
  await startCluster(cluster);
  const [an, binh] = await lobby(browsers, cluster.gateway().url);
  expect(await button(binh, 'Change options').count()).toBe(0);

  await button(an, 'Change options').click();
  for (const name of ['English', '5']) await an.getByRole('radio', { name, exact: true }).check();
  await button(an, 'Save').click();
  await an.getByRole('dialog').waitFor({ state: 'detached' });
  await sees(binh.getByRole('region', { name: 'Players 2/5' }), 'English');
});
