// The vertex shader and the rasteriser again, as plain ray casting.
import { vec3n } from 'wgpu-matrix';
import { tileSizeM } from '../../world/format.ts';
import type { Vec3, View } from '../../world/view.ts';
import type { Hit } from '../geometry.ts';
import { coordinateM, mergedAt } from './format.ts';
import type { MeshPatch } from './selection.ts';

/** So that rounding lets no ray through between two triangles that share an edge. */
const EDGE_SLACK = 1e-9;

function cornerFromEye({ eyeM }: View, { ground }: MeshPatch): Vec3 {
  const sizeM = tileSizeM(ground.level);
  return [ground.x * sizeM - eyeM[0], -eyeM[1], ground.z * sizeM - eyeM[2]];
}

export function crossesBounds(view: View, ray: Vec3, patch: MeshPatch): boolean {
  const { spansM } = patch.tile;
  const sizeM = tileSizeM(patch.ground.level);
  const corner = cornerFromEye(view, patch);
  let [enters, leaves] = [0, Infinity];
  for (let axis = 0; axis < 3; axis++) {
    const low = (corner[axis] + (axis === 1 ? Math.min(spansM[0], spansM[2]) : 0) - 0.01) / ray[axis];
    const high = (corner[axis] + (axis === 1 ? Math.max(spansM[1], spansM[3]) : sizeM) + 0.01) / ray[axis];
    enters = Math.max(enters, Math.min(low, high));
    leaves = Math.min(leaves, Math.max(low, high));
  }
  return enters <= leaves;
}

/** Möller and Trumbore's test, for front faces only. The corners are given from the eye. */
function hitTriangle(
  ray: Vec3,
  [a, b, c]: number[][],
): { distance: number; weights: number[]; normal: Vec3 } | undefined {
  const toB = vec3n.subtract(b, a);
  const toC = vec3n.subtract(c, a);
  const across = vec3n.cross(ray, toC);
  const determinant = vec3n.dot(toB, across);
  if (determinant <= 0) return undefined;
  const along = vec3n.cross(toB, a);
  const weightB = -vec3n.dot(a, across) / determinant;
  const weightC = vec3n.dot(ray, along) / determinant;
  const weights = [1 - weightB - weightC, weightB, weightC];
  const distance = vec3n.dot(toC, along) / determinant;
  if (Math.min(...weights) < -EDGE_SLACK || distance <= 0) return undefined;
  return { distance, weights, normal: vec3n.cross(toB, toC) as Vec3 };
}

/** The nearest of a patch's drawn `indices`. `coarserLightAt` takes a vertex's position from the eye. */
export function intersectTile(
  view: View,
  ray: Vec3,
  patch: MeshPatch,
  indices: Uint16Array,
  coarserLightAt: (fromEyeM: number[]) => number,
): Hit | undefined {
  const { vertices } = patch.tile;
  const corner = cornerFromEye(view, patch);
  const sideOf = (vertex: number): number =>
    (corner[0] + coordinateM(vertices, vertex, 0)) * ray[2] -
    (corner[2] + coordinateM(vertices, vertex, 2)) * ray[0];
  let nearest: Hit | undefined;
  for (let first = 0; first < indices.length; first += 3) {
    // Nearly every triangle lies wholly to the left or the right of the ray.
    const side = sideOf(indices[first]);
    if (side * sideOf(indices[first + 1]) > 0 && side * sideOf(indices[first + 2]) > 0) continue;
    const triangle = [indices[first], indices[first + 1], indices[first + 2]];
    const fromEyeM = triangle.map((vertex) =>
      corner.map((metres, axis) => metres + coordinateM(vertices, vertex, axis)),
    );
    const hit = hitTriangle(ray, fromEyeM);
    if (!hit || (nearest && nearest.distance <= hit.distance)) continue;
    const between = (values: number[]): number => vec3n.dot(values, hit.weights);
    const looks = triangle.map((vertex) => mergedAt(vertices, vertex));
    const merged = {
      normal: [0, 1, 2].map((axis) => between(looks.map(({ normal }) => normal[axis]))),
      material: looks[0].material,
      share: between(looks.map(({ share }) => share)),
    };
    nearest = {
      patch,
      distance: hit.distance,
      normal: hit.normal,
      corners: triangle.map((index, corner) => ({
        index,
        weight: hit.weights[corner],
        fromEyeM: fromEyeM[corner],
        coarserLight: coarserLightAt(fromEyeM[corner]),
      })),
      merged: merged.share > 0 ? merged : undefined,
    };
  }
  return nearest;
}
