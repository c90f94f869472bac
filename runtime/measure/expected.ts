import { vec3n } from 'wgpu-matrix';
import type { Hit } from '../geometry/geometry.ts';
import type { Renderer } from '../renderer.ts';
import type { Stage } from '../stage.ts';
import { groundFilter } from '../surface/reference/footprint.ts';
import { bumpedNormal, groundPixel, skyPixel } from '../surface/reference/lighting.ts';
import type { ReferenceMaterials } from '../surface/reference/materials.ts';
import { overGround } from '../surface/reference/merged.ts';
import { between, bilinear } from '../surface/reference/texture.ts';
import { dither, type GroundPoint } from '../surface/reference/point.ts';
import { sampleIndex, TILE_CELLS } from '../world/format.ts';
import type { Ground, Land } from '../world/ground.ts';
import type { Vec3 } from '../world/view.ts';

/** The APIs leave the filter's exact width and taps to the GPU, so a pixel may be anything that these give. */
const FILTER_WIDTHS = [1, Math.SQRT1_2, Math.SQRT2];
/** A GPU may snap vertices to a sixteenth of a pixel, which moves what a pixel sees by as much. */
const NUDGES_PX = [
  [0, 0],
  [1, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
].map((nudge) => nudge.map((sign) => sign / 16));

function lightIn({ level, x, z, light }: Ground, xM: number, zM: number): number[] {
  return bilinear(xM / 2 ** level - x * TILE_CELLS, zM / 2 ** level - z * TILE_CELLS, (column, row) => {
    const first = 4 * sampleIndex(column, row);
    return Array.from(light.subarray(first, first + 4), (byte) => byte / 255);
  });
}

function lightAt(land: Land, ground: Ground, coarserLight: number, xM: number, zM: number): number[] {
  const coarser = (): Ground => land.tiles.get(ground.level + 1, ground.x >> 1, ground.z >> 1) as Ground;
  return between(coarserLight, (side) => lightIn(side === 0 ? ground : coarser(), xM, zM));
}

function lightOf(
  { world, view, lighting }: Stage,
  { patch, corners }: Hit,
  xM: number,
  zM: number,
): number[] {
  const weights = corners.map(({ weight }) => weight);
  const mean = (values: number[]): number => vec3n.dot(values, weights);
  if (!lighting.VERTEX_LIGHT)
    return lightAt(world.land, patch.ground, mean(corners.map(({ coarserLight }) => coarserLight)), xM, zM);
  const lights = corners.map(({ coarserLight, fromEyeM: [x, , z] }) =>
    lightAt(world.land, patch.ground, coarserLight, view.eyeM[0] + x, view.eyeM[2] + z),
  );
  return lights[0].map((_, channel) => mean(lights.map((light) => light[channel])));
}

/**
 * The colours that one pixel of the frame last drawn may have, the ideal one first. They come from a ray cast
 * through the tiles and materials in main memory, with nothing taken from the GPU.
 */
export function* expectPixel(
  renderer: Renderer,
  materials: ReferenceMaterials,
  column: number,
  row: number,
): Generator<Vec3> {
  for (const [x, y] of NUDGES_PX) yield* expectRay(renderer, materials, column, row, [0.5 + x, 0.5 + y]);
}

function* expectRay(
  { stage, geometry, shading }: Renderer,
  materials: ReferenceMaterials,
  column: number,
  row: number,
  [x, y]: number[],
): Generator<Vec3> {
  const { view, tier, lighting } = stage;
  const ray = view.rayThrough(column + x, row + y);
  const hit = geometry.intersect(view, ray);
  if (!hit) return yield skyPixel(ray, lighting);

  const fromEyeM = ray.map((step) => step * hit.distance) as Vec3;
  const [xM, zM] = [view.eyeM[0] + fromEyeM[0], view.eyeM[2] + fromEyeM[2]];
  // A GPU differences within 2 × 2 pixels, carrying the triangle's plane on beyond its edges.
  const stepTo = (otherColumn: number, otherRow: number): Vec3 => {
    const other = view.rayThrough(otherColumn + x, otherRow + y);
    const distance = vec3n.dot(fromEyeM, hit.normal) / vec3n.dot(other, hit.normal);
    return other.map((step, axis) => step * distance - fromEyeM[axis]) as Vec3;
  };
  const steps = { ddxM: stepTo(column ^ 1, row), ddyM: stepTo(column, row ^ 1), anisotropy: tier.anisotropy };
  const light = lightOf(stage, hit, xM, zM);
  for (const filterScale of FILTER_WIDTHS) {
    const point: GroundPoint = {
      ...steps,
      positionM: [xM, view.eyeM[1] + fromEyeM[1], zM],
      slope: [2 * light[0] - 1, 2 * light[1] - 1],
      logFootprint: Math.log2(groundFilter(steps).widthM),
      noise: dither(column, row),
      awayM: Math.max(Math.abs(fromEyeM[0]), Math.abs(fromEyeM[2])),
      filterScale,
    };
    const surface = shading.expect(materials, hit.patch, point);
    const ground = { surface, normal: bumpedNormal(surface, point.slope) };
    const facing = hit.merged ? overGround(materials, ground, hit.merged, point) : ground;
    yield groundPixel(facing, light, fromEyeM, lighting);
  }
}
