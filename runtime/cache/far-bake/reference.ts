// The CPU twin of base.wesl and of the fetches in far-bake.wesl.
import type { RealTimeFormat } from '../../gpu/formats.ts';
import type { Material } from '../../surface/format.ts';
import { groundFilter } from '../../surface/reference/footprint.ts';
import { mixSurfaces, type ReferenceMaterials, type Surface } from '../../surface/reference/materials.ts';
import type { GroundPoint } from '../../surface/reference/point.ts';
import { between, bilinear, SRGB_TO_LINEAR } from '../../surface/reference/texture.ts';
import { sampleIndex, TILE_CELLS, tileSizeM } from '../../world/format.ts';
import { streamedTexels } from '../virtual/streamed/reference.ts';
import { BAKE_MIPS, BAKE_TEXELS, type BakedTile } from './format.ts';

/** Linear. Never 0, since a material's texels are divided by it. */
export function meanAlbedo({ colour }: Pick<Material, 'colour'>): number[] {
  return colour.map((byte) => SRGB_TO_LINEAR[Math.max(Math.round(byte), 1)]);
}

/** The same materials, with the base's colour at a point in place of their own mean colours. */
export function overBase(
  materials: ReferenceMaterials,
  means: number[][],
  { level, x, z, base }: BakedTile,
  { positionM: [xM, , zM] }: GroundPoint,
): ReferenceMaterials {
  const colour = bilinear(xM / 2 ** level - x * TILE_CELLS, zM / 2 ** level - z * TILE_CELLS, (column, row) =>
    [0, 1, 2].map((channel) => SRGB_TO_LINEAR[base[4 * sampleIndex(column, row) + channel]]),
  );
  const sample: ReferenceMaterials['sample'] = (id, ...tap) =>
    materials
      .sample(id, ...tap)
      .map((value, channel) =>
        channel < 3 ? Math.min((value * colour[channel]) / means[id][channel], 1) : value,
      );
  return Object.assign(Object.create(materials), { sample });
}

export function expectFromBake(
  format: RealTimeFormat,
  { level, x, z, images }: BakedTile,
  point: GroundPoint,
): Surface {
  const { widthM, tapsM } = groundFilter(point);
  const texelM = tileSizeM(level) / BAKE_TEXELS;
  const lod = Math.min(Math.max(Math.log2((widthM * point.filterScale) / texelM), 0), BAKE_MIPS - 1);
  const texelAt = streamedTexels(format, images, BAKE_TEXELS);
  const tapAt = (xM: number, zM: number): Surface =>
    between(lod % 1, (coarser) => {
      const mip = Math.floor(lod) + coarser;
      const within = (texel: number): number => Math.min(Math.max(texel, 0), (BAKE_TEXELS >> mip) - 1);
      return bilinear(
        (xM / texelM - x * BAKE_TEXELS) / 2 ** mip - 0.5,
        (zM / texelM - z * BAKE_TEXELS) / 2 ** mip - 0.5,
        (column, row) => texelAt(mip, within(column), within(row)),
      );
    });
  const [xM, , zM] = point.positionM;
  return mixSurfaces(tapsM.map(([tapX, tapZ]) => [tapAt(xM + tapX, zM + tapZ), 1 / tapsM.length]));
}
