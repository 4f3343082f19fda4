import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import axe from 'axe-core';
import {
  chromium,
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  type Page,
} from 'playwright-core';

import { PATIENCE_MS, must } from '../../harness/wait.ts';

export const PHONE = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };

/**
 * Each window's own toolbar is made of web pages, which would double the cost of a test. This list
 * replaces Playwright's, so it ends with those of Playwright's that matter here.
 */
const FEATURES_OFF = [
  'InitialWebUI',
  'PreloadTopChromeWebUI',
  'SpareRendererForSitePerProcess',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'WebUIOmniboxPopup',
  'WebUIReloadButton',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'PaintHolding',
  'Translate',
];

/** Starts $PARLOR_CHROMIUM, or the Chromium on PATH. */
export function launchChromium(): Promise<Browser> {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)));
  const executablePath = must(
    process.env.PARLOR_CHROMIUM ?? onPath.find(existsSync),
    'chromium on PATH, or PARLOR_CHROMIUM',
  );
  return chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic', `--disable-features=${FEATURES_OFF.join()}`],
  });
}

/** One test's browsers. Each has storage of its own, as another person's would. */
export class Browsers {
  private readonly contexts: BrowserContext[] = [];
  private readonly faults: string[] = [];

  constructor(private readonly browser: Browser) {}

  /** An English, light, desktop browser unless told otherwise. For a second tab, see `openTab`. */
  async open(url: string, options: BrowserContextOptions = {}): Promise<Page> {
    const context = await this.browser.newContext({
      locale: 'en-GB',
      reducedMotion: 'reduce',
      ...options,
    });
    this.contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    context.on('weberror', (failure) => this.faults.push(String(failure.error().stack)));
    context.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) this.faults.push(message.text());
    });
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }

  /** What each open page says. */
  async describe(): Promise<string> {
    const pages = this.contexts.flatMap((context) => context.pages());
    const texts = pages.map(
      async (page) => `--- ${page.url()}\n${await page.locator('body').ariaSnapshot()}`,
    );
    return (await Promise.all(texts)).join('\n');
  }

  /** The uncaught errors and Content-Security-Policy violations since the last call. */
  takeFaults(): string[] {
    return this.faults.splice(0);
  }

  async close(): Promise<void> {
    await Promise.all(this.contexts.map((context) => context.close()));
  }
}

/** Another tab of the same browser. */
export async function openTab(beside: Page, url: string): Promise<Page> {
  const page = await beside.context().newPage();
  await page.goto(url);
  return page;
}

/** What axe-core finds wrong with the page as it stands, and whether it scrolls sideways. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.evaluate(`if (!window.axe) { ${axe.source} }`);
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run({ resultTypes: ['violations'] })`,
  );
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary ?? ''}`),
  );
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  return width > must(page.viewportSize()).width ? [...faults, `${width}px wide`] : faults;
}
