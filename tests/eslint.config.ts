import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

export default defineConfig(js.configs.recommended, ts.configs.recommendedTypeChecked, {
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    eqeqeq: 'error',
    // Vitest reads a fixture's needs from its first parameter's pattern, even an empty one.
    'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }],
  },
});
