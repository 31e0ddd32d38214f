// Run from the module's root, with NODE_PATH set. What tsconfig.json excludes is older than these checks.

const js = require('@eslint/js');
const globals = require('globals');
const { exclude } = require('./tsconfig.json');

module.exports = [
  { ignores: exclude.map((path) => path.replace('..', 'internal/web')) },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error', 'no-var': 'error', 'no-shadow': 'error', 'no-eval': 'error', 'no-implied-eval': 'error',
      'prefer-const': ['error', { destructuring: 'all' }], complexity: ['error', 20],
      // Users' text stays text.
      'no-restricted-properties': ['error', { property: 'innerHTML' }, { property: 'outerHTML' }, { property: 'insertAdjacentHTML' }],
    },
  },
  { files: ['**/*.js'], languageOptions: { globals: globals.browser } },
  { files: ['**/*.cjs'], languageOptions: { sourceType: 'commonjs', globals: { ...globals.node, ...globals.browser } } },
];
