import type { ImageFormat } from '../../gpu/formats.ts';
import type { MaterialMap } from '../format.ts';

/** The kind of tile that lists decals. Only level 0 has any. */
export const DECAL_TILES = 'decals';

/** A `cutout` has soft edges that a dithered mask can stand in for. A `translucent` one is see-through all over. */
export const OPACITIES = ['opaque', 'cutout', 'translucent'] as const;
export type Opacity = (typeof OPACITIES)[number];

/** Bottom first: each lies over all those before it, so the opacities come in the order of `OPACITIES`. */
export const DECAL_IMAGES = [
  { name: 'asphalt', opacity: 'opaque' },
  { name: 'verge', opacity: 'cutout' },
  { name: 'line', opacity: 'cutout' },
  { name: 'patch', opacity: 'cutout' },
  { name: 'dust', opacity: 'cutout' },
  { name: 'crack', opacity: 'cutout' },
  { name: 'crack', opacity: 'cutout' },
  { name: 'crazing', opacity: 'cutout' },
  { name: 'pebbles', opacity: 'cutout' },
  { name: 'stone', opacity: 'cutout' },
  { name: 'stone', opacity: 'cutout' },
  { name: 'stone', opacity: 'cutout' },
  { name: 'stone', opacity: 'cutout' },
  { name: 'puddle', opacity: 'translucent' },
  { name: 'puddle', opacity: 'translucent' },
] as const satisfies { name: string; opacity: Opacity }[];

export type DecalName = (typeof DECAL_IMAGES)[number]['name'];

export function imagesNamed(wanted: DecalName): number[] {
  return DECAL_IMAGES.flatMap(({ name }, image) => (name === wanted ? [image] : []));
}

/** Images are stored as materials are, but with opacity where a material has its height. */
export const DECAL_SIZE_PX = 256;

export interface DecalImage {
  format: ImageFormat;
  map: MaterialMap;
  image: number;
}

export function decalImagePath(
  worldId: string,
  { format, map, image }: Record<keyof DecalImage, string | number>,
): string {
  return `/worlds/${worldId}/decal-images/${format}/${map}/${image}`;
}

/**
 * A tile is a list of decals, bottom first, of 16 floats each. Positions are in metres from the tile's corner.
 *
 * - `CORNERS`: x and z of a convex outline's four corners, counter-clockwise seen from above.
 * - `U_ROW` and `V_ROW`: the image's coordinate is x × row[0] + z × row[1] + row[2], at one scale along both.
 * - `IMAGE`: an index into `DECAL_IMAGES`.
 * - `LAST_LOG`: log2 of the metres in the coarsest texel that shows it.
 */
export const [CORNERS, U_ROW, IMAGE, V_ROW, LAST_LOG, DECAL_FLOATS] = [0, 8, 11, 12, 15, 16];
export const MOST_DECALS_PER_TILE = 1024;

/** No decal shows in a texel above 25 cm, so every page that has any lies within one tile of level 0. */
export const COARSEST_LOG = -2;

/** A tile also lists the decals that come this near to it, which its pages' borders may show. */
export const TILE_MARGIN_M = 1;

/** Each image shifts the dither by this much more, or a mask would hide every fainter one under it. */
export const DITHER_STEP = 0.618034;

/** The most that an outline has once it is clipped to a square. */
export const OUTLINE_VERTICES = 8;
