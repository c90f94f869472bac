import type { Config } from '../../config.ts';
import type { Resources } from '../../gpu/backend.ts';
import type { ImageFormat } from '../../gpu/formats.ts';
import type { TileSource } from '../../world/tile-set.ts';
import type { CoatContext } from '../coat.ts';
import { DECAL_IMAGES, DECAL_TILES, type Opacity } from './format.ts';
import { DecalImages, type DecalSampler } from './images.ts';
import { type DecalTile, unpackDecals } from './tile.ts';

/** How a decal meets what is under it. */
export const [REPLACED, DITHERED, BLENDED] = [0, 1, 2];

const TREATMENTS: Record<Config['combine'], Record<Opacity, number>> = {
  on: { opaque: REPLACED, cutout: DITHERED, translucent: DITHERED },
  fallback: { opaque: REPLACED, cutout: DITHERED, translucent: BLENDED },
  off: { opaque: REPLACED, cutout: BLENDED, translucent: BLENDED },
};

/** By image. */
export function treatmentsFor(combine: Config['combine']): number[] {
  return DECAL_IMAGES.map(({ opacity }) => TREATMENTS[combine][opacity]);
}

/** A world's decals and their images. */
export interface Decals {
  tiles: TileSource<DecalTile>;
  /** The tiles that the pages of the planned route draw from. By `tileKey`, so that a long route can let go of them. */
  planned: Set<number>;
  images: DecalImages;
  resources: Resources;
  /** By image. */
  treatments: number[];
  /** Present only once it has been loaded for the CPU reference. */
  sampler?: DecalSampler;
}

export async function openDecals(
  { gpu, world, tier, config }: CoatContext,
  format: ImageFormat,
): Promise<Decals | undefined> {
  if (config.decals === 'off') return undefined;
  const images = new DecalImages(world, format, tier);
  return {
    tiles: world.tiles(DECAL_TILES, unpackDecals),
    planned: new Set(),
    images,
    resources: await images.upload(gpu),
    treatments: treatmentsFor(config.combine),
  };
}
