import {
  type Buffer,
  type Purpose,
  type Region,
  type Texture,
  type TextureSpec,
  UnsupportedError,
} from '../gpu/backend.ts';
import type { TextureFormat } from '../gpu/formats.ts';
import type { Gpu } from '../gpu/gpu.ts';
import { TILE_APRON, TILE_SAMPLES } from './format.ts';

const MOST_COLUMNS = 32;
const MOST_TEXELS = 4096;
/** Spare slots save uploading a tile again that has only just left the view. */
const HEADROOM = 1.15;

export interface AtlasMap {
  name: string;
  format: TextureFormat;
  /** The texels across one tile's image, if it has not one for each sample. */
  side?: number;
}

/** A tile is a copy of `before` but for these rows of samples. */
export interface TileChange<Tile> {
  before: Tile;
  firstRow: number;
  endRow: number;
}

export interface AtlasSpec<Tile> {
  purpose: Purpose;
  maps: AtlasMap[];
  /** It grows by rows of this many slots. */
  columns?: number;
  texelsOf(tile: Tile, map: number): ArrayBufferView;
  changeOf?(tile: Tile): TileChange<Tile> | undefined;
}

/** The tiles that are on the GPU: textures with a slot for each, reused when its tile has gone unused longest. */
export class TileAtlas<Tile> {
  readonly textures: Record<string, Texture>;
  /** Counts the tiles that `use` had to upload. */
  misses = 0;
  private readonly gpu: Gpu;
  private readonly pinnedSlots: number;
  private readonly spec: AtlasSpec<Tile>;
  private readonly slotOf = new Map<Tile, number>();
  private readonly tileIn: Tile[] = [];
  private readonly columns: number;
  private readonly mostSlots: number;
  private readonly usedAt: Float64Array;
  private readonly region: Region = { x: 0, y: 0, width: 0, height: 0, layer: 0, mip: 0 };
  private slots: number;
  private frame = 1;
  private shares?: Buffer;

  /** The first `pinnedSlots` are filled only by `pin`. */
  constructor(gpu: Gpu, spec: AtlasSpec<Tile>, pinnedSlots = 0, spareSlots = 1) {
    const rows = Math.floor(MOST_TEXELS / Math.max(TILE_SAMPLES, ...spec.maps.map(({ side = 0 }) => side)));
    this.columns = Math.min(rows, spec.columns ?? MOST_COLUMNS);
    this.mostSlots = this.columns * rows;
    this.usedAt = new Float64Array(this.mostSlots);
    this.pinnedSlots = pinnedSlots;
    this.slots = this.columns * Math.ceil((pinnedSlots + spareSlots) / this.columns);
    if (this.slots > this.mostSlots)
      throw new UnsupportedError(
        `A texture holds ${this.mostSlots} ${spec.purpose} tiles, not ${this.slots}`,
      );
    this.gpu = gpu;
    this.spec = spec;
    this.textures = Object.fromEntries(
      spec.maps.map((map) => [map.name, gpu.createTexture(this.specOf(map))]),
    );
  }

  /** Makes room for a frame that uses this many tiles. It grows by itself too, but that is slow in mid-scene. */
  reserve(tiles: number): void {
    const slots = Math.min(this.columns * Math.ceil((HEADROOM * tiles) / this.columns), this.mostSlots);
    if (slots <= this.slots) return;
    this.slots = slots;
    for (const map of this.spec.maps) this.gpu.recreateTexture(this.textures[map.name], this.specOf(map));
    this.tileIn.forEach((tile, slot) => this.write(tile, slot));
    if (this.shares) this.tileShares();
  }

  /** A uniform with one tile's share of the width and of the height, which saves a shader asking for the size. */
  tileShares(): Buffer {
    const values = Float32Array.of(1 / this.columns, this.columns / this.slots, 0, 0);
    this.shares ??= this.gpu.createBuffer('uniform', values.byteLength);
    this.gpu.writeBuffer(this.shares, new Uint8Array(values.buffer));
    return this.shares;
  }

  beginFrame(): void {
    this.frame++;
  }

  /** Uploads the tile if need be. Returns the texel at its corner, with x in the low 16 bits and y in the high. */
  use(tile: Tile): number {
    const slot = this.slotOf.get(tile) ?? this.amend(tile) ?? this.place(tile);
    this.usedAt[slot] = this.frame;
    const x = (slot % this.columns) * TILE_SAMPLES + TILE_APRON;
    return x | ((Math.floor(slot / this.columns) * TILE_SAMPLES + TILE_APRON) << 16);
  }

  /** Puts the tile in this slot, in place of any other. */
  pin(tile: Tile, slot: number): void {
    const { slotOf, tileIn } = this;
    // A tile that was in a spare slot before it was pinned is in both for a while.
    if (slotOf.get(tileIn[slot]) === slot) slotOf.delete(tileIn[slot]);
    slotOf.set(tile, slot);
    if (tileIn[slot] !== tile) this.write((tileIn[slot] = tile), slot);
  }

  private specOf({ format, side = TILE_SAMPLES }: AtlasMap): TextureSpec {
    return {
      purpose: this.spec.purpose,
      format,
      width: this.columns * side,
      height: (this.slots / this.columns) * side,
      sampler: format.endsWith('unorm') ? { wrap: 'clamp', anisotropy: 1 } : undefined,
    };
  }

  /** A changed tile takes over the slot of the one that it replaces, and uploads only the rows that differ. */
  private amend(tile: Tile): number | undefined {
    const change = this.spec.changeOf?.(tile);
    const slot = change && this.slotOf.get(change.before);
    if (!change || slot === undefined) return undefined;
    this.slotOf.delete(change.before);
    this.slotOf.set(tile, slot);
    this.write((this.tileIn[slot] = tile), slot, change);
    return slot;
  }

  private place(tile: Tile): number {
    const { usedAt, slots } = this;
    let slot = this.pinnedSlots;
    for (let other = slot + 1; other < slots; other++) if (usedAt[other] < usedAt[slot]) slot = other;
    if (usedAt[slot] === this.frame) {
      if (slots === this.mostSlots)
        throw new Error(
          `This view needs more than ${slots} ${this.spec.purpose} tiles at once; narrow its field of view`,
        );
      this.reserve(slots);
      slot = slots;
    }
    this.misses++;
    this.pin(tile, slot);
    return slot;
  }

  private write(tile: Tile, slot: number, change?: TileChange<Tile>): void {
    const { spec, region } = this;
    for (let map = 0; map < spec.maps.length; map++) {
      const { name, side = TILE_SAMPLES } = spec.maps[map];
      const texels = spec.texelsOf(tile, map) as Uint8Array;
      const [firstRow, endRow] = [change?.firstRow ?? 0, change?.endRow ?? side];
      const perRow = texels.length / side;
      region.width = side;
      region.height = endRow - firstRow;
      region.x = (slot % this.columns) * side;
      region.y = Math.floor(slot / this.columns) * side + firstRow;
      this.gpu.writeTexture(
        this.textures[name],
        region,
        change ? texels.subarray(firstRow * perRow, endRow * perRow) : texels,
      );
    }
  }
}
