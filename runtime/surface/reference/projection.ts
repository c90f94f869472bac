// The CPU twin of projection.wesl.
import type { Config } from '../../config.ts';
import type { Vec3 } from '../../world/view.ts';
import { farShareAt, SURFACE_RANGES } from '../ranges.ts';
import type { Cliffs } from '../switches.ts';
import { anisotropicFilter } from './footprint.ts';
import { mixSurfaces, type ReferenceMaterials, type Surface } from './materials.ts';
import { between } from './texture.ts';
import type { GroundPoint } from './point.ts';

const [ACROSS, ABOVE, ALONG] = [0, 1, 2];

export function writeTriplanarShares(slope: ArrayLike<number>, shares: number[] | Float64Array): void {
  shares[ACROSS] = Math.abs(slope[0]);
  shares[ABOVE] = Math.sqrt(Math.max(1 - slope[0] * slope[0] - slope[1] * slope[1], 0));
  shares[ALONG] = Math.abs(slope[1]);
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) {
    const excess = Math.max(shares[axis] - SURFACE_RANGES.CLIFF_FROM, 0);
    sum += shares[axis] = excess * excess;
  }
  for (let axis = 0; axis < 3; axis++) shares[axis] /= sum;
}

/** The shares of the projections along x, y and z. */
export function projectionShares(cliffs: Cliffs, slope: number[], noise: number): number[] {
  const only = (axis: number): number[] => [ACROSS, ABOVE, ALONG].map((each) => Number(each === axis));
  const normalise = (values: number[]): number[] =>
    values.map((value) => value / (values[0] + values[1] + values[2]));
  if (cliffs === 'off') return only(ABOVE);
  const weights = [0, 0, 0];
  writeTriplanarShares(slope, weights);
  if (cliffs === 'triplanar') return weights;
  if (cliffs === 'stochastic')
    return only(noise < weights[ABOVE] ? ABOVE : noise < 1 - weights[ALONG] ? ACROSS : ALONG);
  const [least, most] = [Math.min(...weights), Math.max(...weights)];
  return cliffs === 'lazy' || least === most
    ? only(weights.indexOf(most))
    : normalise(weights.map((weight) => weight - least));
}

function projected(
  materials: ReferenceMaterials,
  id: number,
  point: GroundPoint,
  scale: number,
  axis: number,
): Surface {
  const flatten = ([x, y, z]: Vec3): [number, number] => [
    scale * (axis === ACROSS ? z : x),
    scale * (axis === ABOVE ? z : -y),
  ];
  const [u, v] = flatten(point.positionM);
  const { widthM, tapsM } = anisotropicFilter(
    { ddxM: flatten(point.ddxM), ddyM: flatten(point.ddyM) },
    point.anisotropy,
  );
  const surface = mixSurfaces(
    tapsM.map(([tapU, tapV]) => [
      materials.sample(id, u + tapU, v + tapV, widthM * point.filterScale),
      1 / tapsM.length,
    ]),
  );
  const down = (slope: number): number => 0.5 + (surface[5] - 0.5) * Math.sign(slope);
  if (axis === ACROSS) [surface[4], surface[5]] = [down(point.slope[0]), surface[4]];
  if (axis === ALONG) surface[5] = down(point.slope[1]);
  return surface;
}

export function projectMaterial(
  materials: ReferenceMaterials,
  look: Pick<Config, 'cliffs' | 'farTiling'>,
  id: number,
  point: GroundPoint,
): Surface {
  const shares = projectionShares(look.cliffs, point.slope, point.noise);
  return between(look.farTiling === 'on' ? farShareAt(point.logFootprint) : 0, (far) =>
    mixSurfaces(
      shares.flatMap((share, axis): [Surface, number][] =>
        share > 0 ? [[projected(materials, id, point, SURFACE_RANGES.FAR_REPEATS ** -far, axis), share]] : [],
      ),
    ),
  );
}
