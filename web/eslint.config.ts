import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

export default defineConfig(
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  svelte.configs.recommended,
  {
    languageOptions: {
      parserOptions: { project: './tsconfig.json', extraFileExtensions: ['.svelte'] },
    },
    rules: {
      'no-undef': 'off', // the type checker knows better
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // svelte-check has the types of components and snippets, which ESLint cannot see.
    extends: [ts.configs.disableTypeChecked],
    rules: { 'svelte/prefer-style-directive': 'error' },
  },
  {
    files: ['src/client/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            { group: ['svelte', 'svelte/*', '../*'], message: 'The library stands alone.' },
          ],
        },
      ],
    },
  },
  {
    files: ['src/{common,kit,package}/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: 'svelte|^\\.\\./(?!(client|common|kit)/)',
              message: 'The npm package has no framework, and none of the main app.',
            },
          ],
        },
      ],
    },
  },
);
