import type { Geometry } from '../geometry/geometry.ts';
import type { Gpu } from '../gpu/gpu.ts';
import type { BlendShader } from '../gpu/shaders/request.ts';
import type { MaterialsById } from '../surface/format.ts';
import type { AtlasMap } from '../world/atlas.ts';
import type { Mix, PaintTile } from '../world/format.ts';
import type { TileSource } from '../world/tile-set.ts';

export type Texels = Uint8Array | Uint16Array | Uint32Array;

/** The painted weights of one tile, whose cells are 2^level metres wide. */
export type Paint = PaintTile & { level: number };

/** One tile as a blend encodes it. */
export interface Encoded {
  /** In the order of `BlendSpec.maps`. */
  maps: Texels[];
  /** With weight maps: the channels that have weight in the cell south-east of each sample, as bits. */
  channels?: Uint8Array;
  /** The material of each channel, where that holds for the whole tile. */
  palette?: Uint8Array;
  /** For a blend that paints vertices: planes with an ID for each sample, which stay in main memory. */
  forVertices?: Uint8Array;
}

export const PALETTE_SIZE = 8;

export interface PaintContext {
  gpu: Gpu;
  tiles: TileSource<Encoded>;
  /** Whether the `layer-count` variant is on. */
  layerCount: boolean;
}

/** What the author of a blend writes, beside a shader that defines `blendSurface`. */
export interface BlendSpec {
  /** The most materials that a pixel samples. */
  layers: number;
  /** The shader has each as a texture of its name. */
  maps: AtlasMap[];
  encode(paint: Paint, byId: MaterialsById): Encoded;
  /** The CPU twin: the materials and weights that the shader must draw, at a position in cells from the tile's corner. */
  mixAt?(tile: Encoded, cellX: number, cellZ: number, noise: number): Iterable<[id: number, weight: number]>;
  /** Whether all pixels of a triangle sample the same materials, so that the GPU's own gradients are always right. */
  sameMaterials?: boolean;
  /** Whether its shader samples layers of no weight, which the `skip-zero` variant branches past. */
  samplesUnpainted?: boolean;
  /** What the shader imports from `constants`. */
  constants?: Record<string, number>;
  conditions?: Record<string, boolean>;
  /** For a blend whose texels hold less than a byte of ID. */
  greatestId?: number;
  /**
   * For a blend that keeps its data in the terrain's vertices: the geometry that is drawn in place of this one. Its
   * shader then defines `paintVertex` and `readPaint` too.
   */
  paintGeometry?(geometry: Geometry, context: PaintContext): Geometry;
}

/** Regions that one variant of the blend's shader can draw. */
export interface ShaderClass {
  /** Materials sampled per pixel. */
  layers: number;
  conditions: Record<string, boolean>;
}

/** A way to encode painted weights and blend them again. */
export interface Blend extends BlendSpec {
  name: string;
  shader: BlendShader;
  /** What its control tiles are called, if not by its name. */
  tileKind?: string;
  classes: ShaderClass[];
  /** An index into `classes`. */
  classOf(needs: number): number;
}

export type TwinnedBlend = Blend & Required<Pick<Blend, 'mixAt'>>;

/** Each material once, and only if it has weight. */
export function mixOf(pairs: Iterable<[id: number, weight: number]>): Mix {
  const mix: Mix = new Map();
  for (const [id, weight] of pairs) if (weight > 0) mix.set(id, (mix.get(id) ?? 0) + weight);
  return mix;
}
