// Doubling cuts corners as in Chaikin's scheme, so repeating it gives a smooth quadratic B-spline.
import { all, mul, mulAdd } from './lanes';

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
