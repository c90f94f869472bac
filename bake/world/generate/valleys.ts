import { type Grid, gridShape, makeGrid } from '../grid.ts';
import { mix } from '../maths.ts';
import { fractal, noise, random } from '../noise.ts';

const STEP_M = 25;
const LAYOUT_SAMPLES = 320;

interface Station {
  xM: number;
  zM: number;
  floorM: number;
  halfWidthM: number;
  bearing: number;
}

/** The flat floors that glaciers left, between which the mountains rise. */
export interface Valleys {
  /** Distance to the nearest floor; negative on it. */
  outsideM: Grid;
  floorM: Grid;
}

/** Walks upstream from `mouth`, narrowing and climbing ever faster. */
function trace(mouth: Station, lengthM: number, climbM: number, seed: number): Station[] {
  const stations: Station[] = [];
  let { xM, zM } = mouth;
  for (let alongM = 0; alongM < lengthM; alongM += STEP_M) {
    const share = alongM / lengthM;
    const bearing = mouth.bearing + 0.2 * noise(alongM / 1900, 0.5, seed);
    const meander = 0.55 * noise(alongM / 210, 7.5, seed);
    xM += STEP_M * Math.cos(bearing + meander);
    zM += STEP_M * Math.sin(bearing + meander);
    stations.push({
      xM,
      zM,
      bearing,
      floorM: mouth.floorM + climbM * mix(share, share ** 3, 0.6),
      halfWidthM: mouth.halfWidthM * mix(1, 0.12, share ** 2) * (1 + 0.16 * noise(alongM / 900, 3.5, seed)),
    });
  }
  return stations;
}

function layOut(sizeM: number, seed: number): Station[] {
  const mouth = { xM: 0.1 * sizeM, zM: 1.02 * sizeM, floorM: 600, halfWidthM: 520, bearing: -0.92 };
  const trunk = trace(mouth, 1.25 * sizeM, 300, seed);
  const branches = [0.16, 0.24, 0.46, 0.55, 0.76, 0.82].flatMap((share, branch) => {
    const fork = trunk[Math.floor(share * trunk.length)];
    const turn = (branch % 2 ? -1 : 1) * mix(1.05, 1.35, random(branch, 0, seed));
    const lengthM = sizeM * mix(0.62, 0.26, share) * mix(0.85, 1.1, random(branch, 1, seed));
    const start = { ...fork, bearing: mouth.bearing + turn, halfWidthM: 0.55 * fork.halfWidthM };
    return trace(start, lengthM, 0.075 * lengthM, seed + 1 + branch);
  });
  return [...trunk, ...branches];
}

export function planValleys(sizeM: number, seed: number): Valleys {
  const stations = layOut(sizeM, seed);
  const shape = gridShape(LAYOUT_SAMPLES, LAYOUT_SAMPLES, sizeM, sizeM);
  const flat = Float64Array.from(
    stations.flatMap(({ xM, zM, floorM, halfWidthM }) => [xM, zM, floorM, halfWidthM]),
  );
  const floorM = makeGrid(shape, () => 0);
  const outsideM = makeGrid(shape, (xM, zM, index) => {
    let nearestM = Infinity;
    let riverM = Infinity;
    let weights = 0;
    let heightsM = 0;
    for (let at = 0; at < flat.length; at += 4) {
      const eastM = xM - flat[at];
      const southM = zM - flat[at + 1];
      const squaredM2 = eastM * eastM + southM * southM;
      const softM2 = squaredM2 + 900;
      const weight = 1 / (softM2 * softM2 * softM2);
      weights += weight;
      heightsM += weight * flat[at + 2];
      // Roots are slow, and few stations can be the nearest.
      const reachM = Math.max(riverM, nearestM + flat[at + 3]);
      if (squaredM2 >= reachM * reachM) continue;
      riverM = Math.min(riverM, Math.sqrt(squaredM2));
      nearestM = Math.min(nearestM, Math.sqrt(squaredM2) - flat[at + 3]);
    }
    floorM.values[index] = heightsM / weights + 0.03 * riverM;
    return nearestM + Math.min(0.25 * riverM, 60) * fractal(xM, zM, 520, 3, seed + 9);
  });
  return { outsideM, floorM };
}
