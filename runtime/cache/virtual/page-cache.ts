import { checkpointOf } from './checkpoint.ts';
import { TABLE_PAGES } from './layout.ts';
import { PageWorth } from './page-worth.ts';

const ENTRIES_PER_LEVEL = TABLE_PAGES * TABLE_PAGES;
const TABLE_SHIFT = Math.log2(TABLE_PAGES);
const NONE = -1;
/** Each coarser level over a page gets half of its priority. */
const FALLBACK_SHIFT = 1;
/** Hysteresis: a wanted page is evicted only by one with this much more priority, or two similar pages would thrash. */
const EVICTION_RATIO = 4;

export interface Page {
  level: number;
  x: number;
  z: number;
  slot: number;
}

type PageTest = (level: number, x: number, z: number) => boolean;

function entryOf(level: number, x: number, z: number): number {
  return level * ENTRIES_PER_LEVEL + (z & (TABLE_PAGES - 1)) * TABLE_PAGES + (x & (TABLE_PAGES - 1));
}

function levelOf(entry: number): number {
  return Math.floor(entry / ENTRIES_PER_LEVEL);
}

/** Tells apart the pages that share an entry: 15 bits for each coordinate's number of whole windows. */
function tagOf(x: number, z: number): number {
  return (x >> TABLE_SHIFT) | ((z >> TABLE_SHIFT) << 15);
}

function xOf(entry: number, tag: number): number {
  return (tag & 0x7fff) * TABLE_PAGES + (entry % TABLE_PAGES);
}

function zOf(entry: number, tag: number): number {
  return (tag >> 15) * TABLE_PAGES + (Math.floor(entry / TABLE_PAGES) % TABLE_PAGES);
}

/**
 * Which pages are in the pool, and which to draw next. It knows nothing of the GPU.
 *
 * A page's worth is the pixels that asked for it over the last cycle of frames. The pages worth most are drawn first
 * and stay longest, so when the budget or the pool runs short, the fewest pixels go without.
 */
export class PageCache {
  /** Told of each page that enters or leaves the pool. */
  onChange?: (level: number, x: number, z: number) => void;
  /** The first `loadCount` are the pages that the last `load` placed. */
  readonly loads: Page[] = [];
  loadCount = 0;
  /** The entries that the last `load` chose but was not allowed to place. */
  readonly waiting: number[] = [];
  /** Counts the loads that were of stale pages. */
  reloads = 0;
  private readonly levels: number;
  private readonly worth: PageWorth;
  private readonly wantedTag: Int32Array;
  private readonly heldTag: Int32Array;
  /** By entry, which is a place in a window that wraps round, of each level in turn. */
  private readonly slotIn: Int16Array;
  private entryIn!: Int32Array;
  /** By slot, as of the last `load`. A page that nobody wants is worth minus the frames since anybody did. */
  private slotWorth!: Float64Array;
  /** By entry. */
  private readonly stale: Uint8Array;

  constructor(levels: number, slots: number, framesPerCycle: number) {
    this.levels = levels;
    this.slotIn = new Int16Array(levels * ENTRIES_PER_LEVEL).fill(NONE);
    this.wantedTag = new Int32Array(this.slotIn.length);
    this.heldTag = new Int32Array(this.slotIn.length);
    this.stale = new Uint8Array(this.slotIn.length);
    this.worth = new PageWorth(this.slotIn.length, framesPerCycle);
    this.resize(slots);
  }

  /** Only while it is empty. */
  resize(slots: number): void {
    this.entryIn = new Int32Array(slots).fill(NONE);
    this.slotWorth = new Float64Array(slots).fill(-Infinity);
  }

  /** Returns a function that puts every page back in the slot that it has now, and wants what is wanted now. */
  checkpoint(): () => void {
    const { slotIn, heldTag, wantedTag, entryIn, slotWorth, stale } = this;
    const restorePages = checkpointOf([slotIn, heldTag, wantedTag, entryIn, slotWorth, stale]);
    const restoreWorth = this.worth.checkpoint();
    return () => {
      restorePages();
      restoreWorth();
    };
  }

  /** Pages that are wanted now, whether in the pool or not. */
  get wantedCount(): number {
    return this.worth.count;
  }

  beginFrame(): void {
    this.worth.beginFrame();
  }

  /** Begins a frame that wants what the frame a cycle ago did. */
  repeatFrame(): void {
    this.worth.repeatFrame();
  }

  /** Requests a page, and with less priority the coarser ones over it, which are the fallback until it is drawn. */
  want(level: number, x: number, z: number, pixels: number): void {
    for (; level < this.levels && pixels > 0; level++, x >>= 1, z >>= 1, pixels >>= FALLBACK_SHIFT) {
      const entry = entryOf(level, x, z);
      this.wantedTag[entry] = tagOf(x, z);
      this.worth.add(entry, pixels);
    }
  }

  /** -1 if the page is not in the pool. */
  slotOf(level: number, x: number, z: number): number {
    const entry = entryOf(level, x, z);
    return this.heldTag[entry] === tagOf(x, z) ? this.slotIn[entry] : NONE;
  }

  /** Those in the pool, from the finest level. */
  heldPages(): Page[] {
    return [...this.entryIn.keys()]
      .filter((slot) => this.entryIn[slot] !== NONE)
      .map((slot) => this.describe(slot, { level: 0, x: 0, z: 0, slot }))
      .sort((a, b) => a.level - b.level);
  }

  /** Those of them that are wanted now. */
  wantedPages(): Page[] {
    return this.heldPages().filter(({ slot }) => this.slotWorth[slot] > 0);
  }

  /** Pages that pass the test are loaded again when they are wanted, and show what they held until then. */
  markStale(isStale: (page: Page) => boolean): void {
    const page = { level: 0, x: 0, z: 0, slot: 0 };
    this.entryIn.forEach((entry, slot) => {
      if (entry !== NONE && isStale(this.describe(slot, page))) this.stale[entry] = 1;
    });
  }

  isStale(slot: number): boolean {
    return this.stale[this.entryIn[slot]] === 1;
  }

  /**
   * Gives slots to at most `budget` of the wanted pages, passing over those that `canFill` turns down. `admits` is asked
   * only about a page that would get a slot, and one that it turns away keeps its share of the budget. After the
   * first page, none is taken that is worth less than `leastWorth`.
   */
  load(budget: number, canFill?: PageTest, admits?: PageTest, leastWorth = 0): void {
    const { entryIn, slotWorth, worth, waiting } = this;
    for (let slot = 0; slot < entryIn.length; slot++) {
      const pixels = entryIn[slot] !== NONE && this.holdsWanted(entryIn[slot]) ? worth.of(entryIn[slot]) : 0;
      slotWorth[slot] = pixels > 0 ? pixels : Math.min(slotWorth[slot], 0) - 1;
    }
    waiting.length = this.loadCount = 0;
    while (this.loadCount + waiting.length < budget) {
      const entry = this.worthiestMissing(canFill);
      if (entry === NONE || (this.loadCount + waiting.length > 0 && worth.of(entry) < leastWorth)) return;
      const slot = this.slotIn[entry] === NONE ? this.cheapestSlot() : this.slotIn[entry];
      if (!this.holdsWanted(entry) && slotWorth[slot] * EVICTION_RATIO >= worth.of(entry)) return;
      if (this.passes(entry, admits)) this.place(entry, slot);
      else waiting.push(entry);
    }
  }

  private holdsWanted(entry: number): boolean {
    return this.slotIn[entry] !== NONE && this.heldTag[entry] === this.wantedTag[entry];
  }

  private passes(entry: number, test?: PageTest): boolean {
    const tag = this.wantedTag[entry];
    return test?.(levelOf(entry), xOf(entry, tag), zOf(entry, tag)) ?? true;
  }

  private worthiestMissing(canFill?: PageTest): number {
    const { worth } = this;
    let best = NONE;
    let bestPixels = 0;
    for (let index = 0; index < worth.count; index++) {
      const entry = worth.entries[index];
      if (worth.of(entry) <= bestPixels || (this.holdsWanted(entry) && this.stale[entry] === 0)) continue;
      if (this.waiting.includes(entry) || !this.passes(entry, canFill)) continue;
      best = entry;
      bestPixels = worth.of(entry);
    }
    return best;
  }

  private cheapestSlot(): number {
    const { slotWorth } = this;
    let cheapest = 0;
    for (let slot = 1; slot < slotWorth.length; slot++)
      if (slotWorth[slot] < slotWorth[cheapest]) cheapest = slot;
    return cheapest;
  }

  private place(entry: number, slot: number): void {
    if (this.holdsWanted(entry)) this.reloads++;
    const evicted = this.entryIn[slot];
    if (evicted !== NONE) this.setSlot(evicted, NONE);
    this.heldTag[entry] = this.wantedTag[entry];
    this.setSlot(entry, slot);
    this.entryIn[slot] = entry;
    this.slotWorth[slot] = this.worth.of(entry);

    this.describe(slot, (this.loads[this.loadCount++] ??= { level: 0, x: 0, z: 0, slot }));
  }

  private describe(slot: number, page: Page): Page {
    const entry = this.entryIn[slot];
    const tag = this.heldTag[entry];
    page.level = levelOf(entry);
    page.x = xOf(entry, tag);
    page.z = zOf(entry, tag);
    page.slot = slot;
    return page;
  }

  private setSlot(entry: number, slot: number): void {
    const tag = this.heldTag[entry];
    this.slotIn[entry] = slot;
    this.stale[entry] = 0;
    this.onChange?.(levelOf(entry), xOf(entry, tag), zOf(entry, tag));
  }
}
