import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import ts from 'typescript';

import type { Cluster } from '../../harness/cluster.ts';
import { ROOT } from '../../harness/programs.ts';

export const TITLE = 'Tally <b>&';
const SOURCES = join(ROOT, 'tests/browser/tally');

function compiledPage(): string {
  const source = readFileSync(join(SOURCES, 'page.ts'), 'utf8');
  return ts.transpile(source.replace(/from '.*'/, `from '/parlor.js'`), {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ES2022,
  });
}

/**
 * Deploys Tally, and gives the address of its page. With a `heading`, which becomes the page's
 * title, it has a page of its own; without one, it gets the built-in page.
 */
export async function deployTally(
  cluster: Cluster,
  { name = 'tally', heading }: { name?: string; heading?: string } = {},
): Promise<string> {
  const folder = join(cluster.folder, name);
  mkdirSync(heading ? join(folder, 'web') : folder, { recursive: true });
  copyFileSync(join(SOURCES, 'game.lua'), join(folder, 'game.lua'));
  if (heading) {
    const page = `<!doctype html><meta charset="utf-8"><title>${heading}</title>
      <script type="module">${compiledPage()}</script>`;
    writeFileSync(join(folder, 'web/index.html'), page);
  }
  await cluster.deploy(folder);
  return `${cluster.gateway().url}/g/${name}/`;
}
