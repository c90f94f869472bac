// The layers of materials/layers/coats.ts. A texel of `surface` is one vector: red, green, blue and roughness.
import { add, all, clamp, mul, mulAdd, sub } from './lanes';

const RAMP_STEPS: f32 = 256;

/** The ramp spans tones from -2.5 to 2.5. */
function colourOf(ramp: usize, tone: f32, roughness: f32): v128 {
  const step = <i32>(RAMP_STEPS * (0.5 + 0.2 * tone));
  return f32x4.replace_lane(v128.load(ramp + 16 * min(max(step, 0), <i32>RAMP_STEPS - 1)), 3, roughness);
}

function cover(texel: usize, colour: v128, share: f32): void {
  const under = v128.load(texel);
  v128.store(texel, mulAdd(sub(colour, under), all(share), under));
}

export function base(surface: usize, ramp: usize, tones: usize, count: i32, roughness: f32): void {
  for (let at = 0; at < 4 * count; at += 4) {
    const tone = load<f32>(tones + at);
    v128.store(surface + 4 * at, inline.always(colourOf(ramp, tone, roughness - 0.025 * tone)));
  }
}

export function shade(surface: usize, field: usize, count: i32, amount: f32): void {
  const amounts = f32x4(amount, amount, amount, 0);
  for (let at = 0; at < 4 * count; at += 4) {
    const change = mul(v128.load_splat<f32>(field + at), amounts);
    const gain = mulAdd(mulAdd(change, all(0.4), all(1)), change, all(1));
    v128.store(surface + 4 * at, mul(v128.load(surface + 4 * at), gain));
  }
}

export function stain(
  surface: usize,
  heights: usize,
  tones: usize,
  where: usize,
  ramp: usize,
  count: i32,
  roughness: f32,
  start: f32,
  perUnit: f32,
  opacity: f32,
  thicknessM: f32,
): void {
  for (let at = 0; at < 4 * count; at += 16) {
    const position = clamp(mul(sub(v128.load(where + at), all(start)), all(perUnit)), 1);
    if (!v128.any_true(position)) continue;
    const share = mul(mul(position, position), mulAdd(position, all(-2), all(3)));
    const thickness = mulAdd(v128.load(tones + at), all(0.3 * thicknessM), all(thicknessM));
    v128.store(heights + at, mulAdd(thickness, share, v128.load(heights + at)));
    coverFour(surface + 4 * at, tones + at, ramp, roughness, mul(share, all(opacity)));
  }
}

export function fill(
  surface: usize,
  heights: usize,
  tones: usize,
  ramp: usize,
  count: i32,
  roughness: f32,
  levelM: f32,
  reliefM: f32,
  opacityPerM: f32,
): void {
  for (let at = 0; at < 4 * count; at += 16) {
    const before = v128.load(heights + at);
    const after = f32x4.pmax(before, mulAdd(v128.load(tones + at), all(reliefM), all(levelM)));
    const share = clamp(mul(sub(after, before), all(opacityPerM)), 1);
    if (!v128.any_true(share)) continue;
    v128.store(heights + at, after);
    coverFour(surface + 4 * at, tones + at, ramp, roughness, share);
  }
}

function coverFour(texels: usize, tones: usize, ramp: usize, roughness: f32, shares: v128): void {
  for (let lane = 0; lane < 4; lane++) {
    const colour = inline.always(colourOf(ramp, load<f32>(tones + 4 * lane), roughness));
    inline.always(cover(texels + 16 * lane, colour, f32x4.extract_lane(shares, 0)));
    shares = f32x4.shuffle(shares, shares, 1, 2, 3, 0);
  }
}

/** `open` is 0 where every joint is open. */
export function fracture(
  heights: usize,
  edges: usize,
  tones: usize,
  tilts: usize,
  open: usize,
  count: i32,
  stepM: f32,
  tilt: f32,
  wearPerM: f32,
  depthM: f32,
): void {
  const one = all(1);
  for (let at = 0; at < 4 * count; at += 16) {
    const wear = clamp(mulAdd(v128.load(edges + at), all(-wearPerM), one), 1);
    const groove = mul(wear, wear);
    const opening = open ? clamp(mulAdd(v128.load(open + at), all(0.6), all(0.4)), 1) : one;
    const raised = mulAdd(v128.load(tones + at), all(stepM), mul(v128.load(tilts + at), all(tilt)));
    const change = mulAdd(raised, sub(one, groove), mul(mul(groove, opening), all(-depthM)));
    v128.store(heights + at, add(v128.load(heights + at), change));
  }
}
