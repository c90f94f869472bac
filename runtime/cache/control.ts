import type { Blend } from '../blend/blend.ts';
import { controlKind, type ControlTile, unpackControl } from '../blend/encode.ts';
import { allLayers, describeRegion, materialsIn, OWN_REPEATS } from '../blend/needs.ts';
import type { Resources } from '../gpu/backend.ts';
import { type AtlasSpec, TileAtlas } from '../world/atlas.ts';
import type { Clipmap } from '../world/clipmap.ts';
import { sampleIndex } from '../world/format.ts';
import { type Area, quadIndex, QUADS_PER_TILE, SMALLEST_QUAD_CELLS, squareArea } from '../world/quads.ts';
import { TileClipmap } from '../world/tile-clipmap.ts';
import type { TileSource } from '../world/tile-set.ts';
import type { ShadingContext } from './shading.ts';
import { FIRST_STREAMED_LEVEL } from './virtual/streamed/format.ts';

export interface Control extends ControlTile {
  /** By `quadIndex`; -1 until first asked for. */
  quadNeeds: Int16Array;
  /** By `quadIndex` too. */
  quadIds: Uint8Array[];
}

/** A blend's encoded tiles, in main memory and on the GPU, and what any square of one needs from the shader. */
export class ControlMaps {
  readonly tiles: TileSource<Control>;
  readonly resources: Resources;
  readonly atlas: TileAtlas<Control>;
  /** With `controlMaps=clipmap`. Whoever draws from the maps plans and rolls them. */
  readonly windows?: Clipmap;
  private readonly blend: Blend;
  private readonly layerCount: boolean;

  constructor({ gpu, world, tier, config, blend, layerCount }: ShadingContext) {
    this.blend = blend;
    this.layerCount = layerCount;
    this.tiles = world.tiles(controlKind(blend, config), (bytes) => ({
      ...unpackControl(blend, bytes),
      quadNeeds: new Int16Array(QUADS_PER_TILE).fill(-1),
      quadIds: [],
    }));
    const spec: AtlasSpec<Control> = {
      purpose: 'control',
      maps: blend.maps,
      texelsOf: (tile, map) => tile.maps[map],
    };
    const topLevel = Math.min(
      world.land.topLevel,
      config.distantPages === 'streamed' ? FIRST_STREAMED_LEVEL - 1 : Infinity,
    );
    const clipmap =
      config.controlMaps === 'clipmap'
        ? new TileClipmap(gpu, spec, world.land, this.tiles, tier.pagesPerFrame, topLevel)
        : undefined;
    this.windows = clipmap?.windows;
    this.atlas = clipmap?.atlas ?? new TileAtlas(gpu, spec);
    this.resources = { ...this.atlas.textures, controlAtlas: this.atlas.tileShares() };
  }

  /** Every shader class that some region could have. */
  possibleClasses(): Set<number> {
    const { blend, layerCount } = this;
    // A blend that paints vertices splits its triangles by their needs with or without the variant.
    const least = layerCount || blend.paintGeometry ? 1 : allLayers(blend);
    const classes = new Set<number>();
    for (let needs = least; needs <= allLayers(blend); needs++)
      classes.add(blend.classOf(needs)).add(blend.classOf(needs | OWN_REPEATS));
    return classes;
  }

  reserve(tiles: number): void {
    this.atlas.reserve(tiles);
  }

  beginFrame(): void {
    this.atlas.beginFrame();
  }

  needsOfArea({ needs }: Control, { westCell, northCell, eastCell, southCell }: Area): number {
    let union = this.layerCount ? 0 : allLayers(this.blend);
    for (let row = Math.floor(northCell); row < southCell; row++) {
      for (let column = Math.floor(westCell); column < eastCell; column++)
        union |= needs[sampleIndex(column, row)];
    }
    return union;
  }

  needsOfQuad(tile: Control, cellX: number, cellZ: number, cells: number): number {
    const quad = quadIndex(cellX, cellZ, cells);
    if (tile.quadNeeds[quad] < 0)
      tile.quadNeeds[quad] = this.needsOfArea(tile, squareArea(cellX, cellZ, cells));
    return tile.quadNeeds[quad];
  }

  /** Uploads the tile if need be, and writes the four words that `blendPoint` unpacks. */
  describe(tile: Control, needs: number, words: Uint32Array, offset: number): void {
    words[offset] = this.atlas.use(tile);
    describeRegion(tile, needs, words, offset + 1);
  }
}

/** The materials that have any weight in the smallest quad that holds a square. */
export function materialsOf(tile: Control, cellX: number, cellZ: number, cells: number): Uint8Array {
  const size = Math.max(cells, SMALLEST_QUAD_CELLS);
  return (tile.quadIds[quadIndex(cellX, cellZ, size)] ??= materialsIn(
    tile,
    cellX - (cellX % size),
    cellZ - (cellZ % size),
    size,
  ));
}
