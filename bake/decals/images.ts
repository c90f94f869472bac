import {
  DECAL_IMAGES,
  DECAL_SIZE_PX,
  type DecalImage,
  imagesNamed,
} from '../../runtime/surface/decals/format.ts';
import type { MaterialMap } from '../../runtime/surface/format.ts';
import { compressChain } from '../materials/compress/index.ts';
import { packNormals, srgbByte, unitByte } from '../materials/finish/index.ts';
import { Ground } from '../materials/ground.ts';
import { rawChain } from '../materials/mips.ts';
import { DECAL_RECIPES } from './recipes.ts';

/** A decal's two RGBA images before compression. */
export function paintDecal(image: number): Record<MaterialMap, Uint8Array> {
  const { name } = DECAL_IMAGES[image];
  const recipe = DECAL_RECIPES[name];
  const ground = new Ground(DECAL_SIZE_PX, recipe.sizeM, 500 + image);
  const opacity = recipe.paint(ground, imagesNamed(name).indexOf(image));
  const colour = new Uint8Array(ground.surface.length).map((_, at) =>
    at % 4 === 3 ? unitByte(opacity[at >> 2]) : srgbByte(ground.surface[at]),
  );
  return { colour, normal: packNormals(ground, ground.heightM, 1) };
}

const baked = new Map<string, Uint8Array>();

/** Its whole mip chain. These are too small to be worth a worker or a place on disk. */
export function bakeDecalImage({ format, map, image }: DecalImage): Uint8Array {
  const key = `${format}/${map}/${image}`;
  const bytes =
    baked.get(key) ?? compressChain(rawChain(paintDecal(image)[map], map), map, format, DECAL_SIZE_PX);
  baked.set(key, bytes);
  return bytes;
}
