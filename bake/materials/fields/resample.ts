import { addressOf, allocate, kernels, withScratch } from '../../simd/kernels.ts';
import { add, type Field, sideOf } from './field.ts';

/**
 * Doubles `width` × `height` values, along one axis at a time, until they are a square of `sizePx`. `atEachSize` is
 * given them first as they start, when it must fill them in, and then after each doubling of both axes.
 */
export function pyramid(
  width: number,
  height: number,
  sizePx: number,
  atEachSize: (values: Field, doublings: number) => void,
): Field {
  const whole = allocate(sizePx ** 2);
  withScratch(() => {
    const steps = Math.log2(whole.length / (width * height));
    // The last step must write to `whole`.
    let [values, spare] = [whole, allocate(whole.length)];
    if (steps % 2 === 1) [values, spare] = [spare, values];
    const sides = { width, height };
    for (let doublings = 0; ; doublings++) {
      atEachSize(values.subarray(0, sides.width * sides.height), doublings);
      if (sides.width * sides.height === whole.length) return;
      for (const side of ['width', 'height'] as const) {
        if (sides[side] === sizePx) continue;
        const double = side === 'width' ? kernels.doubleWidth : kernels.doubleHeight;
        double(addressOf(values), addressOf(spare), sides.width, sides.height);
        [values, spare] = [spare, values];
        sides[side] *= 2;
      }
    }
  });
  return whole;
}

export function enlarge(small: Float32Array, sizePx: number): Field {
  const side = sideOf(small);
  return pyramid(side, side, sizePx, (values, doublings) => doublings === 0 && values.set(small));
}

export function shrink(field: Field, sizePx: number): Field {
  const side = sideOf(field) >> 1;
  if (side < sizePx) return field;
  const small = allocate(side * side);
  kernels.halve(addressOf(field), addressOf(small), side);
  return shrink(small, sizePx);
}

/** The mean of blurs over 2, 4, … 2^`levels` texels: a sharp peak with long tails. */
export function blur(field: Field, levels: number): Field {
  const side = sideOf(field);
  if (levels === 0 || side === 1) return field;
  const small = shrink(field, side / 2);
  const mixed = add(allocate(small.length).fill(0), small, 1 / levels);
  return enlarge(add(mixed, blur(small, levels - 1), 1 - 1 / levels), side);
}
