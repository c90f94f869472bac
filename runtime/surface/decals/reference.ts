// The CPU twin of images.wesl and cache/virtual/decals/page.wesl.
import { mipChain } from '../format.ts';
import { LOOK } from '../look.ts';
import type { Surface } from '../reference/materials.ts';
import type { GroundPoint } from '../reference/point.ts';
import { between, trilinear } from '../reference/texture.ts';
import { type Decals, DITHERED, REPLACED } from './decals.ts';
import { DECAL_SIZE_PX, DITHER_STEP, IMAGE, LAST_LOG, U_ROW, V_ROW } from './format.ts';
import type { DecalImages, DecalSampler } from './images.ts';
import { covers, imageLod, repeatsPerM } from './outline.ts';
import type { DecalTile } from './tile.ts';

/** Samples the same compressed bytes that the GPU has. */
export async function loadDecalSampler(images: DecalImages): Promise<DecalSampler> {
  const { format, maps } = images;
  const mips = mipChain(DECAL_SIZE_PX, format);
  const chains = { colour: [] as Uint8Array[], normal: [] as Uint8Array[] };
  await images.each(({ map, image }, bytes) => (chains[map][image] = new Uint8Array(bytes)));
  return (image, u, v, lod) => {
    const [[red, green, blue, opacity], [roughness, bumpV, , bumpU] = [LOOK.PLAIN_ROUGHNESS, 0.5, 0, 0.5]] =
      maps.map((map) => trilinear({ format, map, mips, bytes: chains[map][image] }, u, v, lod));
    return [red, green, blue, roughness, bumpU, bumpV, opacity];
  };
}

/** Lays a tile's decals over the ground's surface at a point of a page, given from the tile's corner. */
export function layDecals(
  { sampler, treatments }: Pick<Decals, 'sampler' | 'treatments'>,
  { floats, all }: DecalTile,
  [xM, zM]: number[],
  { logFootprint, noise }: Pick<GroundPoint, 'logFootprint' | 'noise'>,
  ground: Surface,
): Surface {
  if (!sampler) throw new Error("The decals' images have not been loaded for the CPU");
  const point = { westM: xM, northM: zM, sizeM: 0 };
  return all.reduce((under, at) => {
    if (logFootprint > floats[at + LAST_LOG] || !covers(floats, at, point)) return under;
    const image = floats[at + IMAGE];
    const [u, v] = [at + U_ROW, at + V_ROW].map(
      (row) => xM * floats[row] + zM * floats[row + 1] + floats[row + 2],
    );
    const [red, green, blue, roughness, bumpU, bumpV, opacity] = sampler(
      image,
      u,
      v,
      imageLod(floats, at, logFootprint),
    );
    const bump = [0, 1].map(
      (axis) =>
        0.5 +
        ((bumpU - 0.5) * floats[at + U_ROW + axis] + (bumpV - 0.5) * floats[at + V_ROW + axis]) /
          repeatsPerM(floats, at),
    );
    const kept = Number(opacity > (noise + image * DITHER_STEP) % 1);
    const share = treatments[image] === REPLACED ? 1 : treatments[image] === DITHERED ? kept : opacity;
    return between(share, (side) => (side === 0 ? under : [red, green, blue, roughness, ...bump, 0]));
  }, ground);
}
