// Doubling cuts corners as in Chaikin's scheme, so repeating it gives a smooth quadratic B-spline.
import { add, all, mul, mulAdd } from './lanes';

/** The arrays have room to be read and written up to three values past their ends. */
export function doubleWidth(from: usize, to: usize, width: i32, height: i32): void {
  for (let row = 0; row < height; row++, from += 4 * width, to += 8 * width) {
    for (let x = 0; x < width; x += 4) {
      const centre = mul(v128.load(from + 4 * x), all(0.75));
      const left = mulAdd(v128.load(from + 4 * x - 4), all(0.25), centre);
      const right = mulAdd(v128.load(from + 4 * x + 4), all(0.25), centre);
      v128.store(to + 8 * x, f32x4.shuffle(left, right, 0, 4, 1, 5));
      v128.store(to + 8 * x + 16, f32x4.shuffle(left, right, 2, 6, 3, 7));
    }
    const first = load<f32>(from);
    const last = load<f32>(from + 4 * width - 4);
    store<f32>(to, 0.75 * first + 0.25 * last);
    store<f32>(to + 8 * width - 4, 0.75 * last + 0.25 * first);
  }
}

export function doubleHeight(from: usize, to: usize, width: i32, height: i32): void {
  for (let row = 0; row < 2 * height; row++, to += 4 * width) {
    const near = from + 4 * width * (row >> 1);
    const far = from + 4 * width * (((row >> 1) + (row & 1 ? 1 : -1)) & (height - 1));
    for (let at = 0; at < 4 * width; at += 16)
      v128.store(to + at, mulAdd(v128.load(far + at), all(0.25), mul(v128.load(near + at), all(0.75))));
  }
}

export function addScaled(to: usize, from: usize, count: i32, scale: f32): void {
  let at = 0;
  for (; at + 16 <= 4 * count; at += 16)
    v128.store(to + at, mulAdd(v128.load(from + at), all(scale), v128.load(to + at)));
  for (; at < 4 * count; at += 4) store<f32>(to + at, load<f32>(to + at) + scale * load<f32>(from + at));
}

/** `side` is that of the result. Below 4, a row's spare values are overwritten by the next row. */
export function halve(from: usize, to: usize, side: i32): void {
  for (let row = 0; row < side; row++, from += 16 * side, to += 4 * side) {
    for (let at = 0; at < 4 * side; at += 16) {
      const left = add(v128.load(from + 2 * at), v128.load(from + 8 * side + 2 * at));
      const right = add(v128.load(from + 2 * at + 16), v128.load(from + 8 * side + 2 * at + 16));
      const sums = add(f32x4.shuffle(left, right, 0, 2, 4, 6), f32x4.shuffle(left, right, 1, 3, 5, 7));
      v128.store(to + at, mul(sums, all(0.25)));
    }
  }
}
