import { defineBlend } from '../define.ts';
import { encodeBlocks } from './encode.ts';
import {
  BLOCK_CELLS,
  BLOCK_LAYERS,
  BLOCK_POINTS,
  blockAt,
  BLOCKS_PER_SIDE,
  pointAt,
  POINTS_PER_SIDE,
  weightsOffset,
} from './layout.ts';

/** Sanmou: one RGBA weight map, whose channels stand for the four materials in each block's own palette. */
export const blockId = defineBlend(
  'block-id',
  { module: 'blend/block-id/block-id' },
  {
    layers: BLOCK_LAYERS,
    maps: [
      { name: 'blockWeights', format: 'rgba8unorm', side: POINTS_PER_SIDE },
      { name: 'blockPalettes', format: 'r32uint', side: BLOCKS_PER_SIDE },
    ],
    constants: { BLOCK_CELLS, BLOCK_POINTS, BLOCKS_PER_SIDE },
    samplesUnpainted: true,
    encode: encodeBlocks,

    mixAt({ maps: [weights, palettes] }, cellX, cellZ) {
      const palette = palettes[blockAt(cellZ) * BLOCKS_PER_SIDE + blockAt(cellX)];
      const [x, z] = [pointAt(cellX), pointAt(cellZ)];
      const mix: [number, number][] = [];
      for (let row = Math.floor(z); row < z + 1; row++) {
        for (let column = Math.floor(x); column < x + 1; column++) {
          const share = ((1 - Math.abs(x - column)) * (1 - Math.abs(z - row))) / 255;
          for (let layer = 0; layer < BLOCK_LAYERS; layer++)
            mix.push([(palette >>> (8 * layer)) & 255, share * weights[weightsOffset(column, row) + layer]]);
        }
      }
      return mix;
    },
  },
);
