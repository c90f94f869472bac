import { createHash } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { takeCensus } from '../../bake/inspect/census.ts';
import { sampleM, SAMPLES_KIND, unpackSamples } from '../../bake/tiles/samples.ts';
import { MATERIAL_MANIFEST } from '../../bake/materials/index.ts';
import { regionalPaint } from '../../bake/world/provinces.ts';
import { Bakery } from '../../bake/bakery/bakery.ts';
import { defaultCacheDir } from '../../bake/tiles/cache.ts';
import { unpackPaint } from '../../bake/tiles/stored.ts';
import { recipeFor } from '../../bake/world/source.ts';
import { BLOCK_FORMATS } from '../../runtime/gpu/formats.ts';
import { decodeBlock } from '../../runtime/surface/blocks/decode.ts';
import { chainBytes } from '../../runtime/surface/format.ts';
import { PAINT_SLOTS, sampleIndex, TILE_CELLS } from '../../runtime/world/format.ts';

const bakery = new Bakery({ cacheDir: defaultCacheDir() });
const alpine = await bakery.world(await recipeFor({ seed: 1 }));
afterAll(() => bakery.close());

const colourChain = (material, step, format = 'bc') =>
  bakery.material({ format, sizePx: 512, map: 'colour', material, step }, alpine.materials);
const slotsAt = ({ materials, weights }, sample) =>
  [materials, weights].map((values) => [
    ...values.subarray(sample * PAINT_SLOTS, (sample + 1) * PAINT_SLOTS),
  ]);

test('the 256 materials all differ, and each has the mean colour that the manifest gives it', async () => {
  const hashes = new Set();
  for (const { id, colour } of MATERIAL_MANIFEST.materials) {
    const chain = await colourChain(id, 4);
    hashes.add(createHash('sha256').update(chain).digest('hex'));
    const texel = new Uint8Array(64);
    decodeBlock('bc', chain, chain.length - 16, texel);
    colour.forEach((byte, channel) => expect(Math.abs(texel[channel] - byte)).toBeLessThanOrEqual(8));
  }
  expect(hashes.size).toBe(256);
});

test.each(BLOCK_FORMATS)(
  "a variation's small %s chain is the end of its larger one, with its original's heights",
  async (format) => {
    const { id, variationOf } = MATERIAL_MANIFEST.materials[140];
    const [small, large, original] = await Promise.all([
      colourChain(id, 4, format),
      colourChain(id, 2, format),
      colourChain(variationOf, 2, format),
    ]);
    expect([...large.subarray(-chainBytes(32))]).toEqual([...small]);
    // ASTC has no block of its own for alpha.
    if (format === 'astc') return;
    const heightsOf = (chain) => [...chain].filter((_, offset) => offset % 16 < 8);
    expect(heightsOf(large)).toEqual(heightsOf(original));
  },
);

test('all 256 are painted somewhere, with no more at a point than 32 have', async () => {
  const [few, many] = await Promise.all(
    [false, true].map((regional) => takeCensus(alpine, { budget: 8, regional })),
  );
  expect([few.materials.length, many.materials.length]).toEqual([32, 256]);
  expect(many.shares).toEqual(few.shares);
});

test("neighbouring tiles agree on their provinces' materials", async () => {
  const seen = new Set();
  const [west, east] = await Promise.all(
    [2, 3].map(async (x) => {
      const address = { level: 5, x, z: 2 };
      return regionalPaint(unpackPaint(await alpine.tile(address)), alpine.layout.landmarks.poi, address);
    }),
  );
  for (let row = 0; row <= TILE_CELLS; row++) {
    expect(slotsAt(east, sampleIndex(0, row))).toEqual(slotsAt(west, sampleIndex(TILE_CELLS, row)));
    seen.add(east.materials[PAINT_SLOTS * sampleIndex(0, row)]);
  }
  expect(Math.max(...seen)).toBeGreaterThan(31);
});

test('the census samples exactly the paint of level 0', async () => {
  const [x, z] = [alpine.layout.landmarks.poi.xM, alpine.layout.landmarks.poi.zM].map((metres) =>
    Math.floor(metres / TILE_CELLS),
  );
  const tile = unpackPaint(await alpine.tile({ level: 0, x, z }));
  const samples = unpackSamples(await alpine.overlayTile(SAMPLES_KIND, { level: 2, x: x >> 2, z: z >> 2 }));
  for (let cell = 0; cell < 16 * 16; cell++) {
    const [column, row] = [cell % 16, cell >> 4];
    const sample = ((z & 3) * 16 + row) * TILE_CELLS + (x & 3) * 16 + column;
    expect(slotsAt(samples, sample)).toEqual(slotsAt(tile, sampleIndex(sampleM(column, 2), sampleM(row, 2))));
  }
});
