import type { Region } from '../../gpu/backend.ts';
import type { TextureFormat, RealTimeFormat } from '../../gpu/formats.ts';
import type { Tier } from '../../tier.ts';
import { TILE_CELLS } from '../../world/format.ts';

/**
 * A page of level 0 holds the tier's finest texels, and each level halves the density. A page has a second mip,
 * so that the GPU filters between its level and the next just as it does between a material's mips.
 */
export const PAGE_TEXELS = 256;
export const PAGE_MIPS = 2;
export const PAGE_BORDER = 4;
export const SLOT_TEXELS = PAGE_TEXELS + 2 * PAGE_BORDER;

/** The pool is an array texture with 2 × 2 slots in each layer, since phones promise only 256 layers. */
export const SLOTS_PER_LAYER = 4;

/** Each level of the page table is a window of this many pages a side, which wraps round. */
export const TABLE_PAGES = 64;

/** A window follows the eye a whole page at a time, and so always reaches this far from it. */
export const TABLE_REACH_PAGES = TABLE_PAGES / 2 - 1;

export const SLOT_BITS = 10;

export type PageFormat = RealTimeFormat | 'plain';

/** The pool's colours and bumps. pool.wesl gives the channels. */
export const POOL_FORMATS: Record<PageFormat, [TextureFormat, TextureFormat]> = {
  plain: ['rgba8unorm-srgb', 'rg8unorm'],
  bc: ['bc1-rgba-unorm-srgb', 'bc3-rgba-unorm'],
  etc2: ['etc2-rgb8unorm-srgb', 'etc2-rgba8unorm'],
};

/** The byte in a compressed bump's blue, which five bits hold exactly. */
export const ROUGHNESS_ZERO = 132;

/** Keeps the bump that stands for a streamed page's normal finite on a sheer face. */
export const LEAST_UPRIGHT = 0.05;

/** The width of the target that compressed blocks are drawn into. */
export const BLOCK_TARGET_TEXELS = 256;

export const PAGE_CONSTANTS = {
  PAGE_TEXELS,
  PAGE_BORDER,
  SLOT_TEXELS,
  SLOT_BITS,
  TABLE_PAGES,
  TABLE_REACH_PAGES,
  ROUGHNESS_ZERO,
  LEAST_UPRIGHT,
  BLOCK_TARGET_TEXELS,
};

/** Fills in where one mip of a slot lies in the pool. */
export function slotRegion(slot: number, mip: number, region: Region): Region {
  region.mip = mip;
  region.layer = Math.floor(slot / SLOTS_PER_LAYER);
  region.width = region.height = SLOT_TEXELS >> mip;
  region.x = (slot & 1) * region.width;
  region.y = ((slot >> 1) & 1) * region.height;
  return region;
}

/** Half of the longest footprint's taps, plus the reach of one bilinear tap in the second mip, must fit. */
export function assertBorderHolds(anisotropy: number): void {
  if (anisotropy > PAGE_BORDER)
    throw new Error(`A page border of ${PAGE_BORDER} texels is too narrow for ${anisotropy}× anisotropy`);
}

/** The page level at which a page is exactly one level-0 tile. */
export function tilePageLevel(tier: Tier): number {
  return Math.log2((TILE_CELLS * tier.texelsPerM) / PAGE_TEXELS);
}

/** A page that begins this many pages from the eye still ends, border included, within `texels` of it. */
export function pagesWithin(texels: number): number {
  return Math.floor((texels - PAGE_BORDER) / PAGE_TEXELS - 1);
}
