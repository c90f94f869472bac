import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import { execa } from 'execa';
import Fastify from 'fastify';
import sharp from 'sharp';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { defaultCacheDir } from '../../../../bake/tiles/cache.ts';
import { requireBrowser } from '../../../../harness/devices/desktop/find-browser.ts';
import { closeBrowser, launchBrowser } from '../../../../harness/devices/desktop/launch.ts';
import { decodePng } from '../../../../harness/subjects/png.ts';
import { sum } from '../../../../results/statistics/describe.ts';
import { PACKAGE_ROOT } from '../../../../system/paths.ts';
import { draw, psnrBetween } from '../../../runtime/pipeline/draw.ts';
import { runCli } from '../../../support/cli.ts';

const CAMERA = { at: [4588, 7209], heightM: 4, headingDeg: 30, pitchDeg: -42 };
const SIZE = { widthPx: 320, heightPx: 180 };
const BLENDS = ['splat', 'triangle-id', 'square-id', 'block-id', 'vertex-id'];

const dir = mkdtempSync(join(tmpdir(), 'terralab-export-'));
const exported = new Map();
let browser, app;
beforeAll(async () => {
  await build({
    root: join(PACKAGE_ROOT, 'examples/babylon-export'),
    logLevel: 'error',
    build: { outDir: dir, minify: false },
  });
  app = Fastify().register(fastifyStatic, { root: dir });
  await app.listen({ host: '127.0.0.1', port: 0 });
  ({ browser } = await launchBrowser(requireBrowser(defaultCacheDir()), new AbortController().signal));
  for (const blend of BLENDS) {
    const words = [
      'world',
      'export',
      '--set',
      `blend=${blend}`,
      '--area',
      '4544,7104,128',
      '--out',
      join(dir, blend),
      '--json',
    ];
    exported.set(blend, JSON.parse((await terralab(...words)).stdout));
  }
});
afterAll(async () => {
  await Promise.all([browser && closeBrowser(browser), app?.close()]);
  rmSync(dir, { recursive: true, force: true });
});

function terralab(...words) {
  return runCli(words);
}

test.each(BLENDS)('Babylon.js draws %s from the files alone, within 35 dB of our picture', async (blend) => {
  const page = await browser.newPage();
  const errors = [];
  page
    .on('pageerror', (error) => errors.push(error.message))
    .on('console', (line) => line.type() === 'error' && errors.push(line.text()));
  await page.setViewport({ width: SIZE.widthPx, height: SIZE.heightPx });
  const camera = [...CAMERA.at, CAMERA.heightM, CAMERA.headingDeg, CAMERA.pitchDeg];
  await page.goto(`${app.listeningOrigin}/?folder=${blend}&camera=${camera}`);
  await page
    .waitForFunction('document.title === "Drawn"', { timeout: 120_000 })
    .catch(() => expect(errors).toEqual([]));
  const theirs = await decodePng(
    (await page.evaluate('document.querySelector("canvas").toDataURL()')).split(',')[1],
  );
  await page.close();
  const ours = await draw(
    'shot',
    { blend, tier: 'high', lighting: 'plain', materialArray: 'adaptive' },
    { camera: CAMERA, ...SIZE },
  );
  const db = psnrBetween(ours, { pixels: theirs.data });
  expect(db).toBeGreaterThan(35);
});

test.each(BLENDS)("glslang compiles %s's HLSL", async (blend) => {
  const file = join(dir, `${blend}.hlsl`);
  const main =
    'float4 main(float2 at : TEXCOORD0) : SV_Target { return float4(terrainSurface(at).albedo, 1.0); }';
  writeFileSync(file, `${readFileSync(join(dir, blend, 'blend.hlsl'), 'utf8')}\n${main}`);
  const words = [
    '-D',
    '-V',
    '-S',
    'frag',
    '-e',
    'main',
    '--auto-map-bindings',
    '--spirv-val',
    '-o',
    `${file}.spv`,
    file,
  ];
  const { stdout, exitCode } = await execa('glslangValidator', words, { reject: false });
  expect([stdout.replace(file, '').trim(), exitCode]).toEqual(['', 0]);
});

test("Unity's and Unreal's splat maps hold the same weights, which sum to one", async () => {
  const { files, layout } = exported.get('splat');
  const read = async (file) =>
    sharp(join(dir, 'splat', file))
      .raw()
      .toBuffer({ resolveWithObject: true });
  const grey = files.filter((file) => /unreal\/\d/.test(file));
  expect(grey).toHaveLength(layout.materials.length);
  const layers = await Promise.all(layout.materials.map(({ id, name }) => read(`unreal/${id}-${name}.png`)));
  const [{ info }] = layers;
  expect([info.width, info.height]).toEqual([129, 129]);
  const totals = layers[0].data.map((_, at) => Number(sum(layers.map(({ data }) => data[at])) === 255));
  expect(totals.every(Boolean)).toBe(true);

  for (const [layer, { data }] of layers.entries()) {
    const unity = await read(`unity/splat-${layer >> 2}.png`);
    expect(unity.info).toMatchObject({ width: 128, height: 128, channels: 4 });
    expect([unity.data[layer & 3], unity.data.at((layer & 3) - 4)]).toEqual([data[0], data.at(-1)]);
  }
  const [ours, unity] = ['heights.r16', 'unity/heights.raw'].map((file) =>
    readFileSync(join(dir, 'splat', file)),
  );
  expect(unity.subarray(0, 258)).toEqual(ours.subarray(-258));
  const unreal = await sharp(join(dir, 'splat/unreal/heights.png'))
    .toColourspace('grey16')
    .raw({ depth: 'ushort' })
    .toBuffer();
  expect(unreal.equals(ours)).toBe(true);
});

test("a blend of the user's gets its maps and its own shader", async () => {
  const blend = join(PACKAGE_ROOT, 'examples/dithered-id');
  const { stdout } = await terralab(
    'world',
    'export',
    '--blend',
    blend,
    '--area',
    '4544,7168,64',
    '--set',
    'tier=low',
    '-o',
    join(dir, 'own'),
    '--json',
  );
  expect(JSON.parse(stdout).layout.maps).toMatchObject([{ file: 'odds.bin', width: 69 }]);
  expect(readFileSync(join(dir, 'own/odds.bin'))).toHaveLength(69 * 69 * 8);
  expect(readFileSync(join(dir, 'own/blend.wgsl'))).toEqual(readFileSync(join(blend, 'blend.wgsl')));
});

test.each([
  [['--out', dir], "has files that are not an export's"],
  [['--out', join(dir, 'new'), '--area', '20000,0,64'], 'outside the world'],
  [['--out', join(dir, 'new'), '--preset', 'floor'], 'nothing to export'],
])('%j is refused', async (words, reason) => {
  expect(await terralab('world', 'export', ...words)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(reason),
  });
});
