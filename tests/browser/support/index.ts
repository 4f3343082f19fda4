/** The harness, with Chromium. Each test's gateways serve the built client. */
import type { Browser } from 'playwright-core';

import { WEB_DIR, expect, test as base } from '../../harness/index.ts';
import { Browsers, launchChromium } from './browser.ts';

export * from '../../harness/index.ts';
export * from './browser.ts';
export * from './shell.ts';

/** An uncaught error or a Content-Security-Policy violation in any page fails the test. */
export const test = base.extend<{ chromium: Browser; browsers: Browsers }>({
  chromium: [
    async ({}, use) => {
      const browser = await launchChromium();
      await use(browser);
      await browser.close();
    },
    { scope: 'file' },
  ],
  browsers: async ({ chromium, cluster, task, onTestFinished }, use) => {
    cluster.env.PARLOR_WEB_DIR = WEB_DIR;
    const browsers = new Browsers(chromium);
    onTestFinished(() => expect(browsers.takeFaults()).toEqual([]));
    await use(browsers);
    if (task.result?.state === 'fail') console.error(await browsers.describe());
    await browsers.close();
  },
});
