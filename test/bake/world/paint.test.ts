import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import Fastify from 'fastify';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WorldError } from '../../../bake/errors.ts';
import { inspectWorld } from '../../../bake/inspect/index.ts';
import { MATERIAL_MANIFEST } from '../../../bake/materials/index.ts';
import { Baker } from '../../../bake/routes.ts';
import { importWorld } from '../../../bake/world/import/index.ts';
import type { ImportOptions } from '../../../bake/world/import/options.ts';
import { addPaint, paintLevels } from '../../../bake/world/paint/imported.ts';
import { recipeFor } from '../../../bake/world/source.ts';
import { mixOf } from '../../../runtime/blend/blend.ts';
import { unpackControl } from '../../../runtime/blend/encode.ts';
import { reference } from '../../../runtime/blend/reference/reference.ts';
import { decodeBlock } from '../../../runtime/surface/blocks/decode.ts';
import { materialManifestPath, materialPath } from '../../../runtime/surface/format.ts';
import { MATERIAL_IDS, PALETTE } from '../../../runtime/surface/palette.ts';
import { tilePath } from '../../../runtime/world/format.ts';
import { scratchDir } from '../../support/scratch.ts';
import { HILLS_PNG, pngFile, sampled } from './files.ts';

type Files = Record<string, Uint8Array>;

const grey = (values: number[], width = 2) => pngFile(width, values, { bits: 8 });
const colour = (pixels: number[][], width = 2) =>
  pngFile(width, pixels.flat(), { bits: 8, channels: pixels[0].length });
const plain = (...pixel: number[]) => colour([pixel, pixel, pixel, pixel]);

/** Files in the top folder are the paint. A word of `materials` names a folder with `@`. */
function attempt(files: Files, { materials, ...options }: Partial<ImportOptions> = {}) {
  const dir = scratchDir({ 'height.png': HILLS_PNG, ...files });
  const flags = {
    height: join(dir, 'height.png'),
    out: join(dir, 'world'),
    extent: '256x256',
    weights: Object.keys(files).flatMap((name) => (name.includes('/') ? [] : [join(dir, name)])),
    materials: materials?.map((word) => word.replace('@', `${dir}/`)),
    ...options,
  };
  return { dir, flags, done: importWorld(flags) };
}

async function imported(files: Files, options: Partial<ImportOptions> = {}) {
  const { flags, done } = attempt(files, options);
  const report = await done;
  const recipe = await recipeFor({ dir: flags.out });
  /** Percentages by material. */
  const mixAt = (xM: number, zM: number, spacingM = 1) => {
    const dense = new Float64Array(PALETTE.length);
    addPaint(paintLevels(recipe.painting), xM, zM, spacingM, dense);
    const shares = PALETTE.map(({ name }, id) => [name, Math.round(100 * dense[id])] as const);
    return Object.fromEntries(shares.filter(([, share]) => share > 0));
  };
  return { flags, report, recipe, mixAt, layers: report.paint?.layers.map(({ name }) => name) };
}

async function serve(dir: string, cacheDir = scratchDir()) {
  const baker = new Baker({ cacheDir });
  const app = Fastify();
  await app.register(baker.routes);
  onTestFinished(() => baker.close());
  return { app, ...(await baker.addWorld({ dir })) };
}

describe('weights', () => {
  test('any weights keep their proportions, with alpha 0 or not', async () => {
    const weight = fc.oneof(fc.constant(0), fc.integer({ min: 40, max: 254 }));
    await fc.assert(
      fc.asyncProperty(fc.tuple(weight, weight, weight, weight), async (pixel) => {
        const total = pixel.reduce((sum, each) => sum + each);
        fc.pre(total > 0);
        const materials = ['sand', 'mud', 'ice', 'moss'];
        const { mixAt } = await imported(
          { 'a.png': colour([pixel, [9, 0, 0, 0], pixel, pixel]) },
          { materials },
        );
        materials.forEach((name, channel) =>
          expect(Math.abs((mixAt(0, 0)[name] ?? 0) - (100 * pixel[channel]) / total)).toBeLessThan(1.7),
        );
      }),
      { seed: 1, numRuns: 8, examples: [[[200, 50, 0, 0]]] },
    );
  });

  test('an opaque alpha is no layer, and bare samples get the first', async () => {
    const file = colour([[0, 0, 0, 255], [0, 90, 0, 255], [0, 0, 7, 255], [9, 0, 0, 255]]); // prettier-ignore
    const { layers, report, mixAt } = await imported({ 'a.png': file });
    expect(layers).toEqual(['a.r', 'a.g', 'a.b']);
    expect(report.paint?.unpaintedShare).toBe(0.25);
    expect([mixAt(0, 0), mixAt(256, 0), mixAt(0, 256)]).toEqual([
      { meadow: 100 },
      { dirt: 100 },
      { granite: 100 },
    ]);
  });

  test('grey images of any size and depth are matched by name, over a base, and can be flipped', async () => {
    const files = {
      'Snow_mask.png': pngFile(
        3,
        sampled(3, 5, (_x, z) => (z < 2 ? 32_768 : 0)),
      ),
      'cliffs.png': grey([51, 51, 0, 0]),
    };
    const { mixAt } = await imported(files, { base: true, flipPaint: 'rows', materials: ['base=sand'] });
    expect([mixAt(0, 0), mixAt(0, 256)]).toEqual([{ sand: 100 }, { snow: 50, granite: 20, sand: 30 }]);
  });

  test('distant paint is the mean of the fine paint, not a sample of it', async () => {
    const stripes = colour(
      Array.from({ length: 65 * 65 }, (_, index) => ((index % 65) % 2 ? [0, 9, 0] : [9, 0, 0])),
      65,
    );
    const { mixAt } = await imported({ 'a.png': stripes });
    expect([mixAt(128, 128), mixAt(128, 128, 32)]).toEqual([{ meadow: 100 }, { meadow: 50, dirt: 50 }]);
  });

  test('what is dropped, and what each blend loses, are measured', async () => {
    const { report } = await imported({ 'a.png': plain(80, 60, 40), 'b.png': plain(10, 5, 5) });
    const losses = Object.fromEntries(
      report.paint.losses.map(({ blend, weightShare }) => [blend, weightShare]),
    );
    expect(report.paint?.droppedShare).toBeCloseTo(10 / 200);
    expect(losses.splat).toBeCloseTo(0);
    // One ID keeps the strongest of the four layers, and two IDs at least the two strongest.
    expect(losses['square-id']).toBeCloseTo(110 / 190, 1);
    expect(losses['triangle-id']).toBeLessThanOrEqual(50 / 190);
    // A triangle has three materials at most, so the fourth is lost.
    expect(losses['triangle-id']).toBeGreaterThan(10 / 190);
  });
});

describe('IDs', () => {
  test('sparse IDs in one channel are recognised, and can be named', async () => {
    const file = colour([97, 3, 40, 3].map((id) => [id, 255, 255]));
    const { layers, report, mixAt } = await imported({ 'a.png': file }, { materials: ['97=ice', 'mud'] });
    expect([layers, report.assumed.paint]).toEqual([['3', '40', '97'], 'ids']);
    expect([mixAt(0, 0), mixAt(128, 0), mixAt(0, 256)]).toEqual([
      { ice: 100 },
      { ice: 50, mud: 50 },
      { meadow: 100 },
    ]);
  });

  test('IDs may be colours, or 16-bit, or more than the materials', async () => {
    const colours = colour([[255, 128, 0], [0, 0, 9], [0, 0, 9], [0, 0, 9]]); // prettier-ignore
    expect((await imported({ 'a.png': colours }, { paint: 'ids' })).layers).toEqual(['000009', 'ff8000']);
    const { layers } = await imported(
      {
        'a.png': pngFile(
          8,
          sampled(8, 5, (x, z) => 1000 * z + x),
        ),
      },
      { paint: 'ids' },
    );
    expect([layers?.length, layers?.at(-1)]).toEqual([40, '4007']);
  });

  test('IDs with weights leave out those that have none', async () => {
    const files = { 'index.png': plain(7, 2, 255, 7), 'strength.png': plain(30, 60, 0, 10) };
    const { layers, mixAt } = await imported(files, { paint: 'indexed' });
    expect([layers, mixAt(9, 9)]).toEqual([['2', '7'], { meadow: 60, dirt: 40 }]);
  });
});

describe('materials', () => {
  const firstTexel = (texels: Uint8Array) => [
    ...texels.subarray(0, 4),
    ...texels.subarray(texels.length / 2).subarray(0, 4),
  ];

  test.each<Files>([
    {
      'm/Rock028.png': plain(1, 1, 1),
      'm/Rock028_1K-PNG_Color.png': plain(200, 100, 50, 0),
      'm/Rock028_1K-PNG_NormalGL.png': plain(160, 200, 220),
      'm/Rock028_1K-PNG_Displacement.png': pngFile(2, [3000, 3002, 3000, 3002]),
      'm/Rock028_1K-PNG_Roughness.png': grey([77, 77, 77, 77]),
    },
    {
      'm/textures/rough_rock_diff_4k.png': plain(200, 100, 50),
      'm/textures/rough_rock_nor_dx_4k.png': plain(160, 55, 220),
      'm/textures/rough_rock_nor_gl_4k.exr': Buffer.alloc(9),
      'm/textures/rough_rock_disp_4k.png': grey([0, 255, 0, 255]),
      'm/textures/rough_rock_arm_4k.png': plain(255, 77, 0),
    },
  ])("ambientCG's and Poly Haven's names give the same texels (%#)", async (files) => {
    const { materials = [] } = (await imported(files, { materials: ['@m'] })).recipe;
    expect(materials).toMatchObject([{ replaces: 'granite', repeatM: 4, colour: [200, 100, 50] }]);
    expect(firstTexel(materials[0].texels)).toEqual([200, 100, 50, 82, 77, 55, 0, 160]);
  });
});

test('paint and materials reach tiles, plants, the census and the page, and a new import replaces them', async () => {
  const files = { 'a.png': colour([[9, 0, 0], [9, 0, 0], [9, 0, 0], [0, 9, 0]]), 'm/Lava_Color.png': plain(248, 0, 0) }; // prettier-ignore
  const { flags } = await imported(files, { materials: ['@m', 'ice'], repeat: '8' });
  const cacheDir = scratchDir();
  const { app, id } = await serve(flags.out, cacheDir);
  const origin = { level: 0, x: 0, z: 0 };
  const tile = new Uint8Array((await app.inject(tilePath(id, 'reference', origin))).rawPayload);
  expect(mixOf(reference.mixAt(unpackControl(reference, tile.buffer), 0, 0, 0))).toEqual(
    new Map([[MATERIAL_IDS.dirt, 1]]),
  );
  const { paint } = await inspectWorld({ dir: flags.out }, cacheDir, {
    budget: 8,
    regional: false,
    spacingM: 8,
  });
  expect(paint.materials).toMatchObject([{ name: 'Lava', share: expect.closeTo(0.75, 1) }, { name: 'ice' }]);

  const set = (await app.inject(materialManifestPath(id))).json();
  expect(set.materials[MATERIAL_IDS.dirt]).toMatchObject({ name: 'Lava', repeatM: 8, colour: [248, 0, 0] });
  const image = materialPath(set.id, {
    format: 'bc',
    sizePx: 512,
    map: 'colour',
    material: MATERIAL_IDS.dirt,
  });
  const block = new Uint8Array(64);
  decodeBlock('bc', (await app.inject(image)).rawPayload, 0, block);
  expect([...block.subarray(0, 3)]).toEqual([expect.closeTo(248, -1), 0, 0]);

  await importWorld({ ...flags, materials: ['meadow'] });
  expect(readdirSync(flags.out).sort()).toEqual(['heights.f32', 'paint.u8', 'world.json']);
  const again = await serve(flags.out, cacheDir);
  expect((await again.app.inject(materialManifestPath(again.id))).json()).toEqual(MATERIAL_MANIFEST);
  const [onLava, onMeadow] = await Promise.all([
    app.inject(tilePath(id, 'grass', origin)),
    again.app.inject(tilePath(again.id, 'grass', origin)),
  ]);
  expect(onMeadow.rawPayload.length).toBeGreaterThan(onLava.rawPayload.length + 10_000);

  truncateSync(join(flags.out, 'paint.u8'), 5);
  await expect(recipeFor({ dir: flags.out })).rejects.toThrow(/paint.u8 has 5 bytes/);
});

const SPLAT = { 'a.png': plain(9, 5, 0) };

test.each<[RegExp, Files, Partial<ImportOptions>]>([
  [/--alpha layer or --alpha ignore/, { 'a.png': colour([[9, 0, 0, 255], [0, 9, 0, 255], [0, 9, 0, 255], [0, 0, 0, 0]]) }, {}], // prettier-ignore
  [/--paint ids.*--base/, { 'a.png': grey(sampled(40, 2, Number), 40) }, {}],
  [/--paint indexed.*--paint weights/, { 'a.png': colour([[2, 0, 0, 0], [7, 4, 0, 0], [2, 4, 1, 0], [7, 0, 0, 0]]), 'b.png': plain(9, 9, 9, 9) }, {}], // prettier-ignore
  [/more than 256 IDs/, { 'a.png': pngFile(300, sampled(300, 2, Number)) }, { paint: 'ids' }],
  [/every weight is 0/, { 'a.png': plain(0, 0, 0, 0), 'b.png': plain(0, 0, 0) }, {}],
  [/cut short/, { 'a.png': HILLS_PNG.subarray(0, 500) }, {}],
  [/60000 × 60000/, { 'a.png': pngFile(60_000, [0], { height: 60_000 }) }, {}],
  [/two files/, SPLAT, { paint: 'indexed' }],
  [/describe --weights/, {}, { base: true }],
  [/"medow" is neither a folder nor one of meadow/, SPLAT, { materials: ['medow'] }],
  [/"7".*a.r, a.g, a.b/, SPLAT, { materials: ['7=ice'] }],
  [/more materials than layers/, SPLAT, { materials: ['ice', 'ice', 'ice', 'ice'] }],
  [/no colour map/, { 'm/notes.txt': Buffer.alloc(1) }, { materials: ['@m'] }],
  [
    /several materials \(a, b\)/,
    { 'm/a_diff.png': HILLS_PNG, 'm/b_diff.png': HILLS_PNG },
    { materials: ['@m'] },
  ],
  [/which material Lava replaces/, { 'm/Lava_Color.png': HILLS_PNG }, { materials: ['@m'] }],
  [/--repeat takes/, {}, { repeat: '3' }],
])('%s is said, and nothing is left behind', async (message, files, options) => {
  const { dir, done } = attempt(files, options);
  await expect(done).rejects.toThrow(WorldError);
  await expect(done).rejects.toThrow(message);
  expect(readdirSync(dir).filter((name) => name.includes('world'))).toEqual([]);
});
