/** A program written against a released client library compiles and runs against this tree's. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import ts from 'typescript';
import { vi } from 'vitest';

import * as today from '../../web/src/client/index.ts';
import { ROOT, describe, expect, must, test } from '../harness/index.ts';
import { RELEASES } from './builds.ts';

const FOLDER = 'web/src/client';
const OPTIONS: ts.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ['lib.es2023.d.ts', 'lib.dom.d.ts'],
  types: [],
  skipLibCheck: true,
};

function exportsOf(file: string): string[] {
  const program = ts.createProgram([file], OPTIONS);
  const checker = program.getTypeChecker();
  const module = must(checker.getSymbolAtLocation(must(program.getSourceFile(file))));
  return checker.getExportsOfModule(module).map(({ name }) => name);
}

function typeErrorsOf(file: string): string[] {
  return ts
    .getPreEmitDiagnostics(ts.createProgram([file], OPTIONS))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'));
}

describe.for(RELEASES)('the client library of $name', ({ sources }) => {
  const released = join(sources, FOLDER);

  test('has every name and type in this one', async ({ cluster }) => {
    const values = Object.keys((await import(join(released, 'index.ts'))) as object);
    const present = join(ROOT, FOLDER, 'index');
    const program = `
      import * as released from '${released}/index';
      import * as today from '${present}';
      import type { ${exportsOf(join(released, 'index.ts')).join(', ')} } from '${present}';

      // Private members would make the classes differ, and methods are compared too loosely.
      type Public = {
        [K in keyof released.Client]: released.Client[K] extends (...args: infer A) => infer R
          ? (...args: A) => R
          : released.Client[K];
      };
      type Values = Pick<typeof released, ${values.map((name) => `'${name}'`).join(' | ')}>;
      const library: Omit<Values, 'Client' | 'pageClient'> & {
        Client: new (...args: ConstructorParameters<typeof released.Client>) => Public;
        pageClient: () => Public;
      } = today;`;
    expect(typeErrorsOf(cluster.file('program.ts', program))).toEqual([]);
  });

  // Its tests keep their own constants, and are given this tree's public names.
  describe.for(readdirSync(released).filter((file) => file.endsWith('.test.ts')))(
    'has its %s passed by this one',
    async (file) => {
      for (const [module, name] of [
        ['client.ts', 'Client'],
        ['protocol.ts', 'parseCode'],
      ] as const) {
        vi.doMock(join(released, module), async (original) => ({
          ...(await original<object>()),
          [name]: today[name],
        }));
      }
      await import(join(released, file));
    },
  );
});
