import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chooseIds, ID_PLANES, planeOf } from '../../../runtime/blend/vertex-id/ids.ts';
import { idOf, splitMesh } from '../../../runtime/blend/vertex-id/split.ts';
import { GRIDS as NODE_GRIDS } from '../../../runtime/geometry/cdlod/grid.ts';
import { GRIDS as COMPONENT_GRIDS } from '../../../runtime/geometry/components/grid.ts';
import { PAINT_SLOTS, sampleIndex, TILE_TEXELS } from '../../../runtime/world/format.ts';
import { sampleOf, slowTest } from '../../support/slow.ts';
import { draw, psnrBetween } from '../pipeline/draw.ts';

function trianglesOf(indices) {
  return Array.from({ length: indices.length / 3 }, (_, at) => [...indices.slice(3 * at, 3 * at + 3)]);
}

test('every triangle has one of each corner, and goes to the part for its number of materials', () => {
  const grids = fc.constantFrom(...NODE_GRIDS, ...COMPONENT_GRIDS.slice(1));
  fc.assert(
    fc.property(grids, fc.boolean(), fc.nat(1000), (grid, layerCount, seed) => {
      const ids = Uint8Array.from(
        { length: ID_PLANES * TILE_TEXELS },
        (_, sample) => [0, 7, 255][Math.floor(1e4 * Math.abs(Math.sin(seed + sample))) % 3],
      );
      const { vertices, parts } = splitMesh(ids, { cellX: 32, cellZ: 0, cells: 32 }, grid, layerCount);
      const distinct = (part, valueOf) => [
        ...new Set(
          trianglesOf(part).map((corners) => new Set(corners.map((at) => valueOf(vertices[at]))).size),
        ),
      ];
      expect(parts.map((part) => distinct(part, idOf).sort())).toEqual(
        layerCount ? [[1], [2], [3]] : [[1], [], [2, 3]],
      );
      expect(distinct(grid.indices, (vertex) => vertex >> 8)).toEqual([3]);
      expect(parts.flatMap(trianglesOf).sort().join()).toBe(trianglesOf(grid.indices).sort().join());
    }),
    { seed: 5, numRuns: 10 },
  );
});

test('a coarse vertex takes the material of the ground around it, not of the one sample under it', () => {
  const materials = new Uint8Array(PAINT_SLOTS * TILE_TEXELS).fill(200);
  const weights = materials.map((_, slot) => (slot % PAINT_SLOTS === 0 ? 255 : 0));
  const speck = sampleIndex(8, 8);
  materials[PAINT_SLOTS * speck] = 3;
  const ids = chooseIds({ materials, weights });
  expect([1, 2, 4].map((step) => ids[planeOf(step) * TILE_TEXELS + speck])).toEqual([3, 200, 200]);
});

describe('drawn', () => {
  const VERTEX_ID = { blend: 'vertex-id', geometry: 'components' };
  const COUNTED = { variants: ['layer-count'] };
  const every = ['webgpu', 'webgl2'].flatMap((api) =>
    [{}, COUNTED, { ...COUNTED, materials: '256', materialArray: 'adaptive', heightBlend: 'on' }].map(
      (more) => ({ api, ...more }),
    ),
  );

  // From straight above a vertex where three materials meet, the middle row, the middle column and a diagonal of pixels lie exactly on edges.
  test.each(sampleOf(every, { api: 'webgl2', ...COUNTED }))(
    '%j decodes its IDs on the edges of triangles',
    async (config) => {
      const camera = { at: [4581, 7201], heightM: 3, pitchDeg: -90, fovDeg: 30 };
      const { correctness, counters } = await draw(
        'replay',
        { ...VERTEX_ID, ...config },
        { camera, widthPx: 17, heightPx: 17 },
      );
      expect(counters.layersPerPatch).toBeGreaterThan(1.5);
      expect(correctness.wrongSamples).toBe(0);
    },
  );

  slowTest('reads no control map, and one material where a triangle has only one', async () => {
    const split = await draw('replay', VERTEX_ID);
    const { counters } = split;
    expect(split.correctness.passed).toBe(true);
    expect(counters['gpuBytes.control']).toBeUndefined();
    expect(counters.fetchesPerPixel).toBe(counters.layersPerPatch);
    // Single and mixed triangles, each with and without a material that has a repeat of its own.
    expect(counters.shaderClasses).toBe(4);
    expect(counters.singleMaterialTriangles + counters.mixedTriangles + 1).toBe(counters.triangles);

    const counted = await draw('shot', { ...VERTEX_ID, ...COUNTED });
    expect(counted.counters.fetchesPerPixel).toBeLessThan(counters.fetchesPerPixel);
    expect(psnrBetween(counted, split)).toBeGreaterThan(55);
  });
});
