/** Uplift against stream-power erosion, solved implicitly (Braun and Willett 2013), with a limit on slope. */
import { drain, fillHollows } from '../drainage.ts';
import type { Grid } from '../grid.ts';
import { mix, smoothstep } from '../maths.ts';
import { noise } from '../noise.ts';

export interface Geology {
  /** 0 on the valley floors, which stay as they are. Elsewhere the slope at which a 1 ha stream holds steady. */
  steepness: Float32Array;
  /** How far the rock beds are lifted here. */
  foldM: Float32Array;
}

export interface ErosionStage {
  steps: number;
  /** How many cells a change travels up a 1 ha stream in one step. */
  pace: number;
  /** The share of a cell's excess over its neighbours that creeps away in one step. */
  creep: number;
}

const HECTARE_M2 = 10_000;
const KNOWN_AREAS = 1024;
const BED_THICKNESS_M = 130;
const TALUS_SLOPE = 0.78;
const CLIFF_SLOPE = 2.1;

function creep({ width, height, values }: Grid, { steepness }: Geology, share: number): void {
  const before = values.slice();
  for (let row = 1; row < height - 1; row++) {
    for (let index = row * width + 1; index < (row + 1) * width - 1; index++) {
      const meanM =
        (before[index - 1] + before[index + 1] + before[index - width] + before[index + width]) / 4;
      // Debris fills hollows everywhere, but only soft ground loses its crests.
      const softness = meanM > before[index] ? 1 : smoothstep(1.3, 0.5, steepness[index]);
      if (steepness[index] > 0) values[index] = mix(before[index], meanM, share * softness);
    }
  }
}

function incise(grid: Grid, { steepness, foldM }: Geology, pace: number, seed: number): void {
  const { values, cellXM } = grid;
  const { receivers, distancesM, order, areasM2 } = drain(grid, seed);
  // Most cells drain one of a few small areas, and a power is slow to work out.
  const known = new Float64Array(2 * KNOWN_AREAS);
  const perCell = 1 / (cellXM * grid.cellZM);
  for (let place = order.length - 1; place >= 0; place--) {
    const index = order[place];
    if (steepness[index] === 0) continue;
    const upliftM = pace * cellXM * steepness[index];
    if (receivers[index] === index) {
      values[index] += upliftM;
      continue;
    }
    const belowM = values[receivers[index]];
    const at = 2 * ((areasM2[index] * perCell + 0.5) & (KNOWN_AREAS - 1));
    if (known[at] !== areasM2[index]) known[at + 1] = ((known[at] = areasM2[index]) / HECTARE_M2) ** 0.38;
    const power = (pace * cellXM * known[at + 1]) / distancesM[index];
    const erodedM = (values[index] + upliftM + power * belowM) / (1 + power);
    if (erodedM <= belowM + distancesM[index] * TALUS_SLOPE) {
      values[index] = erodedM;
      continue;
    }
    const hardness = smoothstep(-0.1, 1.1, noise((belowM + foldM[index]) / BED_THICKNESS_M, 0.5, 3));
    const limitM = belowM + distancesM[index] * mix(TALUS_SLOPE, CLIFF_SLOPE, hardness);
    values[index] = erodedM > limitM ? mix(erodedM, limitM, 0.5) : erodedM;
  }
}

export function erode(grid: Grid, geology: Geology, stage: ErosionStage, seed: number): void {
  for (let step = 0; step < stage.steps; step++) {
    if (step % 12 === 0) fillHollows(grid, (index) => geology.steepness[index] === 0);
    incise(grid, geology, stage.pace, seed + step);
    creep(grid, geology, stage.creep);
  }
}
