import type { Patch } from '../../geometry/geometry.ts';
import type { Resources } from '../../gpu/backend.ts';
import type { ShaderRequest } from '../../gpu/shaders/request.ts';
import { psnrDb } from '../../psnr.ts';
import { meanOf } from '../tallies.ts';
import type { ReferenceMaterials, Surface } from '../../surface/reference/materials.ts';
import type { GroundPoint } from '../../surface/reference/point.ts';
import type { Crater } from '../../world/craters/dig.ts';
import type { View } from '../../world/view.ts';
import type { Shading, ShadingContext, Tallies } from '../shading.ts';
import type { PageSink } from './demand.ts';
import { DrawnPages } from './drawn-pages.ts';
import { assertBorderHolds, PAGE_BORDER, PAGE_TEXELS, SLOT_TEXELS, tilePageLevel } from './layout.ts';
import { PageCache } from './page-cache.ts';
import { PageTable } from './page-table.ts';
import type { PageTexels } from './page-texels.ts';
import { PagePool } from './pool.ts';
import { expectFromPages } from './reference.ts';
import type { PageScheme } from './scheme.ts';
import { StreamedPages } from './streamed/streamed-pages.ts';
import { readyPages } from './streaming.ts';

const SCORED_PAGES = 16;

function keyOf(level: number, x: number, z: number): number {
  return (level * 2 ** 20 + z) * 2 ** 20 + x;
}

/** The blend is drawn once into the pages that a scheme chooses, and the base pass reads those. */
export class VirtualTexture implements Shading {
  readonly ticksPerCycle: number;
  readonly frameCounts = { pagesRendered: 0 };
  readonly resources: Resources;
  private readonly context: ShadingContext;
  private readonly scheme: PageScheme;
  private readonly topLevel: number;
  private readonly cache: PageCache;
  private readonly sink: PageSink;
  private readonly pool: PagePool;
  private readonly drawn: DrawnPages;
  private readonly streamed?: StreamedPages;
  private readonly firstStreamedLevel: number;
  private readonly table: PageTable;
  private readonly tilePageLevel: number;
  private readonly finestPagesPerM: number;
  /** Of this leg of the route, and of the last. */
  private plannedPages = new Map<number, [level: number, x: number, z: number]>();
  private earlierPages = new Map(this.plannedPages);
  private readonly expectedPages = new Map<number, PageTexels>();
  private idleTicks = 0;

  constructor(context: ShadingContext, scheme: PageScheme) {
    const { gpu, world, tier, config } = context;
    assertBorderHolds(tier.anisotropy);
    this.context = context;
    this.tilePageLevel = tilePageLevel(tier);
    this.finestPagesPerM = tier.texelsPerM / PAGE_TEXELS;
    this.scheme = scheme;
    this.ticksPerCycle = scheme.ticksPerCycle;
    this.topLevel = this.tilePageLevel + world.land.topLevel;
    this.pool = new PagePool(gpu, tier, config, scheme.poolPages);
    this.drawn = new DrawnPages(context, this.pool);
    if (config.distantPages === 'streamed') this.streamed = new StreamedPages(context, this.pool);

    const levels = this.topLevel + 1;
    this.firstStreamedLevel = this.streamed?.firstLevel ?? levels;
    this.cache = new PageCache(levels, scheme.poolPages, scheme.ticksPerCycle);
    this.table = new PageTable(gpu, this.cache, levels);
    this.cache.onChange = this.table.update;
    this.sink = world.streaming
      ? readyPages((level, x, z) => this.sourceOf(level).isReady(level, x, z), levels, this.cache)
      : this.cache;
    const values = Float32Array.of(this.finestPagesPerM, 1 / tier.anisotropy ** 2, 0, 0);
    new Uint32Array(values.buffer).set([this.topLevel, this.firstStreamedLevel], 2);
    const virtualTexture = gpu.createBuffer('uniform', values.byteLength);
    gpu.writeBuffer(virtualTexture, new Uint8Array(values.buffer));
    this.resources = {
      ...scheme.resources,
      ...this.pool.textures,
      pageTable: this.table.texture,
      virtualTexture,
    };
  }

  get settled(): boolean {
    return this.idleTicks >= this.ticksPerCycle;
  }

  plan(view: View, tick: number): void {
    this.drawn.ground.control.windows?.plan(view);
    this.scheme.sweep(view, tick, this.planner);
  }

  beginLeg(): void {
    this.earlierPages = this.plannedPages;
    this.plannedPages = new Map();
  }

  async compile(): Promise<void> {
    this.plannedPages.clear();
    this.earlierPages.clear();
    this.cache.resize(this.pool.resize(this.scheme.poolPages));
    await Promise.all([this.drawn.compile(), this.pool.compile()]);
  }

  reshape(crater: Crater): void {
    const { drawn } = this;
    // A steeper page can need another shader, and larger mips of its materials.
    for (const page of [...this.earlierPages.values(), ...this.plannedPages.values()])
      if (drawn.isReshaped(crater, ...page)) drawn.plan(...page);
    this.cache.markStale(({ level, x, z }) => drawn.isReshaped(crater, level, x, z));
  }

  update(view: View, tick: number): void {
    const { cache } = this;
    this.drawn.ground.control.windows?.roll(view);
    if (this.scheme.repeats?.(view)) cache.repeatFrame();
    else {
      cache.beginFrame();
      this.scheme.sweep(view, tick, this.sink);
    }
    this.table.follow(view.eyeM[0] * this.finestPagesPerM, view.eyeM[2] * this.finestPagesPerM);
    cache.load(this.context.tier.pagesPerFrame, this.coatsHold, this.admits, this.scheme.leastWorth?.(view));
    this.idleTicks = cache.loadCount + cache.waiting.length === 0 ? this.idleTicks + 1 : 0;
    for (let index = 0; index < cache.loadCount; index++)
      this.sourceOf(cache.loads[index].level).add(cache.loads[index]);
    this.frameCounts.pagesRendered = this.drawn.flush();
    this.table.uploadChanges();
    this.scheme.arrange?.(view, cache);
  }

  checkpoint(): () => void {
    const restore = this.cache.checkpoint();
    return () => {
      restore();
      this.table.forget();
    };
  }

  possibleClasses(): Iterable<number> {
    return [0];
  }

  classOf(): number {
    return 0;
  }

  shaderOf(): Omit<ShaderRequest, 'root'> {
    return {
      slots: { shading: this.scheme.shader },
      conditions: {
        COMPRESSED_PAGES: this.pool.format !== 'plain',
        STREAMED_PAGES: this.streamed !== undefined,
        IMPLICIT_GRADIENTS: this.context.config.pageGradients === 'implicit',
      },
    };
  }

  writeInstance({ ground }: Patch, words: Uint32Array, offset: number): void {
    const { land } = this.context.world;
    words[offset] = ground.x << (this.tilePageLevel + ground.level);
    words[offset + 1] = ground.z << (this.tilePageLevel + ground.level);
    words[offset + 2] = land.sizeXM * this.finestPagesPerM - 1;
    words[offset + 3] = land.sizeZM * this.finestPagesPerM - 1;
  }

  askForCached(): void {
    for (const { level, x, z } of this.cache.heldPages()) this.sourceOf(level).isReady(level, x, z);
  }

  expect(materials: ReferenceMaterials, _patch: Patch, point: GroundPoint): Surface {
    const { cache, topLevel, expectedPages } = this;
    const texelsOf = (level: number, x: number, z: number): PageTexels => {
      const key = keyOf(level, x, z);
      if (!expectedPages.has(key)) {
        const slot = cache.slotOf(level, x, z);
        const staleSlot = cache.isStale(slot) ? slot : undefined;
        expectedPages.set(key, this.sourceOf(level).texelsOf(materials, level, x, z, staleSlot));
      }
      return expectedPages.get(key) as PageTexels;
    };
    const { texelsPerM: finestTexelsPerM, normalMaps } = this.context.tier;
    const firstWholeNormalLevel = normalMaps ? this.firstStreamedLevel : Infinity;
    return expectFromPages(
      { cache, topLevel, finestTexelsPerM, firstWholeNormalLevel, texelsOf },
      point,
      this.scheme.leastLevelAt?.(point.positionM[0], point.positionM[2]),
    );
  }

  texelBytesPerPixel(): number {
    return this.pool.bytesPerTexel;
  }

  resetCounters(): void {
    this.cache.reloads = 0;
    this.drawn.resetCounters();
    this.scheme.resetCounters?.();
    this.streamed?.resetCounters();
  }

  async readCounters(frames: number, tallies: Tallies[]): Promise<Record<string, number>> {
    return {
      ...(await this.drawn.readCounters(frames)),
      ...this.streamed?.readCounters(frames),
      ...this.scheme.readCounters?.(frames),
      ...(this.context.craters && { pagesRedone: this.cache.reloads / frames }),
      pagesWanted: this.cache.wantedCount,
      pageLevelHitRate: meanOf(tallies, 'pageLevelHits'),
      pageLevelHitRateMin: Math.min(...tallies.map(({ pageLevelHits }) => pageLevelHits)),
      ...(await this.scoreCompression()),
    };
  }

  /** Draws some of the wanted pages again, one at a time, and compares each with what the pool made of it. */
  private async scoreCompression(): Promise<Record<string, number>> {
    const pages = this.cache.wantedPages().filter(({ level }) => level < this.firstStreamedLevel);
    const scored = Math.min(SCORED_PAGES, pages.length);
    if (this.pool.format === 'plain' || scored === 0) return {};
    let squaredError = 0;
    for (let index = 0; index < scored; index++) {
      const page = pages[Math.floor(((index + 0.5) * pages.length) / scored)];
      this.drawn.add(page);
      this.drawn.flush();
      this.context.gpu.submit();
      squaredError += (await this.pool.measureLoss(page.slot)) / scored;
    }
    return { pageColourPsnrDb: psnrDb(squaredError) };
  }

  private sourceOf(level: number): DrawnPages | StreamedPages {
    return level < this.firstStreamedLevel ? this.drawn : (this.streamed as StreamedPages);
  }

  private readonly admits = (level: number, x: number, z: number): boolean =>
    level >= this.firstStreamedLevel || this.drawn.admits(level, x, z);

  private readonly coatsHold = (level: number, x: number, z: number): boolean => {
    if (level >= this.firstStreamedLevel) return true;
    const { coats, tier } = this.context;
    const texelM = (1 << level) / tier.texelsPerM;
    const westM = (x * PAGE_TEXELS - PAGE_BORDER) * texelM;
    const northM = (z * PAGE_TEXELS - PAGE_BORDER) * texelM;
    for (const coat of coats)
      if (coat.holds?.(westM, northM, SLOT_TEXELS * texelM, Math.log2(texelM)) === false) return false;
    return true;
  };

  /** Stands in for the cache while a route is planned. Returns whether the page and all above it are ready. */
  private readonly planner = {
    want: (level: number, x: number, z: number): boolean => {
      if (level > this.topLevel || this.plannedPages.has(keyOf(level, x, z))) return true;
      const ready = this.sourceOf(level).isReady(level, x, z);
      if (!this.planner.want(level + 1, x >> 1, z >> 1) || !ready) return false;
      this.plannedPages.set(keyOf(level, x, z), [level, x, z]);
      if (level < this.firstStreamedLevel) this.drawn.plan(level, x, z);
      return true;
    },
  };
}
