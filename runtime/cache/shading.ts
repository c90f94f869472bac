import type { Blend } from '../blend/blend.ts';
import type { ControlTile } from '../blend/encode.ts';
import type { Config } from '../config.ts';
import type { DrawnSurface, Patch } from '../geometry/geometry.ts';
import type { Resources } from '../gpu/backend.ts';
import type { Gpu } from '../gpu/gpu.ts';
import type { ShaderRequest } from '../gpu/shaders/request.ts';
import type { MaterialArrays } from '../surface/arrays/arrays.ts';
import type { Coat } from '../surface/coat.ts';
import type { Decals } from '../surface/decals/decals.ts';
import type { MaterialSet } from '../surface/materials.ts';
import type { ReferenceMaterials, Surface } from '../surface/reference/materials.ts';
import type { GroundPoint } from '../surface/reference/point.ts';
import type { Tier } from '../tier.ts';
import type { Craters } from '../world/craters/craters.ts';
import type { Crater } from '../world/craters/dig.ts';
import type { Ground } from '../world/ground.ts';
import type { TileSource } from '../world/tile-set.ts';
import type { View } from '../world/view.ts';
import type { World } from '../world/world.ts';
import type { Surfacing } from './surfacing.ts';

/** What ground.wesl binds, but for the blend's control maps. */
export function surfaceResources({ materials, coats }: ShadingContext): Resources {
  return Object.assign({}, materials.resources, ...coats.map((coat) => coat.resources));
}

export interface ShadingContext {
  gpu: Gpu;
  world: World;
  tier: Tier;
  config: Config;
  blend: Blend;
  surfacing: Surfacing;
  coats: Coat[];
  decals?: Decals;
  craters?: Craters;
  /** Whether a region gets the shader for its own number of layers. */
  layerCount: boolean;
  surface: DrawnSurface;
  materialSet: MaterialSet;
  materials: MaterialArrays;
}

/** What the instrumented shaders counted, averaged over the terrain's pixels. */
export interface Tallies {
  fetches: number;
  lightFetches: number;
  layers: number;
  /** The share of pixels that got the page level they asked for. */
  pageLevelHits: number;
  /** The terrain's share of the picture. */
  coverage: number;
}

/**
 * How the base pass gets its surface: by blending for every pixel, or from a cache of the blend.
 *
 * `tick` counts frames. A shading may spread its work over `ticksPerCycle` of them, and does the same work
 * whenever it is given the same view and tick.
 */
export interface Shading {
  readonly ticksPerCycle: number;
  readonly resources: Resources;
  /** Present if the base pass runs the blend itself. */
  readonly controlTiles?: TileSource<ControlTile>;
  /** Whether the last cycle left nothing more to do for its view. */
  readonly settled: boolean;
  /** What the last `update` did, for the work that differs from frame to frame. */
  readonly frameCounts: Record<string, number>;
  /** Asks for the tiles that `update` will need, and notes the shaders. It touches no GPU state. */
  plan?(view: View, tick: number): void;
  /** The next `plan` begins a leg of the route, and must ask again for every tile that it needs. */
  beginLeg?(): void;
  /** Makes room for a frame whose patches lie in this many tiles. */
  reserve?(tiles: number): void;
  /** Builds the shaders of its own passes, for everything planned. */
  compile?(): Promise<void>;
  /** The ground has changed here, while a route is planned or before an `update`. */
  reshape?(crater: Crater): void;
  /** Draws its own passes, before the base pass. */
  update(view: View, tick: number): void;
  /** Returns a function that restores the cache's bookkeeping, but not its texels, so that later frames repeat their work. */
  checkpoint?(): () => void;
  /** For a streaming world: whether patches of this tile can be shaded yet. */
  readonly covers?: (ground: Ground) => boolean;
  /** For a streaming world: every class that `classOf` could give. */
  possibleClasses(): Iterable<number>;
  /** The shader class of a patch. Undefined while its tile is missing. */
  classOf(patch: Patch): number | undefined;
  /** The base pass's `shading` slot and conditions for a class. */
  shaderOf(shaderClass: number): Omit<ShaderRequest, 'root'>;
  /** Every class that patches planned as these may have when they are drawn. */
  drawnClasses?(planned: Set<number>): Set<number>;
  /** Uploads what the patch needs, and writes the four words that `surfaceAt` receives. */
  writeInstance(patch: Patch, words: Uint32Array, offset: number): void;
  /** Before `expect`: asks for the tiles that its cache was filled from, which a long route may have let go of. */
  askForCached?(): void;
  /** The CPU reference for a pixel of the frame last drawn. */
  expect(materials: ReferenceMaterials, patch: Patch, point: GroundPoint): Surface;
  /** The bytes of one texel from each texture that a pixel of the base pass reads in a picture's own detail. */
  texelBytesPerPixel(fetches: number): number;
  /** Starts its counters again from zero. */
  resetCounters?(): void;
  /** Its own counters since then, per frame, with those it derives from the tallies of some of the frames. */
  readCounters(frames: number, tallies: Tallies[]): Promise<Record<string, number>>;
}
