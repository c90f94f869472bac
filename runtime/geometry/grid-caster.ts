import { vec3n } from 'wgpu-matrix';
import { TILE_CELLS } from '../world/format.ts';
import { quadIndex } from '../world/quads.ts';
import type { Vec3, View } from '../world/view.ts';
import type { Hit, Patch } from './geometry.ts';
import type { Grid } from './grid.ts';

export interface Vertex {
  /** In the world. */
  positionM: Vec3;
  coarserLight: number;
}

/** The CPU's twin of a geometry's vertex shader, for one view. */
export interface GridMesher<Own extends Patch> {
  gridOf(patch: Own): Grid;
  vertexOf(patch: Own, column: number, row: number): Vertex;
  /** How far any vertex lies below the patch's lowest sample. */
  hangM?(patch: Own): number;
}

const VERTEX_FLOATS = 4;
const BOUNDS_MARGIN_M = 0.01;

/** The rasteriser again, as plain ray casting. `patches` are ordered from near to far. */
export class GridCaster<Own extends Patch> {
  private readonly view: View;
  private readonly patches: Own[];
  private readonly mesher: GridMesher<Own>;
  /** From the eye. */
  private readonly vertices = new Map<Own, Float64Array>();

  constructor(view: View, patches: Own[], mesher: GridMesher<Own>) {
    this.view = view;
    this.patches = patches;
    this.mesher = mesher;
  }

  intersect(ray: Vec3): Hit | undefined {
    for (const patch of this.patches) {
      const hit = this.crossesBounds(patch, ray) && this.hitPatch(patch, ray);
      if (hit) return hit;
    }
    return undefined;
  }

  private crossesBounds(patch: Own, ray: Vec3): boolean {
    const { ground, cellX, cellZ, cells } = patch;
    const quad = quadIndex(cellX, cellZ, cells);
    const westM = (ground.x * TILE_CELLS + cellX) << ground.level;
    const northM = (ground.z * TILE_CELLS + cellZ) << ground.level;
    const bottomM = ground.lowM[quad] - (this.mesher.hangM?.(patch) ?? 0);
    let [enters, leaves] = [0, Infinity];
    for (let axis = 0; axis < 3; axis++) {
      const lowM = axis === 1 ? bottomM : axis === 0 ? westM : northM;
      const highM = axis === 1 ? ground.highM[quad] : lowM + (cells << ground.level);
      const low = (lowM - BOUNDS_MARGIN_M - this.view.eyeM[axis]) / ray[axis];
      const high = (highM + BOUNDS_MARGIN_M - this.view.eyeM[axis]) / ray[axis];
      enters = Math.max(enters, Math.min(low, high));
      leaves = Math.min(leaves, Math.max(low, high));
    }
    return enters <= leaves;
  }

  private verticesOf(patch: Own): Float64Array {
    let vertices = this.vertices.get(patch);
    if (vertices) return vertices;
    const { quads, stride, margin } = this.mesher.gridOf(patch);
    this.vertices.set(
      patch,
      (vertices = new Float64Array(VERTEX_FLOATS * stride * (quads + 1 + 2 * margin))),
    );
    for (let row = -margin; row <= quads + margin; row++) {
      for (let column = -margin; column <= quads + margin; column++) {
        const { positionM, coarserLight } = this.mesher.vertexOf(patch, column, row);
        const first = VERTEX_FLOATS * ((row + margin) * stride + column + margin);
        for (let axis = 0; axis < 3; axis++) vertices[first + axis] = positionM[axis] - this.view.eyeM[axis];
        vertices[first + 3] = coarserLight;
      }
    }
    return vertices;
  }

  /** A corner's weight is the volume that the ray spans with the opposite edge, so shared edges leave no gap. */
  private hitPatch(patch: Own, [x, y, z]: Vec3): Hit | undefined {
    const { indices } = this.mesher.gridOf(patch);
    const at = this.verticesOf(patch);
    const volume = (p: number, q: number): number =>
      x * (at[q + 1] * at[p + 2] - at[q + 2] * at[p + 1]) +
      y * (at[q + 2] * at[p] - at[q] * at[p + 2]) +
      z * (at[q] * at[p + 1] - at[q + 1] * at[p]);
    let nearest: Hit | undefined;
    for (let first = 0; first < indices.length; first += 3) {
      const a = VERTEX_FLOATS * indices[first];
      const b = VERTEX_FLOATS * indices[first + 1];
      const c = VERTEX_FLOATS * indices[first + 2];
      if (volume(b, c) < 0 || volume(c, a) < 0 || volume(a, b) < 0) continue;
      const volumes = [volume(b, c), volume(c, a), volume(a, b)];
      const weights = volumes.map((each) => each / (volumes[0] + volumes[1] + volumes[2]));
      const mean = (part: number): number =>
        weights[0] * at[a + part] + weights[1] * at[b + part] + weights[2] * at[c + part];
      const distance = (x * mean(0) + y * mean(1) + z * mean(2)) / (x * x + y * y + z * z);
      if (!(distance > 0 && distance < (nearest?.distance ?? Infinity))) continue;
      const edgeTo = (to: number): number[] => [0, 1, 2].map((axis) => at[to + axis] - at[a + axis]);
      const normal = vec3n.cross(edgeTo(b), edgeTo(c)) as Vec3;
      // A triangle that has collapsed to a line has volumes that are only rounding.
      if (!(x * normal[0] + y * normal[1] + z * normal[2] < 0)) continue;
      const corners = [a, b, c].map((vertex, corner) => ({
        index: indices[first + corner],
        weight: weights[corner],
        fromEyeM: [...at.subarray(vertex, vertex + 3)],
        coarserLight: at[vertex + 3],
      }));
      nearest = { patch, distance, normal, corners };
    }
    return nearest;
  }
}
