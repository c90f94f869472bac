import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { runCli } from '../../support/cli.ts';
import { mockPage } from '../../support/mock-page.ts';
import { scratchDir } from '../../support/scratch.ts';

/** Bad input must be found before a browser is looked for, which here would end in exit 3. */
const NO_BROWSER = { TERRALAB_BROWSER: 'no-such-browser' };

it.each([
  [
    ['run', 'quik'],
    'Did you mean "quick"? Allowed: ablation, blend, matrix, nightly, phone, pipeline, places, quick, ',
  ],
  [['run', 'bad.yaml', '--json'], 'bad.yaml:2: configs[0].vt: "maybe" is not allowed. Allowed: off, on'],
  [['run', 'quick', '--set', 'tier=ultra'], '--set tier: "ultra" is not allowed. Allowed: low, high.'],
  [['run', 'quick', '--device', 'iphone'], 'Allowed: desktop, android, android:SERIAL, link, '],
  [['run', 'quick', '--trails', '3'], "unknown option '--trails'"],
  [['shot', 'vista', '-o', 'a.png', '--frame', '600'], '--frame: "600" is not a whole number from 0 to 599.'],
  [['shot', 'vista', '-o', 'a.png', '--preset', 'floor', '--set', 'variants=layer-count'], 'one material'],
  [['shot', 'far.yaml', '-o', 'a.png'], 'camera.at [99000, 0] is outside the world'],
])('exits 2 with one message for %j', async (args, message) => {
  const cwd = scratchDir({
    'bad.yaml': 'scenarios: vista\nconfigs: [{ vt: maybe }]',
    'far.yaml': 'camera: { at: [99000, 0] }',
  });
  const { exitCode, stdout, stderr } = await runCli(args, { cwd, env: NO_BROWSER });
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(readdirSync(cwd)).toEqual(['bad.yaml', 'far.yaml']);
});

it.each([
  ['is not there', 'no-such-browser', 'which is not a program'],
  ['is not a browser', process.execPath, 'did not start'],
])('exits 3 with the remedy for a browser that %s', async (_fault, browser, message) => {
  const env = { TERRALAB_BROWSER: browser, TERRALAB_PAGE: mockPage() };
  const { exitCode, stderr } = await runCli(['run', 'quick'], { cwd: scratchDir(), env });
  expect(exitCode).toBe(3);
  expect(stderr).toContain(message);
});

it('plans a suite without a browser, a store or any heavy package', async () => {
  const cwd = scratchDir({
    'hooks.mjs': `export function resolve(name, context, next) {
      if (/^(appium|webdriverio|puppeteer|sharp|fastify|libsql|kysely|piscina)/.test(name)) throw new Error(name);
      return next(name, context);
    }`,
    'register.mjs': `import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);`,
  });
  const env = { ...NO_BROWSER, NODE_OPTIONS: `--import=${pathToFileURL(join(cwd, 'register.mjs'))}` };
  const { exitCode, stdout, stderr } = await runCli(['run', 'blend', '--plan', '--json'], { cwd, env });
  expect(exitCode, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ trials: 72, replays: 12, timedFrames: 21_600 });
  expect(existsSync(join(cwd, '.terralab'))).toBe(false);
});

it('takes a shot of the frame, size and config asked for, on WebGL2 where there is no WebGPU', async () => {
  const cwd = scratchDir();
  const args = 'shot spin --preset splat --set tier=low --size 64x32 --frame 7 --json -o out/é.png'.split(
    ' ',
  );
  const { exitCode, stdout, stderr } = await runCli(args, {
    cwd,
    env: { TERRALAB_PAGE: mockPage({ lacks: ['webgpu'] }) },
  });
  expect(exitCode, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    config: { api: 'webgl2', blend: 'splat', tier: 'low' },
    counters: { drawCalls: 2, frame: 7 },
  });
  expect(await sharp(join(cwd, 'out/é.png')).metadata()).toMatchObject({
    format: 'png',
    width: 64,
    height: 32,
  });
});
