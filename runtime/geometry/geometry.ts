import type { Mesh, Resources, VertexWords } from '../gpu/backend.ts';
import type { Mix } from '../world/format.ts';
import type { Ground } from '../world/ground.ts';
import type { Vec3, View } from '../world/view.ts';
import type { Grid } from './grid.ts';

/** The `mesh` of a patch that shares its triangles with no other, and so is a draw by itself. */
export const OWN_MESH = -1;

/** A square of terrain that is drawn as one instance. It lies within one tile. */
export interface Patch {
  ground: Ground;
  cellX: number;
  cellZ: number;
  cells: number;
  /** An index into `Geometry.meshes`, or `OWN_MESH`. */
  mesh: number;
  /** For a blend that paints vertices: what its triangles need, and on the patch of a hit, the mix there. */
  needs?: number;
  mix?: Mix;
  /** Those that its merged meshes sample, whatever the blend and cache. */
  mergedMaterials?: Uint8Array;
}

/** How a point of a merged mesh differs from the ground there. */
export interface Merged {
  normal: number[];
  material: number;
  /** From 0, the ground's look, to 1. */
  share: number;
}

/** A vertex of the triangle that a ray meets. */
export interface Corner {
  index: number;
  /** Its barycentric coordinate. */
  weight: number;
  fromEyeM: number[];
  /** How far its light has turned into that of the next coarser tile. */
  coarserLight: number;
}

/** Where a ray meets the drawn triangles. */
export interface Hit {
  patch: Patch;
  /** In lengths of the ray. */
  distance: number;
  /** Of the triangle; not of unit length. */
  normal: Vec3;
  corners: Corner[];
  /** Present on a mesh that is merged into the ground, wherever it has a look of its own. */
  merged?: Merged;
}

/** Points of the drawn surface along a straight line out from under the eye. */
export interface Profile {
  alongX: number;
  alongZ: number;
  /** Rising, and all within the world. */
  rangesM: Float64Array;
  count: number;
  /** For each range: the height, NaN while its tile is missing, and its triangle's rise per metre along x and z. */
  heightsM: Float64Array;
  risesX: Float64Array;
  risesZ: Float64Array;
}

/** The drawn surface, for whoever must predict what the GPU will see. */
export interface DrawnSurface {
  fillProfile(view: View, profile: Profile): void;
}

/** Each instance is two attributes for the geometry, then one for the shading. */
export const INSTANCE_ATTRIBUTES = ['float', 'uint', 'uint'] as const;
export const SHADING_WORD = 8;

/** A way to turn heights into triangles. */
export interface Geometry extends DrawnSurface {
  /** The module that defines `groundVertex`. */
  readonly shader: string;
  readonly resources: Resources;
  /** Patches with the same one of these and the same shader class are instances of one draw. */
  readonly meshes: Omit<Mesh, 'instances'>[];
  /** Present if its meshes have vertex buffers. `groundVertex` then gets a vertex's words as a fourth argument. */
  readonly vertexWords?: VertexWords;
  /** They hold in every shader that draws it. With `MERGED`, `groundVertex` also describes merged meshes. */
  readonly conditions?: Record<string, boolean>;
  /** Of the last frame, by counter name. */
  readonly frameCounts?: Record<string, number>;
  readonly maxPatches: number;
  /** The first `patchCount` are those of the last `select`, nearest first. */
  readonly patches: Patch[];
  readonly patchCount: number;
  /**
   * Chooses the patches for a view. It touches no GPU state, so it also serves to plan a route. Where a tile is
   * missing or not `usable`, a coarser one stands in, and may not meet its neighbours.
   */
  select(view: View, usable?: (ground: Ground) => boolean): void;
  /** Makes room for a frame whose patches lie in this many tiles. */
  reserve(tiles: number): void;
  /** Uploads what the selected patches have in common. */
  beginFrame(view: View): void;
  /** Uploads the patch's tiles if need be, and writes the first `SHADING_WORD` words of its instance. */
  writeInstance(view: View, patch: Patch, floats: Float32Array, words: Uint32Array, offset: number): void;
  /** For a patch with `OWN_MESH`: uploads its mesh if need be, for which there is `MeshPool`. */
  ownMesh?(patch: Patch): Mesh;
  /** Present if every patch is a regular grid, whose vertices a blend can then paint. */
  gridOf?(patch: Patch): Grid;
  /** The CPU reference: the nearest of the selected triangles along a ray from the eye. */
  intersect(view: View, ray: Vec3): Hit | undefined;
}
