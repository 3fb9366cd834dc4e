// Lints the pages' scripts, and the scripts that test them. Run it from the project's root.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error', 'no-eval': 'error', 'no-shadow': 'error' } },
  {
    files: ['src/main/resources/roomyx/web/**/*.js'],
    languageOptions: { globals: { ...globals.browser, htmx: 'readonly' } },
    rules: { 'no-restricted-properties': ['error', { property: 'innerHTML' }, { property: 'insertAdjacentHTML' }] },
  },
  { files: ['**/*.mjs'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
