import { addressOf, allocate, kernels } from '../../simd/kernels.ts';

/** A row-major square of values that wraps round at its edges. Its side is a power of two, and it lies in the kernels' memory. */
export type Field = Float32Array;

export type Range = readonly [from: number, to: number];

export function sideOf(field: Field): number {
  return Math.sqrt(field.length) | 0;
}

export function saturate(value: number): number {
  return value < 0 ? 0 : value > 1 ? 1 : value;
}

/** Rises smoothly from 0 at 0 to 1 at 1. */
export function ease(value: number): number {
  const t = saturate(value);
  return t * t * (3 - 2 * t);
}

export function copy(values: ArrayLike<number>): Field {
  const field = allocate(values.length);
  field.set(values);
  return field;
}

/** Adds `source` times `scale` to `target`, and returns `target`. */
export function add(target: Field, source: Field, scale: number): Field {
  kernels.addScaled(addressOf(target), addressOf(source), target.length, scale);
  return target;
}

export function offset(target: Field, amount: number): Field {
  for (let i = 0; i < target.length; i++) target[i] += amount;
  return target;
}

/** A new field of `shape(value)`, with values clamped to a range. The shape is tabulated, so it may be slow. */
export function curve(field: Field, [from, to]: Range, shape: (value: number) => number): Field {
  const steps = 2048;
  const table = Float32Array.from({ length: steps + 2 }, (_, step) =>
    shape(from + ((to - from) * step) / steps),
  );
  const perUnit = 1 / (to - from);
  const shaped = allocate(field.length);
  for (let i = 0; i < field.length; i++) {
    const position = saturate((field[i] - from) * perUnit) * steps;
    const step = position | 0;
    shaped[i] = table[step] + (table[step + 1] - table[step]) * (position - step);
  }
  return shaped;
}

/** The root mean square of a sample of the values. */
export function magnitude(field: Field): number {
  const stride = field.length > 4096 ? 13 : 1;
  let squares = 0;
  for (let i = 0; i < field.length; i += stride) squares += field[i] * field[i];
  return Math.sqrt((squares * stride) / field.length);
}
