import type { Vec3 } from '../world/view.ts';
import { progress } from '../progress.ts';
import type { Correctness, Quality } from './protocol.ts';

const SAMPLES = 600;
/** In 8-bit steps beyond the range of allowed colours. It covers block decoders' rounding and filter taps. */
const TOLERANCE = 8;
/** A silhouette or a page border can fall either side of a pixel, so a few may differ in any correct picture. */
const WRONG_SHARE = 0.03;
const MAX_MEAN_ERROR = 1.5;

/** Steps of Roberts's R2 sequence, which spreads any number of points evenly over a square. */
const R2 = [0.7548776662466927, 0.5698402909980532];

export function spreadPixels(count: number, width: number, height: number): [column: number, row: number][] {
  return Array.from({ length: count }, (_, sample) => [
    Math.floor(((0.5 + sample * R2[0]) % 1) * width),
    Math.floor(((0.5 + sample * R2[1]) % 1) * height),
  ]);
}

/** How far a colour lies outside the range that the allowed ones span. It stops iterating once inside. */
function errorOf(drawn: Uint8Array, allowed: Iterable<Vec3>): number {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  let error = Infinity;
  for (const colour of allowed) {
    const errors = colour.map((value, channel) => {
      low[channel] = Math.min(low[channel], Math.floor(value));
      high[channel] = Math.max(high[channel], Math.ceil(value));
      return Math.max(low[channel] - drawn[channel], drawn[channel] - high[channel], 0);
    });
    error = Math.max(...errors);
    if (error === 0) break;
  }
  return error;
}

/** Compares pixels all over a picture with the colours that `expect` allows. Pixels for which it gives none are skipped. */
export function checkPicture(
  pixels: Uint8Array,
  width: number,
  expect: (column: number, row: number) => Iterable<Vec3> | undefined,
): Correctness {
  const height = pixels.length / 4 / width;
  const errors = spreadPixels(SAMPLES, width, height).flatMap(([column, row]) => {
    progress.steps++;
    const allowed = expect(column, row);
    return allowed ? [errorOf(pixels.subarray(4 * (row * width + column)), allowed)] : [];
  });
  const wrongSamples = errors.filter((error) => !(error <= TOLERANCE)).length;
  const meanError = errors.reduce((sum, error) => sum + error, 0) / Math.max(errors.length, 1);
  return {
    passed: errors.length > 0 && wrongSamples <= WRONG_SHARE * errors.length && meanError <= MAX_MEAN_ERROR,
    samples: errors.length,
    wrongSamples,
    meanError,
  };
}

/** Between what one material everywhere scores where eight meet, and what the crudest blend that follows the paint does. */
const LEAST_PSNR_DB = 22;

/** For a blend that has no CPU twin. */
export function checkByScore({ psnrDb }: Quality): Correctness {
  const passed = psnrDb === null || psnrDb >= LEAST_PSNR_DB;
  return { passed, samples: 0, wrongSamples: 0, meanError: 0, leastPsnrDb: LEAST_PSNR_DB };
}
