import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MATERIAL_MANIFEST } from '../../../bake/materials/index.ts';
import { mixOf, PALETTE_SIZE } from '../../../runtime/blend/blend.ts';
import { encodeTile, unpackControl } from '../../../runtime/blend/encode.ts';
import { describeRegion, materialsIn, REGION_WORDS } from '../../../runtime/blend/needs.ts';
import { reference } from '../../../runtime/blend/reference/reference.ts';
import { BLENDS, OTHER_FORMS } from '../../../runtime/blend/registry.ts';
import { repair } from '../../../runtime/blend/triangle-id/repair.ts';
import { NARROW_TEXEL } from '../../../runtime/blend/triangle-id/texel.ts';
import { indexById } from '../../../runtime/surface/format.ts';
import { MATERIAL_IDS, PALETTE } from '../../../runtime/surface/palette.ts';
import { PAINT_SLOTS, sampleIndex, TILE_CELLS, TILE_TEXELS } from '../../../runtime/world/format.ts';
import { SMALLEST_QUAD_CELLS } from '../../../runtime/world/quads.ts';

const { splat, 'square-id': squareId, 'triangle-id': triangleId, 'vertex-id': vertexId } = BLENDS;
const [fourLayerSplat, wideTriangleId] = OTHER_FORMS;
const BY_ID = indexById(MATERIAL_MANIFEST.materials);
const RUNS = { seed: 7, numRuns: 12 };

/** A tile from `paintAt(x, z)`, which gives [material, weight] pairs by falling weight. */
function paintTile(paintAt, tileX = 0) {
  const materials = new Uint8Array(TILE_TEXELS * PAINT_SLOTS);
  const weights = new Uint8Array(TILE_TEXELS * PAINT_SLOTS);
  for (let z = -2; z <= TILE_CELLS + 2; z++) {
    for (let x = -2; x <= TILE_CELLS + 2; x++) {
      paintAt(x + tileX * TILE_CELLS, z).forEach(([material, weight], slot) => {
        materials[sampleIndex(x, z) * PAINT_SLOTS + slot] = material;
        weights[sampleIndex(x, z) * PAINT_SLOTS + slot] = weight;
      });
    }
  }
  return { materials, weights, level: 0 };
}

/** Far harsher than any artist: every sample has its own one to four of the materials. */
const harshPaint = (maxMaterials, { greatestId = 255 } = {}) =>
  fc
    .tuple(
      fc.uniqueArray(fc.nat(greatestId), { minLength: 4, maxLength: maxMaterials, size: 'max' }),
      fc.integer(),
    )
    .map(([ids, seed]) => (x, z) => {
      let state = Math.imul(x + 9, 73856093) ^ Math.imul(z + 9, 19349663) ^ seed;
      const next = (limit) => ((state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 1) >>> 8) % limit;
      const first = next(ids.length);
      const rest = Array.from({ length: next(4) }, () => 1 + next(60)).sort((a, b) => b - a);
      const weights = [255 - rest.reduce((sum, weight) => sum + weight, 0), ...rest];
      return weights.map((weight, slot) => [ids[(first + slot) % ids.length], weight]);
    });

const positions = fc.array(
  fc.tuple(fc.nat(6399), fc.nat(6399)).map((pair) => pair.map((n) => n / 100)),
  { minLength: 200, maxLength: 200 },
);

function encode(blend, paint) {
  return unpackControl(blend, encodeTile(blend, paint, BY_ID).buffer);
}

function mixAt(blend, tile, x, z) {
  return mixOf(blend.mixAt(tile, x, z, 0.5));
}

/** Those that are kept on the GPU for the quad that a point lies in. */
function residentAt(tile, x, z) {
  const corner = (cells) => cells - (cells % SMALLEST_QUAD_CELLS);
  return [...materialsIn(tile, corner(x), corner(z), SMALLEST_QUAD_CELLS)];
}

function difference(a, b) {
  return Math.max(...[...a.keys(), ...b.keys()].map((id) => Math.abs((a.get(id) ?? 0) - (b.get(id) ?? 0))));
}

describe.each([splat, fourLayerSplat, squareId, triangleId, wideTriangleId, vertexId])('$name', (blend) => {
  test('mixes weights that sum to one, from no more materials than its shader class samples', () => {
    fc.assert(
      fc.property(harshPaint(20, blend), positions, (paintAt, points) => {
        const tile = encode(blend, paintTile(paintAt));
        for (const [x, z] of points) {
          const mix = mixAt(blend, tile, x, z);
          const { layers, conditions } =
            blend.classes[blend.classOf(tile.needs[sampleIndex(Math.floor(x), Math.floor(z))])];
          expect([...mix.values()].reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 6);
          expect(mix.size).toBeLessThanOrEqual(layers);
          if (conditions.BASE_REPEAT)
            expect([...mix.keys()].every((id) => BY_ID[id].repeatM === 2)).toBe(true);
        }
      }),
      RUNS,
    );
  });

  test('does not jump across the edges of cells and triangles', () => {
    fc.assert(
      fc.property(harshPaint(20, blend), positions, (paintAt, points) => {
        const tile = encode(blend, paintTile(paintAt));
        for (const [x, z] of points) {
          const [column, row] = [Math.floor(x), Math.floor(z)];
          for (const [edgeX, edgeZ] of [
            [column, z],
            [x, row],
            [x, row + (x % 1)],
          ]) {
            const sides = [1e-6, -1e-6].map((nudge) => mixAt(blend, tile, edgeX + nudge, edgeZ - nudge));
            expect(difference(...sides)).toBeLessThan(1e-4);
          }
        }
      }),
      RUNS,
    );
  });

  test('agrees with the next tile along their border', () => {
    fc.assert(
      fc.property(harshPaint(blend === fourLayerSplat ? 4 : PALETTE_SIZE, blend), (paintAt) => {
        const [west, east] = [0, 1].map((tileX) => encode(blend, paintTile(paintAt, tileX)));
        for (let z = 0; z < TILE_CELLS; z += 0.5) {
          for (const x of [-0.5, 0, 0.5]) {
            expect(difference(mixAt(blend, west, TILE_CELLS + x, z), mixAt(blend, east, x, z))).toBeLessThan(
              1e-9,
            );
          }
        }
      }),
      RUNS,
    );
  });

  test('keeps resident every material that it mixes', () => {
    fc.assert(
      fc.property(harshPaint(20, blend), positions, (paintAt, points) => {
        const tile = encode(blend, paintTile(paintAt));
        for (const [x, z] of points)
          expect(residentAt(tile, x, z)).toEqual(
            expect.arrayContaining([...mixAt(blend, tile, x, z).keys()]),
          );
      }),
      RUNS,
    );
  });

  test('keeps no material resident far from where it is painted', () => {
    const tile = encode(
      blend,
      paintTile((x) => [[x < 32 ? 3 : 12, 255]]),
    );
    expect([residentAt(tile, 0, 0), residentAt(tile, 63, 0)]).toEqual([[3], [12]]);
  });

  test('needs one layer where one material is painted', () => {
    const tile = encode(
      blend,
      paintTile(() => [[12, 255]]),
    );
    expect(blend.classes[blend.classOf(tile.needs[sampleIndex(5, 5)])].layers).toBe(1);
  });
});

test.each([
  [8, splat],
  [4, fourLayerSplat],
])('splat loses nothing of up to %i materials, in a map for every four', (layers, splat) => {
  expect(splat.maps).toHaveLength(layers / 4);
  fc.assert(
    fc.property(harshPaint(layers), positions, (paintAt, points) => {
      const [encoded, painted] = [splat, reference].map((blend) => encode(blend, paintTile(paintAt)));
      for (const [x, z] of points)
        expect(difference(mixAt(splat, encoded, x, z), mixAt(reference, painted, x, z))).toBeLessThan(1e-9);
    }),
    RUNS,
  );
});

test('splat draws a ninth material as its closest match, and keeps a rare one that stands out', () => {
  const names = ['meadow', 'dry-grass', 'dirt', 'mud', 'sand', 'slate', 'scrub', 'snow', 'flowers'];
  const ids = names.map((name) => PALETTE.findIndex((entry) => entry.name === name));
  const tile = encode(
    splat,
    paintTile((x) => [[x === 60 ? ids[7] : x === 62 ? ids[8] : ids[(x + 2) % 7], 255]]),
  );
  expect([...mixAt(splat, tile, 60, 3)]).toEqual([[ids[7], 1]]);
  expect([...mixAt(splat, tile, 62, 3)]).toEqual([[ids[0], 1]]);
});

test("splat tells the shader a region's own materials and their channels", () => {
  const words = new Uint32Array(REGION_WORDS);
  describeRegion({ palette: Uint8Array.of(10, 11, 12, 13, 14, 15, 16, 17) }, 0b11101010, words, 0);
  expect([...words]).toEqual([0x100f0d0b, 0x11, 0x76531]);
});

test('the wide texel mixes as the narrow one does, which refuses an ID that it cannot hold', () => {
  fc.assert(
    fc.property(harshPaint(20, triangleId), positions, (paintAt, points) => {
      const [narrow, wide] = [triangleId, wideTriangleId].map((blend) => encode(blend, paintTile(paintAt)));
      for (const [x, z] of points)
        expect(mixAt(wideTriangleId, wide, x, z)).toEqual(mixAt(triangleId, narrow, x, z));
    }),
    RUNS,
  );
  expect(() =>
    encode(
      triangleId,
      paintTile(() => [[32, 255]]),
    ),
  ).toThrow(/no room for material 32/);
});

test('triangle-id keeps two materials to within half a weight step', () => {
  const paint = paintTile((x) => {
    const weight = 1 + (((x + 2) * 2) % 127);
    return [
      [3, 255 - weight],
      [20, weight],
    ];
  });
  for (let x = 0; x < TILE_CELLS; x += 2.25) {
    const mixes = [triangleId, reference].map((blend) => mixAt(blend, encode(blend, paint), x, 1));
    expect(difference(...mixes)).toBeLessThanOrEqual(1 / 28);
  }
});

test("triangle-id's repair drops the weakest top of a crowded triangle and keeps the strongest", () => {
  const texels = new Uint32Array(TILE_TEXELS);
  const corners = [sampleIndex(4, 4), sampleIndex(5, 4), sampleIndex(5, 5)];
  corners.forEach((sample, index) => (texels[sample] = NARROW_TEXEL.pack(0, index + 1, 6 - 2 * index)));
  const repaired = repair(NARROW_TEXEL, texels);
  expect(corners.map((sample) => NARROW_TEXEL.topOf(repaired[sample]))).toEqual([1, 2, 0]);
});

test('triangle-id makes up for a third material with the two that it can hold', () => {
  const [snow, slate, mud] = ['snow', 'slate', 'mud'].map((name) => MATERIAL_IDS[name]);
  const paint = paintTile(() => [
    [slate, 110],
    [mud, 85],
    [snow, 60],
  ]);
  const redOf = (mix) => [...mix].reduce((sum, [id, weight]) => sum + weight * BY_ID[id].colour[0], 0);
  const [fitted, painted] = [triangleId, reference].map((blend) => encode(blend, paint));
  const errorAt = (x) =>
    Math.abs(redOf(mixAt(triangleId, fitted, x, 30.4)) - redOf(mixAt(reference, painted, x, 30.4)));
  // The texels on a tile's border keep their two strongest materials.
  expect(errorAt(30.3)).toBeLessThan(errorAt(0) / 2);
});

describe('block-id', () => {
  const blockId = BLENDS['block-id'];

  test('mixes weights that sum to one, only from the channels that a cell needs and materials that it marks', () => {
    fc.assert(
      fc.property(harshPaint(20), positions, (paintAt, points) => {
        const tile = encode(blockId, paintTile(paintAt));
        for (const [x, z] of points) {
          const mix = mixAt(blockId, tile, x, z);
          const cell = sampleIndex(Math.floor(x), Math.floor(z));

          expect([...mix.values()].reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 6);
          expect(mix.size).toBeLessThanOrEqual(blockId.classes[blockId.classOf(tile.needs[cell])].layers);
          expect(residentAt(tile, x, z)).toEqual(expect.arrayContaining([...mix.keys()]));
        }
      }),
      { ...RUNS, numRuns: 4 },
    );
  });

  test('keeps more materials in a tile than a splat can, and none bleeds into the next block', () => {
    // Stripes of eight cells. Each block has three, so a channel stands for another material on either side of a border.
    const stripeAt = (x) => Math.floor((x + 4) / 8);
    const paint = paintTile((x) => [[stripeAt(x), 255]]);
    const [encoded, painted] = [blockId, reference].map((blend) => encode(blend, paint));
    expect(
      new Set(
        Array.from(encoded.maps[1]).flatMap((word) => [0, 8, 16, 24].map((bit) => (word >>> bit) & 255)),
      ).size,
    ).toBeGreaterThan(PALETTE_SIZE);
    for (let x = 0; x <= TILE_CELLS; x += 1 / 16) {
      const nearBorder = Math.abs(((x + 8) % 16) - 8) < 1;
      const error = difference(mixAt(blockId, encoded, x, 20.3), mixAt(reference, painted, x, 20.3));
      expect(error).toBeLessThan(nearBorder ? 1e-9 : 0.3);
    }
  });

  test('does not jump between the blocks of a tile, even where they hold too many materials', () => {
    fc.assert(
      fc.property(harshPaint(5), positions, (paintAt, points) => {
        const tile = encode(blockId, paintTile(paintAt));
        for (const [x, z] of points) {
          const border = 16 * (1 + (Math.floor(x) % 3));
          expect(
            difference(mixAt(blockId, tile, border - 1e-6, z), mixAt(blockId, tile, border, z)),
          ).toBeLessThan(0.01);
          expect(
            difference(mixAt(blockId, tile, z, border - 1e-6), mixAt(blockId, tile, z, border)),
          ).toBeLessThan(0.01);
        }
      }),
      RUNS,
    );
  });

  test('needs one layer where one material is painted', () => {
    const tile = encode(
      blockId,
      paintTile(() => [[12, 255]]),
    );
    expect(blockId.classes[blockId.classOf(tile.needs[sampleIndex(15, 16)])].layers).toBe(1);
  });
});
