import { PAINT_SLOTS, TILE_TEXELS } from '../../world/format.ts';
import type { Blend, TwinnedBlend } from '../blend.ts';
import { bilinearCorners, mapCells, SQUARE } from '../cells.ts';
import { defineBlend } from '../define.ts';
import { choosePalette } from './palette.ts';

const MAPS: Blend['maps'] = [
  { name: 'firstWeights', format: 'rgba8unorm' },
  { name: 'secondWeights', format: 'rgba8unorm' },
];

/** An RGBA weight map for every four layers of a palette that each tile has. */
function splatWith(name: string, layerCount: 4 | 8): TwinnedBlend {
  return defineBlend(
    name,
    { module: 'blend/splat/splat' },
    {
      layers: layerCount,
      maps: MAPS.slice(0, layerCount / 4),
      sameMaterials: true,
      samplesUnpainted: true,

      encode(paint, byId) {
        const { layers, layerOf } = choosePalette(paint, byId, layerCount);
        const maps = Array.from({ length: layerCount / 4 }, () => new Uint8Array(TILE_TEXELS * 4));
        const painted = new Uint8Array(TILE_TEXELS);
        paint.weights.forEach((weight, slot) => {
          if (weight === 0) return;
          const sample = Math.floor(slot / PAINT_SLOTS);
          const layer = layerOf[paint.materials[slot]];
          maps[layer >> 2][sample * 4 + (layer & 3)] += weight;
          painted[sample] |= 1 << layer;
        });
        return {
          maps,
          channels: mapCells((cell) =>
            SQUARE.reduce<number>((channels, offset) => channels | painted[cell + offset], 0),
          ),
          // Spare layers repeat the first, whose texels are already in the GPU's cache.
          palette: Uint8Array.from({ length: layerCount }, (_, layer) => layers[layer] ?? layers[0]),
        };
      },

      mixAt: ({ maps, palette = [] }, cellX, cellZ) =>
        bilinearCorners(cellX, cellZ).flatMap(({ sample, weight }) =>
          Array.from(palette, (id, layer): [number, number] => [
            id,
            (weight * maps[layer >> 2][sample * 4 + (layer & 3)]) / 255,
          ]),
        ),
    },
  );
}

export const splat = splatWith('splat', 8);
export const fourLayerSplat = splatWith('splat-4', 4);
