import { allocate, clearMemory } from '../simd/kernels.ts';
import { copy, type Field } from './fields/field.ts';
import { Random } from './random.ts';

/** A prime, so that the table never lines up with the rows of a field. */
const WHITE_LENGTH = 262_139;
const whiteRandom = new Random(0);
const WHITE = new Float32Array(WHITE_LENGTH).map(() => whiteRandom.spread(Math.sqrt(6)));
/** More than any recipe makes. */
const MOST_FIELDS = 40;
/** For noise, ramps and the edges of cells. */
const TABLE_BYTES = 16e6;

/**
 * One repeat of a material while it is painted. Everything drawn on it wraps round at the edges. A new one frees the
 * fields of the last.
 */
export class Ground {
  readonly sizePx: number;
  readonly repeatM: number;
  readonly texelM: number;
  readonly random: Random;
  /** White noise with a variance of 1. */
  readonly white: Field;
  readonly heightM: Field;
  /** Four values a texel: red, green and blue in linear light, and roughness. */
  readonly surface: Float32Array;

  constructor(sizePx: number, repeatM: number, seed: number) {
    clearMemory(4 * MOST_FIELDS * sizePx ** 2 + TABLE_BYTES);
    this.white = copy(WHITE);
    this.sizePx = sizePx;
    this.repeatM = repeatM;
    this.texelM = repeatM / sizePx;
    this.random = new Random(seed);
    this.heightM = this.field();
    this.surface = allocate(4 * sizePx * sizePx).fill(0);
  }

  field(): Field {
    return allocate(this.sizePx * this.sizePx).fill(0);
  }

  /** The index of the texel under a point, in texels. */
  texelAt(x: number, z: number): number {
    const wrap = this.sizePx - 1;
    return (Math.floor(z) & wrap) * this.sizePx + (Math.floor(x) & wrap);
  }
}

/** Moves a texel's surface towards a colour and roughness by `cover`, from 0 to 1. */
export function coat(
  surface: Float32Array,
  texel: number,
  red: number,
  green: number,
  blue: number,
  roughness: number,
  cover: number,
): void {
  const at = 4 * texel;
  surface[at] += (red - surface[at]) * cover;
  surface[at + 1] += (green - surface[at + 1]) * cover;
  surface[at + 2] += (blue - surface[at + 2]) * cover;
  surface[at + 3] += (roughness - surface[at + 3]) * cover;
}
