import type { Patch } from '../../geometry/geometry.ts';
import type { Buffer, Resources } from '../../gpu/backend.ts';
import { realTimeFormat } from '../../gpu/choose-format.ts';
import type { ShaderRequest } from '../../gpu/shaders/request.ts';
import { MAX_MATERIALS } from '../../surface/format.ts';
import type { ReferenceMaterials, Surface } from '../../surface/reference/materials.ts';
import type { GroundPoint } from '../../surface/reference/point.ts';
import { between } from '../../surface/reference/texture.ts';
import { TILE_CELLS } from '../../world/format.ts';
import type { Ground } from '../../world/ground.ts';
import type { TileSource } from '../../world/tile-set.ts';
import type { View } from '../../world/view.ts';
import { DirectShading } from '../direct/direct.ts';
import type { Shading, ShadingContext, Tallies } from '../shading.ts';
import { pageKind, streamedKind } from '../virtual/streamed/format.ts';
import { type BakedTile, FAR_KIND_PREFIX, unpackBake } from './format.ts';
import { BakedLayers, MOST_LAYERS } from './layers.ts';
import { BAKED, BakeRanges, FADE_FROM, FADING, LIVE } from './ranges.ts';
import { expectFromBake, meanAlbedo, overBase } from './reference.ts';

/** Spare layers save uploading a tile again that has only just left the view. */
const HEADROOM = 1.15;

/** A shader class is `BAKED`, or the zone plus twice the class of the live layers. */
function liveClassOf(shaderClass: number): number {
  return (shaderClass - 1) >> 1;
}

function zoneOf(shaderClass: number): number {
  return shaderClass === BAKED ? BAKED : shaderClass - 2 * liveClassOf(shaderClass);
}

/** `vt=far-bake`: nearby, the blend runs for every pixel over a baked base. Beyond, each tile is one baked material. */
export class FarBake implements Shading {
  readonly ticksPerCycle = 1;
  readonly settled = true;
  readonly frameCounts = {};
  readonly resources: Resources;
  private readonly context: ShadingContext;
  private readonly live: DirectShading;
  private readonly tiles: TileSource<BakedTile>;
  private readonly layers: BakedLayers;
  private readonly ranges: BakeRanges;
  /** By material. */
  private readonly means: number[][] = [];
  private readonly rangeBuffer: Buffer;
  private readonly rangeFloats = new Float32Array(4);
  private readonly rangeBytes = new Uint8Array(this.rangeFloats.buffer);
  /** While a route is planned, the tiles of the current frame. */
  private planned?: Set<BakedTile>;
  private mostTiles = 0;
  private awaitsGround = false;

  constructor(context: ShadingContext) {
    const { gpu, world, tier, materialSet } = context;
    const kind = streamedKind(context, realTimeFormat(gpu));
    this.context = context;
    this.live = new DirectShading(context);
    this.tiles = world.tiles(FAR_KIND_PREFIX + pageKind(kind), (bytes, address) =>
      unpackBake(realTimeFormat(gpu), kind.maps, bytes, address),
    );
    this.layers = new BakedLayers(gpu, tier);
    this.ranges = new BakeRanges(tier, world.land.topLevel);
    this.rangeBuffer = gpu.createBuffer('uniform', this.rangeBytes.length);
    this.rangeFloats.set([FADE_FROM * this.ranges.liveM, this.ranges.liveM]);

    const inverses = new Float32Array(4 * MAX_MATERIALS);
    for (const material of materialSet.materials) {
      this.means[material.id] = meanAlbedo(material);
      inverses.set(
        this.means[material.id].map((mean) => 1 / mean),
        4 * material.id,
      );
    }
    const inverseMeanAlbedos = gpu.createBuffer('uniform', inverses.byteLength);
    gpu.writeBuffer(inverseMeanAlbedos, new Uint8Array(inverses.buffer));
    this.resources = {
      ...this.live.resources,
      ...this.layers.textures,
      bakeRanges: this.rangeBuffer,
      inverseMeanAlbedos,
    };
  }

  plan(view: View): void {
    this.live.plan(view);
    this.ranges.follow(view);
    this.planned = new Set();
    // Coarse patches stand in for missing ground, and their bakes would never be drawn.
    this.awaitsGround = this.context.world.incomplete;
  }

  reserve(): void {
    this.layers.reserve(this.context.world.streaming ? MOST_LAYERS : HEADROOM * this.mostTiles);
  }

  update(view: View): void {
    this.live.update(view);
    this.ranges.follow(view);
    this.planned = undefined;
    this.awaitsGround = false;
    this.layers.beginFrame();
    this.rangeFloats[2] = this.ranges.liftM;
    this.context.gpu.writeBuffer(this.rangeBuffer, this.rangeBytes);
  }

  /** Until its own bake arrives, a patch makes do with a coarser one. */
  readonly covers = ({ level, x, z }: Ground): boolean => {
    const { topLevel } = this.context.world.land;
    return this.tiles.get(topLevel, x >> (topLevel - level), z >> (topLevel - level)) !== undefined;
  };

  possibleClasses(): Iterable<number> {
    return [
      BAKED,
      ...[...this.live.possibleClasses()].flatMap((live) => [LIVE + 2 * live, FADING + 2 * live]),
    ];
  }

  classOf(patch: Patch): number | undefined {
    if (this.awaitsGround) return undefined;
    const tile = this.bakeOf(patch);
    if (tile && this.planned) this.mostTiles = Math.max(this.mostTiles, this.planned.add(tile).size);
    const zone = this.zoneOf(patch, tile);
    if (zone === BAKED) return tile && BAKED;
    return zone + 2 * (this.live.classOf(patch) as number);
  }

  shaderOf(shaderClass: number): Omit<ShaderRequest, 'root'> {
    const zone = zoneOf(shaderClass);
    const live: Omit<ShaderRequest, 'root'> =
      zone === BAKED ? {} : this.live.shaderOf(liveClassOf(shaderClass));
    return {
      slots: { shading: 'cache/far-bake/far-bake' },
      blend: live.blend,
      conditions: {
        ...live.conditions,
        OVER_BASE: zone !== BAKED,
        BAKED: zone !== LIVE,
        COMPRESSED_PAGES: true,
      },
    };
  }

  drawnClasses(planned: Set<number>): Set<number> {
    const drawnAs = (shaderClass: number): number[] =>
      [...this.live.drawnClasses(new Set([liveClassOf(shaderClass)]))].map(
        (live) => zoneOf(shaderClass) + 2 * live,
      );
    return new Set(
      [...planned].flatMap((shaderClass) => (shaderClass === BAKED ? BAKED : drawnAs(shaderClass))),
    );
  }

  /** `surfaceAt` in far-bake.wesl gives both layouts. */
  writeInstance(patch: Patch, words: Uint32Array, offset: number): void {
    const tile = this.bakeOf(patch) as BakedTile;
    const layer = this.layers.use(tile);
    if (this.zoneOf(patch, tile) !== BAKED) {
      this.live.writeInstance(patch, words, offset);
      words[offset] |= ((layer & 0x0f) << 12) | ((layer & 0xf0) << 24);
      return;
    }
    const { level, x, z } = patch.ground;
    words[offset] = layer;
    words[offset + 1] = (x - (tile.x << (tile.level - level))) * TILE_CELLS;
    words[offset + 2] = (z - (tile.z << (tile.level - level))) * TILE_CELLS;
    words[offset + 3] = TILE_CELLS << (tile.level - level);
  }

  /** The reference ignores zones, so that a patch in the wrong zone fails the check. */
  expect(materials: ReferenceMaterials, patch: Patch, point: GroundPoint): Surface {
    const tile = this.bakeOf(patch) as BakedTile;
    return between(this.ranges.bakedShareAt(point.positionM[0], point.positionM[2]), (baked) =>
      baked
        ? expectFromBake(realTimeFormat(this.context.gpu), tile, point)
        : this.live.expect(overBase(materials, this.means, tile, point), patch, point),
    );
  }

  /** A baked texel is at most as large as a material's. */
  texelBytesPerPixel(fetches: number): number {
    return this.live.texelBytesPerPixel(fetches);
  }

  resetCounters(): void {
    this.layers.uses = this.layers.uploads = 0;
  }

  async readCounters(frames: number, tallies: Tallies[]): Promise<Record<string, number>> {
    const { uses, uploads } = this.layers;
    return {
      ...(await this.live.readCounters(frames, tallies)),
      bakedTiles: uses / frames,
      bakedTileUploads: uploads / frames,
    };
  }

  private bakeOf(patch: Patch): BakedTile | undefined {
    const { world } = this.context;
    const { level: own, x, z } = patch.ground;
    for (let level = this.ranges.levelOf(patch); ; level++) {
      const tile = this.tiles.get(level, x >> (level - own), z >> (level - own));
      if (tile || !world.streaming || level === world.land.topLevel) return tile;
    }
  }

  /** A patch stays baked while it lacks its control tile or its own base. */
  private zoneOf(patch: Patch, tile: BakedTile | undefined): number {
    const zone = this.ranges.zoneOf(patch);
    return zone !== BAKED && this.live.covers(patch.ground) && tile?.level === patch.ground.level
      ? zone
      : BAKED;
  }
}
