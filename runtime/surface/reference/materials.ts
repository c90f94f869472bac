// The CPU twin of materials.wesl.
import {
  indexById,
  type MaterialInfo,
  type MaterialMap,
  type MaterialsById,
  mipChain,
  type MipLevel,
} from '../format.ts';
import { LOOK } from '../look.ts';
import type { MaterialSet } from '../materials.ts';
import { trilinear } from './texture.ts';

/** Linear albedo (0-2), roughness (3), the normal's x and z from 0 to 1 (4-5), and the material's height (6). */
export type Surface = number[];

/** `parts` are surfaces with their weights. */
export function mixSurfaces(parts: [Surface, number][]): Surface {
  return parts[0][0].map((_, index) =>
    parts.reduce((sum, [values, weight]) => sum + values[index] * weight, 0),
  );
}

/** Samples the same compressed bytes that the GPU has. */
export class ReferenceMaterials {
  private readonly set: MaterialSet;
  /** By material: those that were loaded. */
  private readonly mips: MipLevel[][] = [];
  private readonly images: Record<MaterialMap, Uint8Array[]> = { colour: [], normal: [] };
  private readonly infos: MaterialsById;

  private constructor(set: MaterialSet) {
    this.set = set;
    this.infos = indexById(set.materials);
  }

  /** `stepOf` gives the top mips of a material that are sure to go unread. */
  static async load(set: MaterialSet, stepOf: (material: number) => number): Promise<ReferenceMaterials> {
    const loaded = new ReferenceMaterials(set);
    for (const { id } of set.materials) loaded.mips[id] = mipChain(set.sizePx >> stepOf(id), set.format);
    await set.eachImage(
      set.materials.map(({ id }) => ({ material: id, step: stepOf(id) })),
      ({ map, material }, chain) => (loaded.images[map][material] = chain),
    );
    return loaded;
  }

  infoOf(material: number): MaterialInfo {
    return this.infos[material];
  }

  /** One trilinear tap of a material, averaging over `widthM` of it. */
  sample(material: number, uM: number, vM: number, widthM: number): Surface {
    const { repeatM } = this.infoOf(material);
    const { format } = this.set;
    const mips = this.mips[material];
    const lod = Math.log2((widthM / repeatM) * mips[0].sizePx);
    const tap = (map: MaterialMap): number[] =>
      trilinear({ format, map, mips, bytes: this.images[map][material] }, uM / repeatM, vM / repeatM, lod);
    const [red, green, blue, height] = tap('colour');
    const [roughness, bumpZ, , bumpX] = this.set.maps.includes('normal')
      ? tap('normal')
      : [LOOK.PLAIN_ROUGHNESS, 0.5, 0, 0.5];
    return [red, green, blue, roughness, bumpX, bumpZ, height];
  }
}
