import { COARSEST_LOG } from '../../surface/decals/format.ts';
import { layDecals } from '../../surface/decals/reference.ts';
import { MATERIAL_TEXEL_BYTES } from '../../surface/format.ts';
import type { ReferenceMaterials, Surface } from '../../surface/reference/materials.ts';
import { type Crater, reachM } from '../../world/craters/dig.ts';
import { tileSizeM } from '../../world/format.ts';
import type { Ground } from '../../world/ground.ts';
import { tileKey } from '../../world/tile-set.ts';
import type { ShadingContext } from '../shading.ts';
import { PAGE_BORDER, SLOT_TEXELS } from './layout.ts';
import type { Page } from './page-cache.ts';
import { PageGround } from './page-ground.ts';
import { PagePass } from './page-pass.ts';
import { pagePoint } from './page-reference.ts';
import { PageSource } from './page-source.ts';
import type { PageTexels } from './page-texels.ts';
import type { PagePool } from './pool.ts';

/** The page fetches are measured on this many of the pages drawn, spread evenly through them. */
const COUNTED_PAGES = 24;

/** Fills slots of the pool by drawing pages at run time. */
export class DrawnPages {
  readonly ground: PageGround;
  private readonly context: ShadingContext;
  private readonly pool: PagePool;
  private readonly pass: PagePass;
  private readonly probe = new PageSource();
  private readonly queue: PageSource[];
  private readonly slots: Uint16Array;
  /** By slot: the heights that its page was drawn from. Only cliffs read them. */
  private readonly drawnFrom: (Ground | undefined)[] = [];
  private queued = 0;
  /** The address of every page drawn, recorded only while counting. */
  private history?: [level: number, x: number, z: number][];

  constructor(context: ShadingContext, pool: PagePool) {
    this.context = context;
    this.pool = pool;
    this.ground = new PageGround(context);
    this.pass = new PagePass(context, this.ground);
    this.queue = Array.from({ length: context.tier.pagesPerFrame }, () => new PageSource());
    this.slots = new Uint16Array(this.queue.length);
  }

  /** Asks for what the page needs, and tells whether all of it has arrived. */
  isReady(level: number, x: number, z: number): boolean {
    return this.findTiles(this.probe.locate(this.context.tier, level, x, z));
  }

  /** Notes the shaders of a page that is ready. */
  plan(level: number, x: number, z: number): void {
    this.ground.plan(this.find(this.probe, level, x, z));
    const { decals, tile } = this.probe;
    if (decals) this.context.decals?.planned.add(tileKey(0, tile.x, tile.z));
  }

  compile(): Promise<void> {
    return this.pass.compile();
  }

  /** Whether this frame may draw a page that is ready. If not, its materials are on their way to the GPU. */
  admits(level: number, x: number, z: number): boolean {
    const { materials } = this.ground;
    return !materials?.mayWait || materials.admits(this.find(this.probe, level, x, z));
  }

  add({ level, x, z, slot }: Page): void {
    this.drawnFrom[slot] = this.find(this.queue[this.queued], level, x, z).ground;
    this.slots[this.queued++] = slot;
    this.history?.push([level, x, z]);
  }

  /** Whether the crater that has just been dug changes what a page shows. */
  isReshaped(crater: Crater, level: number, x: number, z: number): boolean {
    const page = this.probe.locate(this.context.tier, level, x, z);
    const { tile } = page;
    const cellM = 1 << tile.level;
    const halfM = (page.cells * cellM) / 2;
    // A texel reads the corners of its own cell.
    const aroundM = halfM + (PAGE_BORDER * page.cellsPerTexel + 1) * cellM;
    const awayM = (tiles: number, cells: number, craterM: number): number =>
      Math.max(Math.abs(tiles * tileSizeM(tile.level) + cells * cellM + halfM - craterM) - aroundM, 0);
    return (
      Math.hypot(awayM(tile.x, page.cellX, crater.xM), awayM(tile.z, page.cellZ, crater.zM)) <
        reachM(crater, tile.level) && this.find(page, level, x, z).ground?.change !== undefined
    );
  }

  /** Draws the pages added since the last call, and returns how many they were. */
  flush(): number {
    const { queued } = this;
    if (queued > 0) this.pool.store(this.pass.draw(this.queue, queued), this.slots, queued);
    this.queued = 0;
    return queued;
  }

  /** The CPU reference. It remembers its texels, since neighbouring taps share most of them. A stale page shows the old ground. */
  texelsOf(
    materials: ReferenceMaterials,
    level: number,
    x: number,
    z: number,
    staleSlot?: number,
  ): PageTexels {
    const { surfacing, tier, decals } = this.context;
    const page = this.find(new PageSource(), level, x, z);
    if (staleSlot !== undefined) page.ground = this.drawnFrom[staleSlot];
    const known = new Map<number, Surface>();
    return (mip, column, row) => {
      const key = (mip * SLOT_TEXELS + row) * SLOT_TEXELS + column;
      if (!known.has(key)) {
        const { cellX, cellZ, point } = pagePoint(page, tier.anisotropy, mip, column, row);
        const ground = surfacing.expect(materials, surfacing.mixAt(page.control, cellX, cellZ, point), point);
        known.set(
          key,
          decals && page.decals ? layDecals(decals, page.decals, [cellX, cellZ], point, ground) : ground,
        );
      }
      return known.get(key) as Surface;
    };
  }

  resetCounters(): void {
    this.history = [];
    this.pass.resetCounts();
    this.ground.control.atlas.misses = 0;
  }

  async readCounters(frames: number): Promise<Record<string, number>> {
    const { history = [] } = this;
    const controlTileMisses = this.ground.control.atlas.misses / frames;
    const counted = Math.min(COUNTED_PAGES, history.length);
    const share = history.length / counted / frames;
    let [pageFetches, decalFetches, pageGroundTexels] = [0, 0, 0];
    for (let index = 0; index < counted; index++) {
      const address = history[Math.floor(((index + 0.5) * history.length) / counted)];
      // A long route has let go of the tiles behind it.
      await this.context.world.satisfy(() => this.isReady(...address));
      const cost = await this.pass.measure(this.find(this.probe, ...address));
      pageFetches += share * cost.fetches;
      decalFetches += share * cost.decalFetches;
      pageGroundTexels += share * cost.groundTexels;
    }
    const counts = Object.entries(this.pass.counts).map(([name, count]) => [name, count / frames]);
    return {
      pagesRendered: history.length / frames,
      controlTileMisses,
      pageFetches,
      pageFetchBytes: pageFetches * MATERIAL_TEXEL_BYTES,
      ...(this.context.decals && { decalFetches, pageGroundTexels, ...Object.fromEntries(counts) }),
    };
  }

  /** Gives a located page its tiles. False while any is missing. */
  private findTiles(page: PageSource): boolean {
    const tiles = page.logTexel <= COARSEST_LOG ? this.context.decals?.tiles : undefined;
    page.decals = tiles?.get(0, page.tile.x, page.tile.z);
    return this.ground.findTiles(page) && (!tiles || page.decals !== undefined);
  }

  private find(page: PageSource, level: number, x: number, z: number): PageSource {
    this.findTiles(page.locate(this.context.tier, level, x, z));
    return page;
  }
}
