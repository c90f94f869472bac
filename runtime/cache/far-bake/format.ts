/**
 * A baked tile covers the tile of the same address. It travels as its base, and then as a streamed page does, but with
 * no border, every mip down to one block, and bumps that leave out the ground's own slope.
 */
import type { RealTimeFormat } from '../../gpu/formats.ts';
import { TILE_TEXELS, type TileAddress } from '../../world/format.ts';
import { PAGE_TEXELS } from '../virtual/layout.ts';
import { splitPage } from '../virtual/streamed/format.ts';

/** Before the kind of a streamed page, it makes the kind of a baked tile. */
export const FAR_KIND_PREFIX = 'far-';

export const BAKE_TEXELS = PAGE_TEXELS;
export const BAKE_MIPS = Math.log2(BAKE_TEXELS / 4) + 1;
export const BASE_BYTES = 4 * TILE_TEXELS;

export interface BakedTile extends TileAddress {
  /** sRGB, for each sample: the mean colours of all that is painted there. */
  base: Uint8Array;
  /** By map, then by mip. */
  images: Uint8Array[][];
}

export function unpackBake(
  format: RealTimeFormat,
  maps: number,
  bytes: ArrayBuffer,
  { level, x, z }: TileAddress,
): BakedTile {
  const images = splitPage(format, maps, bytes.slice(BASE_BYTES), BAKE_TEXELS, BAKE_MIPS);
  return { level, x, z, base: new Uint8Array(bytes.slice(0, BASE_BYTES)), images };
}
