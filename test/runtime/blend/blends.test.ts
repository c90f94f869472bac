import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MATERIAL_MANIFEST } from '../../../bake/materials/index.ts';
import { PALETTE_SIZE } from '../../../runtime/blend/blend.ts';
import { SQUARE } from '../../../runtime/blend/cells.ts';
import { encodeTile, unpackControl } from '../../../runtime/blend/encode.ts';
import { REGION_WORDS } from '../../../runtime/blend/needs.ts';
import { reference } from '../../../runtime/blend/reference/reference.ts';
import { BLENDS, OTHER_FORMS } from '../../../runtime/blend/registry.ts';
import { indexById } from '../../../runtime/surface/format.ts';
import { PALETTE } from '../../../runtime/surface/palette.ts';
import { PAINT_SLOTS, sampleIndex, TILE_CELLS, TILE_TEXELS } from '../../../runtime/world/format.ts';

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
  return { materials, weights };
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
  return unpackControl(blend, encodeTile(blend.name, paint, BY_ID).buffer);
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
          const mix = blend.mixAt(tile, x, z);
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
            const sides = [1e-6, -1e-6].map((nudge) => blend.mixAt(tile, edgeX + nudge, edgeZ - nudge));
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
            expect(difference(blend.mixAt(west, TILE_CELLS + x, z), blend.mixAt(east, x, z))).toBeLessThan(
              1e-9,
            );
          }
        }
      }),
      RUNS,
    );
  });

  test('marks the materials that it mixes at a sample, and no others', () => {
    fc.assert(
      fc.property(harshPaint(20, blend), (paintAt) => {
        const tile = encode(blend, paintTile(paintAt));
        for (let x = 0; x < TILE_CELLS; x++) {
          const present = new Uint8Array(256);
          blend.markMaterials(tile, sampleIndex(x, 7), present);
          expect(new Set([...present.keys()].filter((id) => present[id]))).toEqual(
            new Set(blend.mixAt(tile, x, 7).keys()),
          );
        }
      }),
      RUNS,
    );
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
        expect(difference(splat.mixAt(encoded, x, z), reference.mixAt(painted, x, z))).toBeLessThan(1e-9);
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
  expect([...splat.mixAt(tile, 60, 3)]).toEqual([[ids[7], 1]]);
  expect([...splat.mixAt(tile, 62, 3)]).toEqual([[ids[0], 1]]);
});

test("splat tells the shader a region's own materials and their channels", () => {
  const words = new Uint32Array(REGION_WORDS);
  splat.describeRegion({ palette: Uint8Array.of(10, 11, 12, 13, 14, 15, 16, 17) }, 0b11101010, words, 0);
  expect([...words]).toEqual([0x100f0d0b, 0x11, 0x76531]);
});

test('the wide texel mixes as the narrow one does, which refuses an ID that it cannot hold', () => {
  fc.assert(
    fc.property(harshPaint(20, triangleId), positions, (paintAt, points) => {
      const [narrow, wide] = [triangleId, wideTriangleId].map((blend) => encode(blend, paintTile(paintAt)));
      for (const [x, z] of points)
        expect(wideTriangleId.mixAt(wide, x, z)).toEqual(triangleId.mixAt(narrow, x, z));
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
    const mixes = [triangleId, reference].map((blend) => blend.mixAt(encode(blend, paint), x, 1));
    expect(difference(...mixes)).toBeLessThanOrEqual(1 / 28);
  }
});

test("triangle-id's repair drops the weakest top of a crowded triangle and keeps the strongest", () => {
  const crowded = {
    '4,4': [
      [0, 140],
      [1, 115],
    ],
    '5,4': [
      [0, 170],
      [2, 85],
    ],
    '5,5': [
      [0, 220],
      [3, 35],
    ],
  };
  const tile = encode(
    triangleId,
    paintTile((x, z) => crowded[`${x},${z}`] ?? [[0, 255]]),
  );
  expect([...triangleId.mixAt(tile, 4.7, 4.3).keys()].sort()).toEqual([0, 1, 2]);
});

describe('block-id', () => {
  const blockId = BLENDS['block-id'];

  test('mixes weights that sum to one, only from the channels that a cell needs and materials that it marks', () => {
    fc.assert(
      fc.property(harshPaint(20), positions, (paintAt, points) => {
        const tile = encode(blockId, paintTile(paintAt));
        for (const [x, z] of points) {
          const mix = blockId.mixAt(tile, x, z);
          const cell = sampleIndex(Math.floor(x), Math.floor(z));
          const present = new Uint8Array(256);
          for (const corner of SQUARE) blockId.markMaterials(tile, cell + corner, present);
          expect([...mix.values()].reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 6);
          expect(mix.size).toBeLessThanOrEqual(blockId.classes[blockId.classOf(tile.needs[cell])].layers);
          expect([...mix.keys()].filter((id) => !present[id])).toEqual([]);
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
    expect(new Set(encoded.maps[1]).size).toBeGreaterThan(PALETTE_SIZE);
    for (let x = 0; x <= TILE_CELLS; x += 1 / 16) {
      const nearBorder = Math.abs(((x + 8) % 16) - 8) < 1;
      const error = difference(blockId.mixAt(encoded, x, 20.3), reference.mixAt(painted, x, 20.3));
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
            difference(blockId.mixAt(tile, border - 1e-6, z), blockId.mixAt(tile, border, z)),
          ).toBeLessThan(0.01);
          expect(
            difference(blockId.mixAt(tile, z, border - 1e-6), blockId.mixAt(tile, z, border)),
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
