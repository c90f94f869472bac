import type { Resources } from '../../gpu/backend.ts';
import type { ImageFormat } from '../../gpu/formats.ts';
import type { Gpu } from '../../gpu/gpu.ts';
import type { Tier } from '../../tier.ts';
import type { World } from '../../world/world.ts';
import { MATERIAL_MAPS, type MaterialMap, mipChain } from '../format.ts';
import { TEXTURE_FORMATS } from '../materials.ts';
import type { Surface } from '../reference/materials.ts';
import { DECAL_IMAGES, DECAL_SIZE_PX, type DecalImage, decalImagePath } from './format.ts';

const NAMES: Record<MaterialMap, string> = { colour: 'decalColours', normal: 'decalNormals' };

/** The decals' images as one tier and device use them. */
export class DecalImages {
  readonly format: ImageFormat;
  readonly maps: readonly MaterialMap[];
  private readonly world: World;

  constructor(world: World, format: ImageFormat, tier: Tier) {
    this.world = world;
    this.format = format;
    this.maps = tier.normalMaps ? MATERIAL_MAPS : ['colour'];
  }

  async each(use: (image: DecalImage, bytes: ArrayBuffer) => void): Promise<void> {
    const { world, format, maps } = this;
    const images = maps.flatMap((map) => DECAL_IMAGES.map((_, image) => ({ format, map, image })));
    await world.downloads.each(images, (image) => decalImagePath(world.manifest.id, image), use);
  }

  /** Returns what images.wesl binds. */
  async upload(gpu: Gpu): Promise<Resources> {
    const mips = mipChain(DECAL_SIZE_PX, this.format);
    const arrays = Object.fromEntries(
      this.maps.map((map) => [
        NAMES[map],
        gpu.createTexture({
          purpose: 'decals',
          format: TEXTURE_FORMATS[this.format][map],
          width: DECAL_SIZE_PX,
          height: DECAL_SIZE_PX,
          layers: DECAL_IMAGES.length,
          mips: mips.length,
          sampler: { wrap: 'repeat', anisotropy: 1 },
        }),
      ]),
    );
    await this.each(({ map, image }, bytes) =>
      mips.forEach(({ sizePx, byteOffset, byteLength }, mip) => {
        const region = { x: 0, y: 0, width: sizePx, height: sizePx, layer: image, mip };
        gpu.writeTexture(arrays[NAMES[map]], region, new Uint8Array(bytes, byteOffset, byteLength));
      }),
    );
    return arrays;
  }
}

/** An image's surface, with its bump along its own axes and its opacity in place of a height. */
export type DecalSampler = (image: number, u: number, v: number, lod: number) => Surface;
