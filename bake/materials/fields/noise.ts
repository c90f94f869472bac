import { allocate } from '../../simd/kernels.ts';
import type { Ground } from '../ground.ts';
import { Random } from '../random.ts';
import { add, type Field } from './field.ts';
import { pyramid } from './resample.ts';

export interface NoiseOptions {
  /** Each octave's amplitude over the last one's. */
  gain?: number;
  octaves?: number;
  /** How many times longer features are along x than along z: a power of two. */
  stretch?: number;
}

/** The variance that white noise keeps along an axis after no doubling, one, and more. */
const VARIANCE_KEPT = [1, 0.625, 0.56];

/**
 * Fractal noise with mean 0 and variance 1, whose largest features are about `sizeM` across along z.
 * Each octave is added at its own resolution while the field doubles, so octaves cost next to nothing.
 */
export function noise(
  ground: Ground,
  sizeM: number,
  { gain = 0.6, octaves = 10, stretch = 1 }: NoiseOptions = {},
): Field {
  const { sizePx, repeatM, random } = ground;
  const cellsAcross = (cellM: number): number =>
    Math.min(sizePx, 2 ** Math.max(0, Math.round(Math.log2(repeatM / cellM))));
  const width = cellsAcross(sizeM * stretch);
  const height = cellsAcross(sizeM);

  const kept = (cells: number): number => VARIANCE_KEPT[Math.min(2, Math.max(0, Math.log2(sizePx / cells)))];
  const count = Math.min(octaves, 1 + Math.log2(sizePx / Math.max(width, height)));
  let variance = 0;
  for (let octave = 0; octave < count; octave++) {
    variance += gain ** (2 * octave) * kept(width << octave) * kept(height << octave);
  }

  const seeds = new Random(random.next() * 2 ** 30);
  return pyramid(width, height, sizePx, (values, octave) => {
    if (octave === 0) values.fill(0);
    if (octave < count) addWhite(values, ground.white, gain ** octave / Math.sqrt(variance), seeds.next());
  });
}

/** `start` is a share of the way through `white`. */
function addWhite(values: Field, white: Field, amplitude: number, start: number): void {
  for (let done = 0, at = (start * white.length) | 0; done < values.length; done += white.length - at, at = 0)
    add(values.subarray(done, done + white.length - at), white.subarray(at), amplitude);
}

/** How far each texel is pushed along x and z before it looks up a pattern. */
export interface Warp {
  x: Field;
  z: Field;
  amountM: number;
}

export function warp(
  ground: Ground,
  sizeM: number,
  amountM: number,
  options: NoiseOptions = { gain: 0.5 },
): Warp {
  return { x: noise(ground, sizeM, options), z: noise(ground, sizeM, options), amountM };
}

/** A field as seen through a warp. */
export function distort(
  { sizePx, texelM }: Ground,
  field: Field,
  { x: pushX, z: pushZ, amountM }: Warp,
): Field {
  const distorted = allocate(field.length);
  const amountPx = amountM / texelM;
  const wrap = sizePx - 1;
  for (let z = 0, i = 0; z < sizePx; z++) {
    for (let x = 0; x < sizePx; x++, i++) {
      const u = x + sizePx + pushX[i] * amountPx;
      const v = z + sizePx + pushZ[i] * amountPx;
      const left = u & wrap;
      const right = (left + 1) & wrap;
      const top = (v & wrap) * sizePx;
      const bottom = (((v | 0) + 1) & wrap) * sizePx;
      const across = u - (u | 0);
      const upper = field[top + left] + (field[top + right] - field[top + left]) * across;
      const lower = field[bottom + left] + (field[bottom + right] - field[bottom + left]) * across;
      distorted[i] = upper + (lower - upper) * (v - (v | 0));
    }
  }
  return distorted;
}
