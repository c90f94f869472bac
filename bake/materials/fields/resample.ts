import { kernels, layOut, put, takeFloats } from '../../simd/kernels.ts';
import { add, type Field, sideOf } from './field.ts';

/** A field in the kernels' memory that doubles, along one axis at a time, until it is a square of `sizePx`. */
export class Pyramid {
  width: number;
  height: number;
  /** Where its values are now, and room for the caller's own. */
  values: number;
  readonly room: number;
  private spare: number;
  private readonly sizePx: number;

  constructor(start: Field, width: number, sizePx: number, roomBytes = 0) {
    [this.values, this.spare, this.room] = layOut(4 * sizePx ** 2, 4 * sizePx ** 2, roomBytes);
    [this.width, this.height, this.sizePx] = [width, start.length / width, sizePx];
    put(this.values, start);
  }

  get isWhole(): boolean {
    return Math.min(this.width, this.height) >= this.sizePx;
  }

  double(): void {
    for (const side of ['width', 'height'] as const) {
      if (this[side] >= this.sizePx) continue;
      kernels[side === 'width' ? 'doubleWidth' : 'doubleHeight'](
        this.values,
        this.spare,
        this.width,
        this.height,
      );
      [this.values, this.spare] = [this.spare, this.values];
      this[side] *= 2;
    }
  }

  take(): Field {
    return takeFloats(this.values, this.width * this.height);
  }
}

export function enlarge(field: Field, sizePx: number): Field {
  if (sideOf(field) >= sizePx) return field;
  const pyramid = new Pyramid(field, sideOf(field), sizePx);
  while (!pyramid.isWhole) pyramid.double();
  return pyramid.take();
}

export function shrink(field: Field, sizePx: number): Field {
  const side = sideOf(field) >> 1;
  if (side < sizePx) return field;
  const small = new Float32Array(side * side);
  for (let z = 0; z < side; z++) {
    for (let x = 0; x < side; x++) {
      const at = 4 * z * side + 2 * x;
      small[z * side + x] =
        0.25 * (field[at] + field[at + 1] + field[at + 2 * side] + field[at + 2 * side + 1]);
    }
  }
  return shrink(small, sizePx);
}

/** The mean of blurs over 2, 4, … 2^`levels` texels: a sharp peak with long tails. */
export function blur(field: Field, levels: number): Field {
  const side = sideOf(field);
  if (levels === 0 || side === 1) return field;
  const small = shrink(field, side / 2);
  const mixed = add(new Float32Array(small.length), small, 1 / levels);
  return enlarge(add(mixed, blur(small, levels - 1), 1 - 1 / levels), side);
}
