import type { Config } from '../config.ts';
import type { BlockFormat, ImageFormat, TextureFormat } from '../gpu/formats.ts';
import type { Tier } from '../tier.ts';
import { Downloads, fetchOk } from '../world/download.ts';
import {
  type Material,
  MATERIAL_MAPS,
  type MaterialImage,
  type MaterialManifest,
  materialManifestPath,
  type MaterialMap,
  materialPath,
} from './format.ts';

export const TEXTURE_FORMATS: Record<ImageFormat, Record<MaterialMap, TextureFormat>> = {
  bc: { colour: 'bc3-rgba-unorm-srgb', normal: 'bc3-rgba-unorm' },
  astc: { colour: 'astc-4x4-unorm-srgb', normal: 'astc-4x4-unorm' },
  raw: { colour: 'rgba8unorm-srgb', normal: 'rgba8unorm' },
  etc2: { colour: 'etc2-rgba8unorm-srgb', normal: 'etc2-rgba8unorm' },
};

export interface SizedMaterial {
  material: number;
  step: number;
}

/** The materials as one tier and device use them. */
export class MaterialSet {
  readonly materials: Material[];
  readonly format: ImageFormat;
  readonly sizePx: number;
  readonly anisotropy: number;
  readonly maps: readonly MaterialMap[];
  private readonly id: string;
  private readonly downloads: Downloads;

  private constructor(manifest: MaterialManifest, downloads: Downloads, format: ImageFormat, tier: Tier) {
    this.id = manifest.id;
    this.materials = manifest.materials;
    this.downloads = downloads;
    this.format = format;
    this.sizePx = tier.materialSizePx;
    this.anisotropy = tier.anisotropy;
    this.maps = tier.normalMaps ? MATERIAL_MAPS : ['colour'];
  }

  static async open(
    worldId: string,
    chooseFormat: (encodable: BlockFormat[]) => ImageFormat,
    tier: Tier,
    count: Config['materials'],
  ): Promise<MaterialSet> {
    const { id, materials, formats } = (await (
      await fetchOk(materialManifestPath(worldId))
    ).json()) as MaterialManifest;
    const used = materials.filter(({ variationOf }) => count === '256' || variationOf === undefined);
    return new MaterialSet(
      { id, materials: used, formats },
      await Downloads.open(`materials-${id}`),
      chooseFormat(formats),
      tier,
    );
  }

  /** Hands over each mip chain in turn, and keeps none. */
  eachImage(
    wanted: SizedMaterial[],
    use: (image: Required<MaterialImage>, chain: Uint8Array) => void,
  ): Promise<void> {
    const { format, sizePx, id, maps } = this;
    return this.downloads.each(
      // A material's maps are baked together, so this order keeps more of the baker's cores busy.
      maps.flatMap((map) => wanted.map((material) => ({ ...material, format, sizePx, map }))),
      (image) => materialPath(id, image),
      (image, bytes) => use(image, new Uint8Array(bytes)),
    );
  }
}
