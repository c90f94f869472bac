import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';
import { noCycles } from './scripts/no-cycles.js';

/** Each top-level folder and the others that it may import. */
const allowedImports = {
  runtime: [],
  system: [],
  results: ['system'],
  bake: ['runtime', 'system'],
  scenarios: ['runtime', 'system'],
  dashboard: ['results', 'runtime', 'system'],
  harness: ['runtime', 'system', 'results', 'bake', 'scenarios', 'dashboard'],
};
const folders = [...Object.keys(allowedImports), 'test'];

/** Imports run down this list. */
const harnessLayers = ['cli', 'library', 'automation', 'run', 'subjects', 'devices', 'probes'];

function forbid(files, patterns) {
  return { files: [files], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}
const importsOf = (names) => `^(\\.\\./)+(${names.join('|')})/`;

const folderRules = Object.entries(allowedImports).map(([folder, allowed]) =>
  forbid(`${folder}/**`, [
    {
      regex: importsOf(folders.filter((other) => other !== folder && !allowed.includes(other))),
      message: `${folder} may import ${allowed.join(', ') || 'no other folder'}.`,
    },
  ]),
);
const layerRules = harnessLayers.map((layer, at) =>
  forbid(`harness/${layer}/**`, [
    {
      regex: importsOf(['test', ...harnessLayers.slice(0, at)]),
      message: `The harness's imports run from ${harnessLayers.join(' to ')}.`,
    },
    ...(layer === 'run'
      ? [
          {
            regex: '/(subjects/(terrain|page|web|app)|devices/(desktop|android|link|appium))/',
            message: 'A run knows subjects and devices only by their interfaces.',
          },
        ]
      : []),
  ]),
);

export default defineConfig(
  globalIgnores(['dist', '.*/', 'test-results']),
  js.configs.recommended,
  tseslint.configs.strict,
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  {
    files: Object.keys(allowedImports).map((folder) => `${folder}/**/*.{ts,tsx}`),
    languageOptions: { parserOptions: { projectService: true } },
    plugins: {
      terralab: { rules: { 'no-cycles': noCycles(import.meta.dirname, Object.keys(allowedImports)) } },
    },
    rules: {
      'terralab/no-cycles': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/await-thenable': 'error',
    },
  },
  folderRules,
  layerRules,
  { files: ['harness/**'], ignores: ['harness/cli/**', 'harness/main.ts'], rules: { 'no-console': 'error' } },
);
