import { PAINT_SLOTS } from '../../world/format.ts';
import { bilinearCorners } from '../cells.ts';
import { defineBlend } from '../define.ts';

const painted = defineBlend(
  'reference',
  { module: 'blend/reference/reference' },
  {
    layers: 4 * PAINT_SLOTS,
    // Each channel is one painted slot: the material in the low byte and its weight in the high byte.
    maps: [{ name: 'paint', format: 'rgba16uint' }],

    encode: ({ materials, weights }) => ({
      maps: [Uint16Array.from(materials, (material, slot) => material | (weights[slot] << 8))],
    }),

    mixAt({ maps: [slots] }, cellX, cellZ) {
      const mix: [number, number][] = [];
      for (const { sample, weight } of bilinearCorners(cellX, cellZ))
        for (let slot = sample * PAINT_SLOTS; weight > 0 && slot < (sample + 1) * PAINT_SLOTS; slot++)
          mix.push([slots[slot] & 255, (weight * (slots[slot] >> 8)) / 255]);
      return mix;
    },
  },
);

/** The painted weights as they are, whatever they cost. Picture quality is scored against it; it is never timed. */
export const reference = {
  ...painted,
  classes: [{ layers: painted.layers, conditions: {} }],
  classOf: (): number => 0,
};
