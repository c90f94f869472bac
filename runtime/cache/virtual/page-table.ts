import type { Region, Texture } from '../../gpu/backend.ts';
import type { Gpu } from '../../gpu/gpu.ts';
import { SLOT_BITS, TABLE_PAGES } from './layout.ts';
import type { PageCache } from './page-cache.ts';

const WRAP = TABLE_PAGES - 1;

/** Far enough from any page that a window there shares nothing with a real one. */
const NOWHERE = -(1 << 29);

/**
 * For each level, a window of pages around the eye, which wraps round. The windows lie one below another. An entry names
 * the finest page in the pool at that level or above: its level, over the `SLOT_BITS` of its slot.
 */
export class PageTable {
  readonly texture: Texture;
  readonly entries: Uint16Array;

  private readonly gpu: Gpu;
  private readonly cache: Pick<PageCache, 'slotOf'>;
  private readonly topLevel: number;
  /** By level: the window's first page. */
  private readonly wests: Int32Array;
  private readonly norths: Int32Array;
  /** By the number of levels from the finest. Most changes are to the finest few. */
  private readonly uploads: Uint16Array[];
  private changedLevels = 0;
  private readonly region: Region = { x: 0, y: 0, width: TABLE_PAGES, height: 0, layer: 0, mip: 0 };

  constructor(gpu: Gpu, cache: Pick<PageCache, 'slotOf'>, levels: number) {
    this.gpu = gpu;
    this.cache = cache;
    this.topLevel = levels - 1;
    this.entries = new Uint16Array(levels * TABLE_PAGES ** 2);
    this.uploads = Array.from({ length: levels + 1 }, (_, count) =>
      this.entries.subarray(0, count * TABLE_PAGES ** 2),
    );
    this.wests = new Int32Array(levels).fill(NOWHERE);
    this.norths = this.wests.slice();
    this.texture = gpu.createTexture({
      purpose: 'pages',
      format: 'r16uint',
      width: TABLE_PAGES,
      height: levels * TABLE_PAGES,
    });
  }

  /** The next `follow` works out every entry again. */
  forget(): void {
    this.wests.fill(NOWHERE);
  }

  /** Centres the windows on a page of level 0, and fills the rows and columns that enter. */
  follow(eyeX: number, eyeZ: number): void {
    const { wests, norths } = this;
    for (let level = this.topLevel; level >= 0; level--) {
      const west = (eyeX >> level) - TABLE_PAGES / 2;
      const north = (eyeZ >> level) - TABLE_PAGES / 2;
      const oldWest = wests[level];
      const oldNorth = norths[level];
      wests[level] = west;
      norths[level] = north;
      if (west !== oldWest) {
        const from = west < oldWest ? west : oldWest + TABLE_PAGES;
        this.fill(level, from, north, from + Math.abs(west - oldWest), north + TABLE_PAGES);
      }
      if (north !== oldNorth) {
        const from = north < oldNorth ? north : oldNorth + TABLE_PAGES;
        this.fill(level, west, from, west + TABLE_PAGES, from + Math.abs(north - oldNorth));
      }
    }
  }

  /** For a page that has entered or left the pool. */
  readonly update = (own: number, x: number, z: number): void => {
    for (let level = own, size = 1; level >= 0; level--, size *= 2)
      if (!this.fill(level, x * size, z * size, (x + 1) * size, (z + 1) * size)) return;
  };

  uploadChanges(): void {
    if (this.changedLevels === 0) return;
    this.region.height = this.changedLevels * TABLE_PAGES;
    this.gpu.writeTexture(this.texture, this.region, this.uploads[this.changedLevels]);
    this.changedLevels = 0;
  }

  /** Works out the entries of a rectangle from the level above. False if none of it is in the window. */
  private fill(level: number, west: number, north: number, east: number, south: number): boolean {
    const { entries, cache } = this;
    const firstX = Math.max(west, this.wests[level], 0);
    const firstZ = Math.max(north, this.norths[level], 0);
    const endX = Math.min(east, this.wests[level] + TABLE_PAGES);
    const endZ = Math.min(south, this.norths[level] + TABLE_PAGES);
    if (firstX >= endX || firstZ >= endZ) return false;

    for (let z = firstZ; z < endZ; z++) {
      const row = (level * TABLE_PAGES + (z & WRAP)) * TABLE_PAGES;
      const rowAbove = ((level + 1) * TABLE_PAGES + ((z >> 1) & WRAP)) * TABLE_PAGES;
      for (let x = firstX; x < endX; x++) {
        const slot = cache.slotOf(level, x, z);
        entries[row + (x & WRAP)] =
          slot >= 0 || level === this.topLevel
            ? (level << SLOT_BITS) | Math.max(slot, 0)
            : entries[rowAbove + ((x >> 1) & WRAP)];
      }
    }
    this.changedLevels = Math.max(this.changedLevels, level + 1);
    return true;
  }
}
