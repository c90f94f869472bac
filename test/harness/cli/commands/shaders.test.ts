import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../../../support/cli.ts';
import { scratchDir } from '../../../support/scratch.ts';
import { slowTest } from '../../../support/slow.ts';

async function written(...args) {
  const cwd = scratchDir();
  const { stdout, exitCode } = await runCli(['shaders', ...args, '--out', 'out', '--json'], { cwd });
  expect(exitCode).toBe(0);
  const names = readdirSync(join(cwd, 'out')).sort();
  expect(JSON.parse(stdout).files).toEqual(names.map((name) => join('out', name)));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(cwd, 'out', name), 'utf8')]));
}

slowTest('a splat has a shader of its own for each count of layers', async () => {
  const shaders = await written('--preset', 'splat');
  const counts = Object.keys(shaders).flatMap(
    (name) => /^terrain_layers-(\d).*\.wgsl$/.exec(name)?.[1] ?? [],
  );
  expect([...new Set(counts)].join('')).toBe('12345678');
  expect(new Set(Object.values(shaders)).size).toBe(Object.keys(shaders).length);
  for (const text of Object.values(shaders)) expect(text).toMatch(/@fragment/);
});

slowTest("WebGL2's are pairs in GLSL, with the page pass and every format's compressor", async () => {
  const shaders = await written('--set', 'api=webgl2,vt=on,pageCompression=on,variants=layer-count');
  for (const name of ['terrain', 'virtual-page_layers-3', 'compress-blocks_bc', 'compress-blocks_etc2']) {
    expect(shaders[`${name}.vert`], name).toMatch(/^#version 300 es[^]*gl_Position/);
    expect(shaders[`${name}.frag`], name).toMatch(/^#version 300 es[^]*void main/);
  }
});

test.each([
  [['--set', 'blend=vertex-id,vt=on', '--out', 'out'], /--set: .*needs vt=off/],
  [['--out', 'taken'], /--out: "taken" cannot be used as a folder/],
])('%j is refused', async (args, message) => {
  const { stderr, exitCode } = await runCli(['shaders', ...args], { cwd: scratchDir({ taken: '' }) });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
});
