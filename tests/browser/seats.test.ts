import {
  PHONE,
  button,
  enter,
  expect,
  join,
  lasting,
  openTab,
  sees,
  test,
} from './support/index.ts';
import {
  TITLE,
  chainList,
  game,
  lobby,
  play,
  played,
  secondsLeft,
  startCluster,
} from './support/wordchain.ts';

const TROUBLE = 'Connection lost. Reconnecting…';

test('a host who goes to another app finds the lobby again as soon as the page is visible', async ({
  cluster,
  browsers,
}) => {
  await startCluster(cluster);
  const network = await cluster.proxy(cluster.gateway());
  const an = await browsers.open(network.url, PHONE);
  await an.clock.install();
  const code = await enter(an, TITLE, 'Play with friends', 'An');

  // The phone stops the page's timers and its socket. They stay stopped, so only waking can resume.
  await an.clock.pauseAt(await an.evaluate(() => Date.now() + 5000));
  network.cut();
  await sees(an, TROUBLE);
  const binh = await cluster.connect();
  await binh.join(code, 'Bình');
  await binh.until(({ players }) => players[0]?.connected === false);

  network.heal();
  await an.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await sees(an, 'Waiting for Bình to be ready.');
  expect(await an.getByText(TROUBLE).count()).toBe(0);
  await binh.until(({ players, owner }) => players[0]?.connected && players[0].id === owner);
});

test('a page resumes through another gateway when its own is killed or stopped', async ({
  cluster,
  browsers,
}) => {
  await startCluster(cluster, { gateways: 3 });
  const [first, second, third] = [cluster.gateway(0), cluster.gateway(1), cluster.gateway(2)];
  const balancer = await cluster.proxy(first);
  const [an, binh] = await game(browsers, balancer.url, third.url);

  // A word that is played while no gateway answers waits, and counts once.
  await first.kill();
  await sees(an, TROUBLE);
  await play(an, 'học sinh');
  balancer.target = second.port;
  await play(binh, 'sinh viên');

  balancer.target = third.port;
  await second.stop();
  await play(an, 'viên chức');
  for (const page of [an, binh]) {
    await expect.poll(() => played(page)).toEqual(['học sinh', 'sinh viên', 'viên chức']);
  }
  expect(await an.getByText(TROUBLE).count()).toBe(0);
});

test("the countdown follows the room's clock, and stands still while the room has no node", async ({
  cluster,
  browsers,
}) => {
  await startCluster(cluster);
  const an = await browsers.open(cluster.gateway().url);
  await an.clock.setFixedTime('2001-01-01');
  await enter(an, TITLE, 'Play a bot', 'An', ['Vietnamese']);
  const atFirst = await secondsLeft(an);
  expect(atFirst).toBeGreaterThan(240);
  expect(atFirst).toBeLessThanOrEqual(300);
  await expect.poll(() => secondsLeft(an)).toBeLessThan(atFirst);

  await cluster.node().stop();
  await sees(an, 'The room is recovering.');
  await lasting(300);
  const before = await secondsLeft(an);
  await lasting(1100);
  expect(await secondsLeft(an)).toBe(before);

  await cluster.addNode();
  await play(an, 'học sinh');
  await sees(chainList(an), 'học sinh');
  expect(await an.getByText('The room is recovering.').count()).toBe(0);
});

test('two tabs are two players, and each keeps its own seat', async ({ cluster, browsers }) => {
  await startCluster(cluster);
  const an = await browsers.open(cluster.gateway().url);
  await enter(an, TITLE, 'Play with friends', 'An');
  const binh = await openTab(an, an.url());
  await button(binh, 'Continue as An').waitFor();
  await join(binh, 'Bình');

  await Promise.all([an.reload(), binh.reload()]);
  await sees(an, 'An (you)');
  await sees(binh, 'Bình (you)');

  await binh.close();
  const later = await openTab(an, cluster.gateway().url);
  await button(later.getByRole('listitem').filter({ hasText: 'as Bình' }), 'Go back in').click();
  await sees(later, 'Bình (you)');

  await button(later, 'Leave').click();
  await sees(later, 'as An');
  expect(await later.getByText('as Bình').count()).toBe(0);
});

test('a private link moves a seat, and the page that lost it does not take it back unasked', async ({
  cluster,
  browsers,
}) => {
  await startCluster(cluster);
  const [an, binh] = await lobby(browsers, cluster.gateway().url);
  await button(binh, 'Move to another device').click();
  const phone = await browsers.open(await binh.getByLabel('Private link').inputValue(), PHONE);
  await sees(phone, 'Bình (you)');
  expect(phone.url()).toBe(an.url());

  await sees(binh, 'Your seat is now open in another tab or on another device.');
  await binh.reload();
  await button(binh, 'Continue as Bình').waitFor();
  await button(phone, 'I’m ready').click();
  await sees(an, 'Everyone is ready.');

  await button(binh, 'Continue as Bình').click();
  await sees(phone, 'Your seat is now open in another tab or on another device.');
});

test('a board whose styles were lost on the way is fetched again, and the seat kept', async ({
  cluster,
  browsers,
}) => {
  await startCluster(cluster);
  const an = await browsers.open(cluster.gateway().url);
  await an.route('**/Board-*.css', (request) => request.abort(), { times: 1 });
  await Promise.all([an.waitForEvent('load'), enter(an, TITLE, 'Play with friends', 'An')]);
  await button(an, 'Easy').click();
  await button(an, 'Start').click();
  expect(await an.getByRole('timer').evaluate((it) => getComputedStyle(it).display)).toBe('grid');
});
