import type { Config } from '../../config.ts';
import { type Region, type Target, type Texture, UnsupportedError } from '../../gpu/backend.ts';
import { realTimeFormat } from '../../gpu/choose-format.ts';
import { imageBytes } from '../../gpu/formats.ts';
import type { Gpu } from '../../gpu/gpu.ts';
import type { Tier } from '../../tier.ts';
import { PageCompressor } from './compress/compressor.ts';
import { createLossMeter, type LossMeter } from './compress/loss.ts';
import {
  PAGE_MIPS,
  type PageFormat,
  POOL_FORMATS,
  SLOT_TEXELS,
  slotRegion,
  SLOTS_PER_LAYER,
} from './layout.ts';
import { scratchX } from './scratch.ts';

/** As the page pass leaves them: albedo and roughness, then the normal's x and z, which the low tier goes without. */
const MAPS = [
  { name: 'pageColours', format: 'rgba8unorm-srgb' },
  { name: 'pageBumps', format: 'rg8unorm' },
] as const;

export function pageMaps({ normalMaps }: Tier): (typeof MAPS)[number][] {
  return MAPS.slice(0, normalMaps ? 2 : 1);
}

function formatFor(gpu: Gpu, { pageCompression }: Config): PageFormat {
  if (pageCompression === 'off') return 'plain';
  const format = pageCompression === 'on' ? realTimeFormat(gpu) : pageCompression;
  if (gpu.blockFormats.includes(format)) return format;
  throw new UnsupportedError(`This GPU has no ${format} textures; use pageCompression=on`);
}

/** The textures that hold the pages. pool.wesl reads them. */
export class PagePool {
  readonly format: PageFormat;
  readonly textures: Record<string, Texture>;
  readonly bytesPerTexel: number;
  private readonly gpu: Gpu;
  private readonly maps: Texture[];
  private readonly compressor?: PageCompressor;
  private readonly region: Region = { x: 0, y: 0, width: 0, height: 0, layer: 0, mip: 0 };
  private lossMeter?: LossMeter;
  private lastScratch?: Target;

  constructor(gpu: Gpu, tier: Tier, config: Config, pages: number) {
    const maps = pageMaps(tier);
    this.gpu = gpu;
    this.format = formatFor(gpu, config);
    this.maps = maps.map((_, map) =>
      gpu.createTexture({
        purpose: 'pages',
        format: POOL_FORMATS[this.format][map],
        width: 2 * SLOT_TEXELS,
        height: 2 * SLOT_TEXELS,
        layers: Math.ceil(pages / SLOTS_PER_LAYER),
        mips: PAGE_MIPS,
        sampler: { wrap: 'clamp', anisotropy: tier.anisotropy },
      }),
    );
    this.textures = Object.fromEntries(maps.map(({ name }, map) => [name, this.maps[map]]));
    this.bytesPerTexel = this.maps.reduce((sum, { spec }) => sum + imageBytes(spec.format, 4, 4) / 16, 0);
    if (this.format !== 'plain')
      this.compressor = new PageCompressor(gpu, this.format, this.maps, tier.pagesPerFrame);
  }

  /** Only while it is empty. Returns the slots that it then has. */
  resize(pages: number): number {
    const layers = Math.ceil(pages / SLOTS_PER_LAYER);
    for (const map of this.maps)
      if (map.spec.layers !== layers) this.gpu.recreateTexture(map, { ...map.spec, layers });
    return layers * SLOTS_PER_LAYER;
  }

  async compile(): Promise<void> {
    await this.compressor?.compile();
  }

  /** Takes in the first `count` pages of a scratch target, whose colours are `pageMaps`. Once between submits. */
  store(scratch: Target, slots: ArrayLike<number>, count: number): void {
    this.lastScratch = scratch;
    if (this.compressor) return this.compressor.store(scratch, slots, count);
    for (let column = 0; column < count; column++) {
      for (let mip = 0; mip < PAGE_MIPS; mip++) {
        const region = slotRegion(slots[column], mip, this.region);
        for (let map = 0; map < this.maps.length; map++)
          this.gpu.copy(scratch, map, scratchX(column, mip), 0, this.maps[map], region);
      }
    }
  }

  /** Takes in a page that is in the pool's format already, by map and then by mip. */
  upload(slot: number, images: Uint8Array[][]): void {
    for (let map = 0; map < this.maps.length; map++) {
      for (let mip = 0; mip < PAGE_MIPS; mip++)
        this.gpu.writeTexture(this.maps[map], slotRegion(slot, mip, this.region), images[map][mip]);
    }
  }

  /** The mean squared error of the colours of the page just stored, which was the first of its `store`. */
  async measureLoss(slot: number): Promise<number> {
    this.lossMeter ??= await createLossMeter(this.gpu);
    return this.lossMeter(this.lastScratch as Target, this.maps[0], slotRegion(slot, 0, this.region));
  }
}
