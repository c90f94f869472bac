import type { Downloads } from './download.ts';
import { type TileAddress, tilePath } from './format.ts';

/** A small integer, which a Map looks up without allocating. */
export function tileKey(level: number, x: number, z: number): number {
  return (level << 24) | (z << 12) | x;
}

export function addressOf(key: number): TileAddress {
  return { level: key >> 24, z: (key >> 12) & 0xfff, x: key & 0xfff };
}

/** Where tiles come from. One that has not loaded is queued, and the caller carries on without it. */
export interface TileSource<Tile> {
  get(level: number, x: number, z: number): Tile | undefined;
}

/** The tiles of one kind that are in main memory. */
export class TileSet<Tile> implements TileSource<Tile> {
  /** All that have ever been loaded. */
  loadedBytes = 0;
  private tiles = new Map<number, Tile>();
  /** The tiles that each leg of the route asks for. */
  private readonly keysByLeg: Set<number>[] = [];
  private recorded?: Set<number>;
  /** Those not asked for since the last `age`. */
  private idle = new Map<number, Tile>();
  private readonly missing = new Set<number>();
  private readonly downloads: Downloads;
  private readonly pathOf: (key: number) => string;
  private readonly unpack: (bytes: ArrayBuffer, address: TileAddress) => Tile;

  constructor(downloads: Downloads, worldId: string, kind: string, unpack: TileSet<Tile>['unpack']) {
    this.downloads = downloads;
    this.pathOf = (key) => tilePath(worldId, kind, addressOf(key));
    this.unpack = unpack;
  }

  get incomplete(): boolean {
    return this.missing.size > 0;
  }

  get(level: number, x: number, z: number): Tile | undefined {
    const key = tileKey(level, x, z);
    this.recorded?.add(key);
    return this.tiles.get(key) ?? this.revive(key);
  }

  /** From now on, whatever is asked for belongs to this leg. */
  record(leg: number | undefined): void {
    this.recorded = leg === undefined ? undefined : (this.keysByLeg[leg] ??= new Set());
  }

  /** Loads the tiles of these legs, and forgets all others. */
  hold(firstLeg: number, lastLeg: number): Promise<void> {
    const legs = this.keysByLeg.slice(Math.max(firstLeg, 0), lastLeg + 1).filter(Boolean);
    for (const key of this.tiles.keys()) if (!legs.some((keys) => keys.has(key))) this.tiles.delete(key);
    const absent = new Set<number>();
    for (const keys of legs) for (const key of keys) if (!this.tiles.has(key)) absent.add(key);
    return this.load([...absent]);
  }

  /** Once more than `limit` tiles have been in use, forgets those that were not. */
  age(limit: number): void {
    if (this.tiles.size <= limit) return;
    this.idle = this.tiles;
    this.tiles = new Map();
  }

  /** The coarsest come first. The rest are noted again when they are next asked for. */
  async loadMissing(limit = Infinity): Promise<void> {
    const keys = [...this.missing]
      .filter((key) => !this.tiles.has(key))
      .sort((a, b) => b - a)
      .slice(0, limit);
    this.missing.clear();
    await this.load(keys);
  }

  private load(keys: number[]): Promise<void> {
    return this.downloads.each(keys, this.pathOf, (key, bytes) => {
      this.loadedBytes += bytes.byteLength;
      this.tiles.set(key, this.unpack(bytes, addressOf(key)));
    });
  }

  private revive(key: number): Tile | undefined {
    const tile = this.idle.get(key);
    if (tile) this.tiles.set(key, tile);
    else this.missing.add(key);
    return tile;
  }
}
