// The passes that turn painted ground into texels. materials/finish/index.ts says what each is for.
import { add, all, choose, clamp, div, gather, mul, mulAdd, sub, whole } from './lanes';

function unitBytes(values: v128): v128 {
  return whole(mul(clamp(values, 1), all(255)));
}

/** The differences from each of four texels' right neighbour to its left, round the row's ends. */
function acrossRow(row: usize, x: i32, size: i32): v128 {
  const left = v128.load_lane<f32>(row + 4 * ((x - 1) & (size - 1)), v128.load(row + 4 * x - 4), 0);
  const right = v128.load_lane<f32>(row + 4 * ((x + 4) & (size - 1)), v128.load(row + 4 * x + 4), 3);
  return sub(left, right);
}

export function packNormals(
  heights: usize,
  smooth: usize,
  surface: usize,
  out: usize,
  size: i32,
  perM: f32,
  steepest: f32,
): void {
  const one = all(1);
  for (let z = 0; z < size; z++) {
    const row = 4 * size * z;
    const above = 4 * size * ((z - 1) & (size - 1));
    const below = 4 * size * ((z + 1) & (size - 1));
    for (let x = 0; x < size; x += 4) {
      const sharpX = mul(acrossRow(heights + row, x, size), all(perM));
      const sharpZ = mul(
        sub(v128.load(heights + above + 4 * x), v128.load(heights + below + 4 * x)),
        all(perM),
      );
      const squared = mulAdd(sharpX, sharpX, mul(sharpZ, sharpZ));
      const kept = div(one, f32x4.sqrt(mulAdd(squared, all(1 / (steepest * steepest)), one)));
      const rest = mul(sub(one, kept), all(perM));
      const slopeX = mulAdd(kept, sharpX, mul(rest, acrossRow(smooth + row, x, size)));
      const slopeZ = mulAdd(
        kept,
        sharpZ,
        mul(rest, sub(v128.load(smooth + above + 4 * x), v128.load(smooth + below + 4 * x))),
      );
      const scale = div(all(0.5), f32x4.sqrt(mulAdd(slopeX, slopeX, mulAdd(slopeZ, slopeZ, one))));
      const roughness = unitBytes(gather(surface + 4 * row + 16 * x + 12, 16));
      const green = i32x4.shl(unitBytes(mulAdd(slopeZ, scale, all(0.5))), 8);
      const alpha = i32x4.shl(unitBytes(mulAdd(slopeX, scale, all(0.5))), 24);
      v128.store(out + row + 4 * x, v128.or(roughness, v128.or(green, alpha)));
    }
  }
}

/** Darkens `surface` in place, and adds it up in `sums`, which has `coarse` × `coarse` texels. */
export function occlude(surface: usize, depths: usize, sums: usize, size: i32, coarse: i32, perM: f32): void {
  const span = size / coarse;
  const one = all(1);
  memory.fill(sums, 0, 16 * coarse * coarse);
  for (let start = 0; start < size * size; start += span) {
    const cell = sums + 16 * ((start / size / span) * coarse + ((start / span) % coarse));
    let sum = v128.load(cell);
    for (let texel = start; texel < start + span; texel++) {
      const depth = mul(v128.load_splat<f32>(depths + 4 * texel), all(perM));
      // Crests gain a little, as worn edges do.
      const change = choose(f32x4.gt(depth, all(0)), depth, mul(depth, all(0.4)));
      const colour = mul(v128.load(surface + 16 * texel), sub(one, div(change, add(one, f32x4.abs(depth)))));
      v128.store(surface + 16 * texel, colour);
      sum = add(sum, colour);
    }
    v128.store(cell, sum);
  }
}

/** `gains` is three fields at a quarter of the resolution. `srgb` has a byte for each of `steps` + 1 steps of light. */
export function packColours(
  surface: usize,
  heights: usize,
  gains: usize,
  srgb: usize,
  out: usize,
  size: i32,
  steps: f32,
  perM: f32,
): void {
  for (let z = 0; z < size; z++) {
    for (let x = 0; x < size; x += 4) {
      const texel = z * size + x;
      v128.store(
        out + 4 * texel,
        i32x4.shl(unitBytes(mulAdd(v128.load(heights + 4 * texel), all(perM), all(0.5))), 24),
      );
      const gain = gather(gains + (z >> 2) * size + x, (size * size) >> 2);
      for (let each = texel; each < texel + 4; each++) {
        const light = whole(mul(clamp(mul(v128.load(surface + 16 * each), gain), 1), all(steps)));
        store<u8>(out + 4 * each, load<u8>(srgb + i32x4.extract_lane(light, 0)));
        store<u8>(out + 4 * each + 1, load<u8>(srgb + i32x4.extract_lane(light, 1)));
        store<u8>(out + 4 * each + 2, load<u8>(srgb + i32x4.extract_lane(light, 2)));
      }
    }
  }
}
