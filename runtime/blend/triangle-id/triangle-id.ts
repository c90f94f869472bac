import { PAINT_SLOTS, TILE_TEXELS } from '../../world/format.ts';
import type { TwinnedBlend } from '../blend.ts';
import { triangleCorners } from '../cells.ts';
import { defineBlend } from '../define.ts';
import { fit } from './fit.ts';
import { MAX_TRIANGLE_MATERIALS, repair } from './repair.ts';
import { NARROW_TEXEL, type TexelLayout, WEIGHT_STEP, WIDE_TEXEL } from './texel.ts';

/** Delta Force: two IDs and a weight per sample, and three samples and at most three materials per pixel. */
function triangleIdWith(name: string, layout: TexelLayout): TwinnedBlend {
  return defineBlend(
    name,
    { module: 'blend/triangle-id/triangle-id' },
    {
      layers: MAX_TRIANGLE_MATERIALS,
      maps: [{ name: 'triangleIds', format: layout.format }],
      conditions: { WIDE_IDS: layout === WIDE_TEXEL },
      greatestId: layout.greatestId,

      encode(paint, byId) {
        const { materials, weights } = paint;
        const tooGreat = materials.find((id, slot) => id > layout.greatestId && weights[slot] > 0);
        if (tooGreat !== undefined) throw new RangeError(`${name} has no room for material ${tooGreat}`);
        const strongestPairs = Uint32Array.from({ length: TILE_TEXELS }, (_, sample) => {
          const slot = sample * PAINT_SLOTS;
          const steps = Math.round(weights[slot + 1] / (weights[slot] + weights[slot + 1]) / WEIGHT_STEP);
          return layout.pack(materials[slot], materials[slot + 1], steps);
        });
        return { maps: [layout.toTexels(fit(layout, repair(layout, strongestPairs), paint, byId))] };
      },

      mixAt({ maps: [texels] }, cellX, cellZ) {
        const mix: [number, number][] = [];
        for (const { sample, weight } of triangleCorners(cellX, cellZ)) {
          const top = weight * layout.topWeightOf(texels[sample]);
          mix.push([layout.bottomOf(texels[sample]), weight - top], [layout.topOf(texels[sample]), top]);
        }
        return mix;
      },
    },
  );
}

export const triangleId = triangleIdWith('triangle-id', NARROW_TEXEL);
export const wideTriangleId = triangleIdWith('triangle-id-wide', WIDE_TEXEL);
