import type { Gpu } from '../../gpu/gpu.ts';
import { TILE_CELLS } from '../../world/format.ts';
import { addressOf } from '../../world/tile-set.ts';
import type { View } from '../../world/view.ts';
import type { World } from '../../world/world.ts';
import type { Coat } from '../coat.ts';
import type { Decals } from './decals.ts';
import { DECAL_FLOATS } from './format.ts';
import type { DecalTile } from './tile.ts';

/** The window round the eye is as wide as a level of the page table, beyond which no page shows a decal. */
export const COAT_CONSTANTS = { COAT_WINDOW_TILES: 64, COAT_TABLE_TEXELS: 2048 };
const { COAT_WINDOW_TILES: WINDOW, COAT_TABLE_TEXELS: WIDTH } = COAT_CONSTANTS;

/** Asks for the planned tiles of the window, and gives those that have arrived. */
function tilesRound({ planned, tiles }: Decals, { eyeM }: View): DecalTile[] {
  return [...planned]
    .map(addressOf)
    .filter(
      ({ x, z }) =>
        Math.max(Math.abs(x - eyeM[0] / TILE_CELLS), Math.abs(z - eyeM[2] / TILE_CELLS)) < WINDOW / 2,
    )
    .flatMap(({ x, z }) => tiles.get(0, x, z) ?? []);
}

/** coat.wesl gives the layout. */
function tableOf(tiles: DecalTile[]): number[] {
  const table = new Array<number>(4 * WINDOW ** 2).fill(0);
  for (const { x, z, floats, bins } of tiles) {
    const firstBin = table.length;
    table.splice(4 * ((z % WINDOW) * WINDOW + (x % WINDOW)), 3, firstBin / 4, x, z);
    table.push(...bins.flatMap(() => [0, 0, 0, 0]));
    bins.forEach((offsets, bin) => {
      table[firstBin + 4 * bin] = table.length / 4;
      for (const at of offsets) table.push(...floats.subarray(at, at + DECAL_FLOATS));
      table[firstBin + 4 * bin + 1] = table.length / 4;
    });
  }
  return table;
}

/** For the quality reference of one view: every pixel looks its decals up and blends them, with no pages between. */
export async function createDecalCoat(gpu: Gpu, world: World, decals: Decals, view: View): Promise<Coat> {
  await world.satisfy(() => tilesRound(decals, view));
  const table = tableOf(tilesRound(decals, view));
  const size = { width: WIDTH, height: Math.ceil(table.length / 4 / WIDTH) };
  const texels = new Float32Array(4 * size.width * size.height);
  texels.set(table);
  const decalTable = gpu.createTexture({ purpose: 'decals', format: 'rgba32float', ...size });
  gpu.writeTexture(decalTable, { x: 0, y: 0, ...size, layer: 0, mip: 0 }, texels);
  return {
    conditions: { DECAL_COAT: true },
    resources: { ...decals.resources, decalTable },
    plan: () => {},
    update: () => {},
    apply: () => {
      throw new Error('The quality reference is never checked on the CPU');
    },
  };
}
