import { execFile } from 'node:child_process';
import { join } from 'node:path';

import { ROOT, expect, test } from '../harness/index.ts';
import { RELEASES } from './builds.ts';

const BUILD = join(ROOT, 'build/check');

/** Runs a command to its end. There is an `error` if it failed. */
function outputOf(command: string, args: string[]): Promise<{ stdout: string; error?: string }> {
  return new Promise((resolve) => {
    execFile(command, args, (error, stdout) => resolve({ stdout, error: error?.message }));
  });
}

test.for(RELEASES)('the example game of $name compiles here, and conforms', async ({ name }) => {
  const target = `released_game_${name}`;
  // Warnings are errors in this build.
  const compiled = await outputOf('cmake', ['--build', BUILD, '--target', target]);
  expect(compiled.error, compiled.stdout).toBeUndefined();
  const played = await outputOf(join(BUILD, 'tests', target), []);
  expect(played.error, played.stdout).toBeUndefined();
  expect(played.stdout).toMatch(/[1-9]\d* games ended/);
});
