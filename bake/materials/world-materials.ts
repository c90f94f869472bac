import type { Material, MaterialManifest } from '../../runtime/surface/format.ts';
import { MATERIAL_IDS, type MaterialName } from '../../runtime/surface/palette.ts';
import { variationsOf } from './variations.ts';
import { shortHash } from '../keys/hash.ts';
import { MATERIAL_MANIFEST } from './index.ts';

export interface OwnMaterial extends Pick<Material, 'name' | 'repeatM'> {
  colour: [number, number, number];
  replaces: MaterialName;
  /** Both maps of runtime/surface/format.ts, as plain RGBA. */
  texels: Uint8Array;
}

/** The built-in materials, with a user's own in the place of some. */
export class WorldMaterials {
  readonly manifest: MaterialManifest;
  /** By ID. `key` changes whenever a texel would. */
  readonly own: Map<number, OwnMaterial & { key: string }>;

  constructor(own: OwnMaterial[] = []) {
    const builtIn = MATERIAL_MANIFEST;
    this.own = new Map(
      own.map((each) => [
        MATERIAL_IDS[each.replaces],
        { ...each, key: `own-${shortHash(builtIn.id, each.texels)}` },
      ]),
    );
    const originals = builtIn.materials
      .filter(({ variationOf }) => variationOf === undefined)
      .map((material): Material => {
        const { name, repeatM, colour } = this.own.get(material.id) ?? material;
        return { ...material, name, repeatM, colour };
      });
    const keys = [...this.own].map(([id, { key }]) => `${id}-${key}`);
    const materials = [...originals, ...variationsOf(originals)];
    this.manifest = {
      ...builtIn,
      id: own.length === 0 ? builtIn.id : `own-${shortHash(JSON.stringify(materials), ...keys)}`,
      materials,
    };
  }
}
