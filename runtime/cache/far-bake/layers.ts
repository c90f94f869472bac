import type { Region, Texture } from '../../gpu/backend.ts';
import { realTimeFormat } from '../../gpu/choose-format.ts';
import type { Gpu } from '../../gpu/gpu.ts';
import type { Tier } from '../../tier.ts';
import { TILE_SAMPLES } from '../../world/format.ts';
import { POOL_FORMATS } from '../virtual/layout.ts';
import { pageMaps } from '../virtual/pool.ts';
import { BAKE_MIPS, BAKE_TEXELS, type BakedTile } from './format.ts';

/** The most array layers that every phone supports. */
export const MOST_LAYERS = 256;

/** The baked tiles that are on the GPU: a layer of each array for each, reused when its tile has gone unused longest. */
export class BakedLayers {
  /** pool.wesl reads the maps, as it does a page's. */
  readonly textures: Record<string, Texture>;
  /** Since the last reset: tiles that frames used, and those that had to be uploaded first. */
  uses = 0;
  uploads = 0;
  private readonly gpu: Gpu;
  private readonly maps: Texture[];
  private readonly layerOf = new Map<BakedTile, number>();
  private readonly tileIn: BakedTile[] = [];
  private readonly usedAt = new Float64Array(MOST_LAYERS);
  private readonly region: Region = { x: 0, y: 0, width: 0, height: 0, layer: 0, mip: 0 };
  private layers = 1;
  private frame = 1;

  constructor(gpu: Gpu, tier: Tier) {
    const shared = { purpose: 'pages', layers: this.layers } as const;
    this.gpu = gpu;
    this.maps = pageMaps(tier).map((_, map) =>
      gpu.createTexture({
        ...shared,
        format: POOL_FORMATS[realTimeFormat(gpu)][map],
        width: BAKE_TEXELS,
        height: BAKE_TEXELS,
        mips: BAKE_MIPS,
        sampler: { wrap: 'clamp', anisotropy: tier.anisotropy },
      }),
    );
    this.textures = {
      ...Object.fromEntries(pageMaps(tier).map(({ name }, map) => [name, this.maps[map]])),
      baseColours: gpu.createTexture({
        ...shared,
        format: 'rgba8unorm-srgb',
        width: TILE_SAMPLES,
        height: TILE_SAMPLES,
        sampler: { wrap: 'clamp', anisotropy: 1 },
      }),
    };
  }

  /** Before the first frame. */
  reserve(tiles: number): void {
    this.layers = Math.min(Math.max(Math.ceil(tiles), 1), MOST_LAYERS);
    for (const texture of Object.values(this.textures))
      this.gpu.recreateTexture(texture, { ...texture.spec, layers: this.layers });
  }

  beginFrame(): void {
    this.frame++;
  }

  /** Uploads the tile if need be, and returns its layer. */
  use(tile: BakedTile): number {
    const layer = this.layerOf.get(tile) ?? this.place(tile);
    if (this.usedAt[layer] !== this.frame) this.uses++;
    this.usedAt[layer] = this.frame;
    return layer;
  }

  private place(tile: BakedTile): number {
    const { usedAt, layers } = this;
    let layer = 0;
    for (let other = 1; other < layers; other++) if (usedAt[other] < usedAt[layer]) layer = other;
    if (usedAt[layer] === this.frame)
      throw new Error(`This view needs more than ${layers} baked tiles at once; narrow its field of view`);
    this.layerOf.delete(this.tileIn[layer]);
    this.layerOf.set((this.tileIn[layer] = tile), layer);
    this.uploads++;
    this.write(this.textures.baseColours, layer, 0, tile.base);
    for (let map = 0; map < this.maps.length; map++)
      for (let mip = 0; mip < BAKE_MIPS; mip++) this.write(this.maps[map], layer, mip, tile.images[map][mip]);
    return layer;
  }

  private write(texture: Texture, layer: number, mip: number, texels: Uint8Array): void {
    const { region } = this;
    region.width = region.height = texture.spec.width >> mip;
    region.layer = layer;
    region.mip = mip;
    this.gpu.writeTexture(texture, region, texels);
  }
}
