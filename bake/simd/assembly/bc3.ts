// A one-pass BC3 encoder: texels are ranked along the block's principal axis, and the endpoints are the
// least-squares fit to those ranks. Each lane holds a block of its own.
import { add, all, choose, clamp, div, gather, mul, mulAdd, scatter, sub, whole } from './lanes';

/** For each of 16 texels: its red, green, blue and alpha. */
const TEXELS = memory.data(16 * 64, 16);
/** For each of red, green and blue: its sum, its part of the axis, and the two ends. */
const SUMS = memory.data(48, 16);
const AXIS = memory.data(48, 16);
const FIRSTS = memory.data(48, 16);
const SECONDS = memory.data(48, 16);
const RANKS = memory.data(256, 16);
/** In a block whose colours are this close, rounding to 5 bits would tint a whole hillside. */
const SMOOTH_REACH: f32 = 4;

function valueOf(texel: i32, channel: i32): v128 {
  return v128.load(TEXELS + 64 * texel + 16 * channel);
}

function part(vector: usize, channel: i32): v128 {
  return v128.load(vector + 16 * channel);
}

function alongAxis(texel: i32): v128 {
  const red = mul(valueOf(texel, 0), part(AXIS, 0));
  return mulAdd(valueOf(texel, 2), part(AXIS, 2), mulAdd(valueOf(texel, 1), part(AXIS, 1), red));
}

/** The format lists the two ends first, and then the steps between them. */
function indexOf(step: v128, last: i32): v128 {
  const between = v128.andnot(i32x4.add(step, i32x4.splat(1)), i32x4.eq(step, i32x4.splat(0)));
  return choose(i32x4.eq(step, i32x4.splat(last)), i32x4.splat(1), between);
}

function encodeAlpha(out: usize): void {
  let low = all(255);
  let high = all(0);
  for (let texel = 0; texel < 16; texel++) {
    low = f32x4.pmin(low, valueOf(texel, 3));
    high = f32x4.pmax(high, valueOf(texel, 3));
  }
  const scale = div(all(7), f32x4.pmax(sub(high, low), all(1)));
  let first = i32x4.splat(0);
  let second = first;
  for (let texel = 0; texel < 8; texel++) {
    first = v128.or(first, i32x4.shl(indexOf(whole(mul(sub(high, valueOf(texel, 3)), scale)), 7), 3 * texel));
    second = v128.or(
      second,
      i32x4.shl(indexOf(whole(mul(sub(high, valueOf(texel + 8, 3)), scale)), 7), 3 * texel),
    );
  }
  scatter(out, 16, v128.or(v128.or(whole(high), i32x4.shl(whole(low), 8)), i32x4.shl(first, 16)));
  scatter(out + 4, 16, v128.or(i32x4.shr_u(first, 16), i32x4.shl(second, 8)));
}

function covariance(a: i32, b: i32): v128 {
  let sum = all(0);
  for (let texel = 0; texel < 16; texel++) sum = mulAdd(valueOf(texel, a), valueOf(texel, b), sum);
  return sub(mul(sum, all(16)), mul(part(SUMS, a), part(SUMS, b)));
}

/** The axis is the covariance's column for the channel that varies most. */
function rankTexels(red: v128, green: v128, blue: v128): void {
  const rr = covariance(0, 0), gg = covariance(1, 1), bb = covariance(2, 2); // prettier-ignore
  const rg = covariance(0, 1), rb = covariance(0, 2), gb = covariance(1, 2); // prettier-ignore
  const greenLeads = f32x4.ge(mul(gg, green), f32x4.pmax(mul(rr, red), mul(bb, blue)));
  const redLeads = f32x4.ge(mul(rr, red), mul(bb, blue));
  v128.store(AXIS, mul(red, choose(greenLeads, rg, choose(redLeads, rr, rb))));
  v128.store(AXIS + 16, mul(green, choose(greenLeads, gg, choose(redLeads, rg, gb))));
  v128.store(AXIS + 32, mul(blue, choose(greenLeads, gb, choose(redLeads, rb, bb))));
  let low = all(Infinity);
  let high = all(-Infinity);
  for (let texel = 0; texel < 16; texel++) {
    const position = alongAxis(texel);
    v128.store(RANKS + 16 * texel, position);
    low = f32x4.pmin(low, position);
    high = f32x4.pmax(high, position);
  }
  // Nearly equal bins suit real texels better than rounding, which gives the two ends half a bin each.
  const scale = v128.and(div(all(3.6), sub(high, low)), f32x4.gt(high, low));
  for (let texel = 0; texel < 16; texel++)
    v128.store(RANKS + 16 * texel, f32x4.floor(mulAdd(sub(part(RANKS, texel), low), scale, all(0.2))));
}

function topCode(channel: i32): f32 {
  return channel == 1 ? 63 : 31;
}

function codeOf(value: v128, top: f32): v128 {
  return f32x4.nearest(clamp(mul(value, all(top / 255)), top));
}

/** Regresses each channel on the texels' ranks. In a smooth block, two neighbouring codes mixed two to one give its mean. */
function fitEndpoints(isSmooth: v128): void {
  let sum = all(0);
  let squares = sum;
  for (let texel = 0; texel < 16; texel++) {
    sum = add(sum, part(RANKS, texel));
    squares = mulAdd(part(RANKS, texel), part(RANKS, texel), squares);
  }
  const variance = f32x4.pmax(sub(mul(squares, all(16)), mul(sum, sum)), all(1));
  for (let channel = 0; channel < 3; channel++) {
    let products = all(0);
    for (let texel = 0; texel < 16; texel++)
      products = mulAdd(part(RANKS, texel), valueOf(texel, channel), products);
    const slope = div(sub(mul(products, all(16)), mul(sum, part(SUMS, channel))), variance);
    const start = mul(sub(part(SUMS, channel), mul(slope, sum)), all(1.0 / 16));
    const top = topCode(channel);
    const thirds = codeOf(mul(part(SUMS, channel), all(1.0 / 16)), 3 * top);
    const double = f32x4.nearest(div(thirds, all(3)));
    const single = sub(thirds, add(double, double));
    v128.store(FIRSTS + 16 * channel, choose(isSmooth, double, codeOf(start, top)));
    v128.store(SECONDS + 16 * channel, choose(isSmooth, single, codeOf(mulAdd(slope, all(3), start), top)));
  }
}

function pack565(codes: usize): v128 {
  return whole(mulAdd(part(codes, 0), all(2048), mulAdd(part(codes, 1), all(32), part(codes, 2))));
}

function writeColours(out: usize, isSmooth: v128, red: v128, green: v128, blue: v128): void {
  let length = all(0);
  let start = length;
  for (let channel = 0; channel < 3; channel++) {
    const toByte = all(255 / topCode(channel));
    const span = mul(sub(part(SECONDS, channel), part(FIRSTS, channel)), toByte);
    const weighted = mul(span, channel == 0 ? red : channel == 1 ? green : blue);
    v128.store(AXIS + 16 * channel, weighted);
    length = mulAdd(span, weighted, length);
    start = mulAdd(mul(part(FIRSTS, channel), toByte), weighted, start);
  }
  const scale = v128.and(div(all(3), length), f32x4.gt(length, all(0)));
  let indices = i32x4.splat(0);
  for (let texel = 0; texel < 16; texel++)
    indices = v128.or(
      indices,
      i32x4.shl(indexOf(whole(clamp(mul(sub(alongAxis(texel), start), scale), 3)), 3), 2 * texel),
    );
  indices = choose(isSmooth, i32x4.splat(0xaaaaaaaa), indices);
  // Larger first: some GPUs apply BC1's three-colour mode to BC3 otherwise.
  const first = pack565(FIRSTS);
  const second = pack565(SECONDS);
  scatter(out, 16, v128.or(i32x4.max_u(first, second), i32x4.shl(i32x4.min_u(first, second), 16)));
  scatter(out + 4, 16, v128.xor(indices, v128.and(i32x4.lt_u(first, second), i32x4.splat(0x55555555))));
}

/** A group is four blocks, each of 16 RGBA texels. The weights say how much an error in each channel matters. */
export function encodeBc3(texels: usize, out: usize, groups: i32, red: f32, green: f32, blue: f32): void {
  for (let group = 0; group < groups; group++, texels += 256, out += 64) {
    for (let texel = 0; texel < 16; texel++) {
      let words = gather(texels + 4 * texel, 64);
      for (let channel = 0; channel < 4; channel++, words = i32x4.shr_u(words, 8))
        v128.store(
          TEXELS + 64 * texel + 16 * channel,
          f32x4.convert_i32x4_s(v128.and(words, i32x4.splat(255))),
        );
    }
    let reach = all(0);
    for (let channel = 0; channel < 3; channel++) {
      let sum = all(0);
      for (let texel = 0; texel < 16; texel++) {
        sum = add(sum, valueOf(texel, channel));
        reach = f32x4.pmax(reach, f32x4.abs(sub(valueOf(texel, channel), valueOf(0, channel))));
      }
      v128.store(SUMS + 16 * channel, sum);
    }
    const isSmooth = f32x4.le(reach, all(SMOOTH_REACH));
    encodeAlpha(out);
    rankTexels(all(red), all(green), all(blue));
    fitEndpoints(isSmooth);
    writeColours(out + 8, isSmooth, all(red), all(green), all(blue));
  }
}
