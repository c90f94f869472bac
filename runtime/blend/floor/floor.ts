import { TILE_TEXELS } from '../../world/format.ts';
import { defineBlend } from '../define.ts';

/** Material 0 everywhere: the cost of geometry and lighting, which no blend can go below. */
export const floor = defineBlend(
  'floor',
  { module: 'blend/floor/floor' },
  {
    layers: 1,
    maps: [],
    sameMaterials: true,
    encode: () => ({ maps: [], channels: new Uint8Array(TILE_TEXELS).fill(1), palette: Uint8Array.of(0) }),
    mixAt: () => [[0, 1]],
  },
);
