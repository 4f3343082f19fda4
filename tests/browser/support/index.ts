/** The harness, with Chromium. Each test's gateways serve the built client. */
import type { Browser } from 'playwright-core';

import { WEB_DIR, test as base } from '../../harness/index.ts';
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
  browsers: async ({ chromium, cluster, task }, use) => {
    cluster.env.PARLOR_WEB_DIR = WEB_DIR;
    const browsers = new Browsers(chromium);
    await use(browsers);
    if (task.result?.state === 'fail') console.error(await browsers.describe());
    const faults = browsers.takeFaults();
    await browsers.close();
    if (faults.length > 0) throw new Error(faults.join('\n'));
  },
});
