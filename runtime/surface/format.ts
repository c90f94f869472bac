import type { BlockFormat, ImageFormat } from '../gpu/formats.ts';

/**
 * Materials travel as two block-compressed RGBA images with full mip chains, rows running along +z:
 *
 * - `colour`: sRGB albedo, and height in alpha.
 * - `normal`: roughness in red, the normal's z in green and its x in alpha (-1 to 1), and 0 in blue.
 *
 * `bc` is BC3, `etc2` is ETC2 RGBA8 with EAC alpha, and `astc` is ASTC 4 × 4. All take 16 bytes for 4 × 4 texels.
 */
export const BLOCK_BYTES = 16;
export const MATERIAL_TEXEL_BYTES = BLOCK_BYTES / 16;

export const MATERIAL_MAPS = ['colour', 'normal'] as const;
export type MaterialMap = (typeof MATERIAL_MAPS)[number];

export const MATERIAL_SIZES_PX = [512, 1024] as const;
/** Smaller sizes are mip levels of this one, so that every size shows the same picture. */
export const PAINTED_SIZE_PX = Math.max(...MATERIAL_SIZES_PX);
/** A chain can be had without its top mips. The number left off is its step, and is less than this. */
export const SIZE_STEPS = 5;

/** An ID is a byte. A set need not use them all, nor in a row. */
export const MAX_MATERIALS = 256;

/** The repeat of the materials that are seen from close by. At 1024² it gives 512 texels a metre. */
export const BASE_REPEAT_M = 2;

export interface MaterialInfo {
  name: string;
  /** Ground that one repeat covers: a power of two from 2 to 64, so that every tile starts on a repeat. */
  repeatM: number;
  /** In the height blend: doublings of its weight from its lowest texel to its highest. */
  heightScale: number;
  /** Further doublings from no painted weight to all of it, which narrow the border. */
  sharpness: number;
}

export interface Material extends MaterialInfo {
  id: number;
  /** The mean sRGB albedo, which is all that shows from afar. */
  colour: readonly [number, number, number];
  /** Present for a material that only `materials=256` has. */
  variationOf?: number;
}

/** With a hole for each ID that the set lacks. */
export type MaterialsById = readonly Material[];

export function indexById(materials: Material[]): MaterialsById {
  const byId: Material[] = [];
  for (const material of materials) byId[material.id] = material;
  return byId;
}

export interface MaterialManifest {
  /** Changes whenever any texel would. */
  id: string;
  materials: Material[];
  /** Those that the baker has an encoder for. */
  formats: BlockFormat[];
}

export interface MaterialImage {
  format: ImageFormat;
  sizePx: number;
  map: MaterialMap;
  material: number;
  step?: number;
}

export interface MipLevel {
  sizePx: number;
  byteOffset: number;
  byteLength: number;
}

/** The levels of one image in the order they are stored, from `sizePx` down to 1. */
export function mipChain(sizePx: number, format?: ImageFormat): MipLevel[] {
  const levels: MipLevel[] = [];
  for (let size = sizePx, byteOffset = 0; size >= 1; size >>= 1) {
    const byteLength = format === 'raw' ? 4 * size * size : Math.ceil(size / 4) ** 2 * BLOCK_BYTES;
    levels.push({ sizePx: size, byteOffset, byteLength });
    byteOffset += byteLength;
  }
  return levels;
}

export function chainBytes(sizePx: number, format?: ImageFormat): number {
  return mipChain(sizePx, format).reduce((total, level) => total + level.byteLength, 0);
}

export function materialManifestPath(worldId: string): string {
  return `/worlds/${worldId}/materials.json`;
}

export function materialPath(setId: string, { format, sizePx, map, material, step }: MaterialImage): string {
  return `/materials/${setId}/${format}/${sizePx}/${map}/${material}${step ? `/${step}` : ''}`;
}
