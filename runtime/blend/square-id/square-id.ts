import { PAINT_SLOTS, TILE_TEXELS } from '../../world/format.ts';
import { bilinearCorners } from '../cells.ts';
import { defineBlend } from '../define.ts';

/** Ghost Recon Wildlands: each sample keeps only its strongest material, and a cell blends its four corners. */
export const squareId = defineBlend(
  'square-id',
  { module: 'blend/square-id/square-id' },
  {
    layers: 4,
    maps: [{ name: 'squareIds', format: 'r8uint' }],
    encode: ({ materials }) => ({
      maps: [Uint8Array.from({ length: TILE_TEXELS }, (_, sample) => materials[sample * PAINT_SLOTS])],
    }),
    mixAt: ({ maps: [ids] }, cellX, cellZ) =>
      bilinearCorners(cellX, cellZ).map(({ sample, weight }) => [ids[sample], weight]),
  },
);
