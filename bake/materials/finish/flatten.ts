// Anything that varies over more than a quarter of the repeat shows as a grid on a hillside, so it is removed.
import { ease, type Field } from '../fields/field.ts';

/** The resolution that slow variation is measured at. */
export const COARSE_PX = 32;

/** Waves per repeat: all of the first count goes, and none of the second. */
const [REMOVED_WAVES, KEPT_WAVES] = [4, 7];

/** By waves along x, then along z. */
const RESPONSES = Array.from({ length: KEPT_WAVES + 1 }, (_, u) =>
  Array.from({ length: KEPT_WAVES + 1 }, (_, v) => {
    const response = ease((KEPT_WAVES - Math.sqrt(u * u + v * v)) / (KEPT_WAVES - REMOVED_WAVES));
    // Shrinking to this size and enlarging again weaken a wave about as four box filters would.
    return response / (boxResponse(u) * boxResponse(v)) ** 4;
  }),
);
/** By waves: what keeps only that many along one axis. */
const BANDS = RESPONSES.map((_, waves) =>
  Float64Array.from(
    { length: COARSE_PX },
    (_, at) => ((waves > 0 ? 2 : 1) * Math.cos((2 * Math.PI * waves * at) / COARSE_PX)) / COARSE_PX,
  ),
);

function boxResponse(waves: number): number {
  const phase = (Math.PI * waves) / COARSE_PX;
  return waves === 0 ? 1 : Math.sin(phase) / phase;
}

/** Convolves each row, and adds the result transposed, so that two passes cover both axes. */
function addFiltered(to: Float64Array, from: ArrayLike<number>, kernel: Float64Array): Float64Array {
  for (let z = 0; z < COARSE_PX; z++) {
    for (let x = 0; x < COARSE_PX; x++) {
      let sum = 0;
      for (let u = 0; u < COARSE_PX; u++)
        sum += kernel[u] * from[z * COARSE_PX + ((x + u) & (COARSE_PX - 1))];
      to[x * COARSE_PX + z] += sum;
    }
  }
  return to;
}

/** The mean and the slow waves of a field that has been shrunk to `COARSE_PX`, ready to be enlarged again. */
export function slowPart(coarse: Field): Field {
  const slow = new Float64Array(coarse.length);
  RESPONSES.forEach((responses, u) => {
    const alongZ = BANDS[0].map((_, at) =>
      responses.reduce((sum, response, v) => sum + response * BANDS[v][at], 0),
    );
    addFiltered(
      slow,
      addFiltered(new Float64Array(coarse.length), Float64Array.from(coarse), BANDS[u]),
      alongZ,
    );
  });
  return Float32Array.from(slow);
}
