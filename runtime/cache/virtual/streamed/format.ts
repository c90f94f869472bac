/**
 * A streamed page covers the tile of the same address. It travels as the pool holds it: each mip of its colours, then
 * of its bumps. Those bumps are the whole normal's x and z, with the ground's slope in them.
 */
import { imageBytes } from '../../../gpu/formats.ts';
import type { ShadingContext } from '../../shading.ts';
import { PAGE_MIPS, type PageFormat, POOL_FORMATS, SLOT_TEXELS } from '../layout.ts';

/** The level of tile whose page has a texel to a metre, which is all the detail that the heights have. */
export const FIRST_STREAMED_LEVEL = 2;

export const PAGE_KIND_PREFIX = 'pages-';
export const LOOK_FLAGS = ['farTiling', 'cliffs', 'ecology'] as const;
/** `regional` stands for `materials=256`. */
export const DISTANT_FLAGS = [...LOOK_FLAGS, 'regional'] as const;

/** The switches that show from afar. */
export type DistantLook = (typeof DISTANT_FLAGS)[number][];

export interface StreamedKind {
  format: PageFormat;
  maps: number;
  look: DistantLook;
}

export function streamedKind({ tier, config }: ShadingContext, format: PageFormat): StreamedKind {
  return {
    format,
    maps: tier.normalMaps ? 2 : 1,
    look: DISTANT_FLAGS.filter((flag) =>
      flag === 'regional' ? config.materials === '256' : config[flag] !== 'off',
    ),
  };
}

export function pageKind({ format, maps, look }: StreamedKind): string {
  return PAGE_KIND_PREFIX + [format, maps, ...look].join('-');
}

/** By map, then by mip. */
export function splitPage(
  format: PageFormat,
  maps: number,
  bytes: ArrayBuffer,
  side = SLOT_TEXELS,
  mips = PAGE_MIPS,
): Uint8Array[][] {
  let end = 0;
  return POOL_FORMATS[format].slice(0, maps).map((textureFormat) =>
    Array.from({ length: mips }, (_, mip) => {
      const length = imageBytes(textureFormat, side >> mip, side >> mip);
      return new Uint8Array(bytes, (end += length) - length, length);
    }),
  );
}
