// Short names for arithmetic on four floats.

export function all(value: f32): v128 {
  return f32x4.splat(value);
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function div(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

export function mulAdd(a: v128, b: v128, sum: v128): v128 {
  return add(mul(a, b), sum);
}

export function clamp(value: v128, high: f32): v128 {
  return f32x4.pmin(f32x4.pmax(value, all(0)), all(high));
}

/** The nearest integer to a value from 0 to 2²², which adding 2²³ leaves in a float's low bits. */
export function whole(value: v128): v128 {
  return v128.and(add(value, all(8388608)), i32x4.splat(0x3fffff));
}

export function choose(condition: v128, yes: v128, no: v128): v128 {
  return v128.bitselect(yes, no, condition);
}

/** The same word of four records, each `stride` bytes after the last. */
export function gather(at: usize, stride: usize): v128 {
  const pair = v128.load_lane<u32>(at + stride, v128.load_zero<u32>(at), 1);
  return v128.load_lane<u32>(at + 3 * stride, v128.load_lane<u32>(at + 2 * stride, pair, 2), 3);
}

export function scatter(at: usize, stride: usize, words: v128): void {
  v128.store_lane<u32>(at, words, 0);
  v128.store_lane<u32>(at + stride, words, 1);
  v128.store_lane<u32>(at + 2 * stride, words, 2);
  v128.store_lane<u32>(at + 3 * stride, words, 3);
}
