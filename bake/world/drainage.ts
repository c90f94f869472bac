/**
 * Where water goes. Ordering follows Braun and Willett (2013); hollows are filled by the priority flood of
 * Barnes, Lehman and Mulla (2014).
 */
import FlatQueue from 'flatqueue';
import type { Grid } from './grid.ts';
import { length } from './maths.ts';
import { random } from './noise.ts';

const STEP_X = Int8Array.of(1, 1, 0, -1, -1, -1, 0, 1);
const STEP_Z = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1);

/** Large enough to survive float32 at the height of any mountain. */
const FILL_RISE_M = 0.002;

export interface Drainage {
  /** The neighbour that each cell drains to; an outlet or a pit drains to itself. */
  receivers: Int32Array;
  distancesM: Float32Array;
  /** Every cell comes before its receiver. */
  order: Int32Array;
  areasM2: Float32Array;
}

/** Raises hollows in place until every cell drains to an outlet. */
export function fillHollows({ width, height, values }: Grid, isOutlet: (index: number) => boolean): void {
  const reached = new Uint8Array(values.length);
  const shore = new FlatQueue<number>();
  for (let index = 0; index < values.length; index++) {
    if (!isOutlet(index)) continue;
    reached[index] = 1;
    shore.push(index, values[index]);
  }
  for (let index = shore.pop(); index !== undefined; index = shore.pop()) {
    for (let step = 0; step < 8; step++) {
      const column = (index % width) + STEP_X[step];
      const row = ((index / width) | 0) + STEP_Z[step];
      const next = row * width + column;
      if (column < 0 || column >= width || row < 0 || row >= height || reached[next]) continue;
      reached[next] = 1;
      values[next] = Math.max(values[next], values[index] + FILL_RISE_M);
      shore.push(next, values[next]);
    }
  }
}

function findReceivers(grid: Grid, seed: number): Pick<Drainage, 'receivers' | 'distancesM'> {
  const { width, height, cellXM, cellZM, values } = grid;
  const receivers = new Int32Array(values.length);
  const distancesM = new Float32Array(values.length);
  const stepsM = Float64Array.from(STEP_X, (x, step) => length(x * cellXM, STEP_Z[step] * cellZM));
  for (let row = 0, index = 0; row < height; row++) {
    for (let column = 0; column < width; column++, index++) {
      // A random preference for straight or diagonal steps lets streams take any bearing, not just eight.
      const diagonalBias = 0.72 + 0.66 * random(column, row, seed);
      let steepest = 0;
      receivers[index] = index;
      const onEdge = column === 0 || column === width - 1 || row === 0 || row === height - 1;
      for (let step = 0; step < 8; step++) {
        const x = column + STEP_X[step];
        const z = row + STEP_Z[step];
        if (onEdge && (x < 0 || x >= width || z < 0 || z >= height)) continue;
        const dropM = values[index] - values[z * width + x];
        if (dropM <= 0) continue;
        const slope = (dropM / stepsM[step]) * (step & 1 ? diagonalBias : 1);
        if (slope <= steepest) continue;
        steepest = slope;
        receivers[index] = z * width + x;
        distancesM[index] = stepsM[step];
      }
    }
  }
  return { receivers, distancesM };
}

export function drain(grid: Grid, seed: number): Drainage {
  const { receivers, distancesM } = findReceivers(grid, seed);
  const count = receivers.length;
  const waiting = new Int8Array(count);
  for (let index = 0; index < count; index++) if (receivers[index] !== index) waiting[receivers[index]]++;

  const order = new Int32Array(count);
  const areasM2 = new Float32Array(count).fill(grid.cellXM * grid.cellZM);
  for (let source = 0, placed = 0; source < count; source++) {
    for (let index = source; waiting[index] === 0; index = receivers[index]) {
      waiting[index] = -1;
      order[placed++] = index;
      if (receivers[index] === index) break;
      areasM2[receivers[index]] += areasM2[index];
      waiting[receivers[index]]--;
    }
  }
  return { receivers, distancesM, order, areasM2 };
}
