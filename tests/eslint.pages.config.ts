/** For the scripts inside the examples' pages. It is used from the top of the checkout. */
import { createRequire } from 'node:module';

import js from '@eslint/js';
import type { ESLint } from 'eslint';
import { defineConfig } from 'eslint/config';
import globals from 'globals';

const html = createRequire(import.meta.url)('eslint-plugin-html') as ESLint.Plugin; // has no types

export default defineConfig(js.configs.recommended, {
  files: ['**/*.html'],
  plugins: { html },
  languageOptions: { sourceType: 'module', globals: globals.browser },
  rules: { eqeqeq: 'error' },
});
