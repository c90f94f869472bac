// Real-time ETC2 in its individual and differential modes, and EAC. surface/blocks/etc2.ts has the layout.
import package::cache::virtual::compress::texels::{Colours, Values, rangeOf};

// Each table's small and large modifier.
const MODIFIERS = array(vec2f(2.0, 8.0), vec2f(5.0, 17.0), vec2f(9.0, 29.0), vec2f(13.0, 42.0), vec2f(18.0, 60.0), vec2f(24.0, 80.0), vec2f(33.0, 106.0), vec2f(47.0, 183.0));
// The most even of EAC's tables: -10, -7, -5, -2, 1, 4, 6 and 9.
const ALPHA_TABLE = 11u;

fn bigEndian(words: vec2u) -> vec2u {
  let swapped = (words << vec2u(16u)) | (words >> vec2u(16u));
  return ((swapped & vec2u(0x00ff00ffu)) << vec2u(8u)) | ((swapped >> vec2u(8u)) & vec2u(0x00ff00ffu));
}

fn inSecondHalf(texel: u32, flip: bool) -> bool {
  return select(texel & 2u, texel & 8u, flip) != 0u;
}

// The squared error of each half, given its modifiers and how much brighter than its base each texel is.
fn errors(offsets: Values, flip: bool, first: vec2f, second: vec2f) -> vec2f {
  var sums = vec2f(0.0);
  for (var texel = 0u; texel < 16u; texel++) {
    let isSecond = inSecondHalf(texel, flip);
    let misses = abs(abs(offsets[texel]) - select(first, second, isSecond));
    let miss = min(misses.x, misses.y);
    sums += select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), isSecond) * (miss * miss);
  }
  return sums;
}

// The last table whose large modifier falls short of `reach`. It or the next is the best.
fn firstTable(reach: f32) -> u32 {
  return u32(dot(step(vec3f(17.0, 29.0, 42.0), vec3f(reach)) + step(vec3f(60.0, 80.0, 106.0), vec3f(reach)), vec3f(1.0)));
}

// A modifier moves all channels alike, so only a texel's brightness, by `weights`, chooses it.
fn encodeHalves(texels: Colours, weights: vec3f) -> vec2u {
  var quarters: array<vec3f, 4>;
  for (var quarter = 0u; quarter < 4u; quarter++) {
    let corner = 2u * (quarter & 1u) + 4u * (quarter & 2u);
    quarters[quarter] = texels[corner] + texels[corner + 1u] + texels[corner + 4u] + texels[corner + 5u];
  }
  let flip = dot((quarters[0] - quarters[3]) * (quarters[1] - quarters[2]), weights) > 0.0;
  let firstMean = (quarters[0] + select(quarters[2], quarters[1], flip)) / (8.0 * 255.0);
  let secondMean = (quarters[3] + select(quarters[1], quarters[2], flip)) / (8.0 * 255.0);

  let delta = round(31.0 * secondMean) - round(31.0 * firstMean);
  let differential = all(abs(delta + 0.5) < vec3f(4.0));
  let steps = select(15.0, 31.0, differential);
  let first = round(steps * firstMean);
  let second = round(steps * secondMean);
  let bytes = vec3u(select(16.0 * first + second, 8.0 * first + delta + 8.0 * step(delta, vec3f(-0.5)), differential));
  let bases = vec2f(dot(first, weights), dot(second, weights)) * (255.0 / steps);

  var offsets: Values;
  var reach = vec2f(0.0);
  for (var texel = 0u; texel < 16u; texel++) {
    let isSecond = inSecondHalf(texel, flip);
    offsets[texel] = dot(texels[texel], weights) - select(bases.x, bases.y, isSecond);
    reach = max(reach, select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), isSecond) * abs(offsets[texel]));
  }
  var modifiers = MODIFIERS;
  var tables = vec2u(firstTable(reach.x), firstTable(reach.y));
  let narrow = errors(offsets, flip, modifiers[tables.x], modifiers[tables.y]);
  tables += vec2u(errors(offsets, flip, modifiers[tables.x + 1u], modifiers[tables.y + 1u]) < narrow);

  let middles = vec2f(dot(modifiers[tables.x], vec2f(0.5)), dot(modifiers[tables.y], vec2f(0.5)));
  var indices = 0u;
  for (var texel = 0u; texel < 16u; texel++) {
    let large = abs(offsets[texel]) > select(middles.x, middles.y, inSecondHalf(texel, flip));
    indices |= (u32(large) | (u32(offsets[texel] < 0.0) << 16u)) << (4u * (texel & 3u) + (texel >> 2u));
  }
  let modes = (tables.x << 5u) | (tables.y << 2u) | (u32(differential) << 1u) | u32(flip);
  return bigEndian(vec2u((bytes.x << 24u) | (bytes.y << 16u) | (bytes.z << 8u) | modes, indices));
}

fn encodeColours(texels: Colours) -> vec2u {
  return encodeHalves(texels, vec3f(1.0 / 3.0));
}

// Red and blue come back with green's modifiers added.
fn encodeGreens(greens: Values, red: f32, blue: f32) -> vec2u {
  var texels: Colours;
  for (var texel = 0; texel < 16; texel++) {
    texels[texel] = vec3f(red, greens[texel], blue);
  }
  return encodeHalves(texels, vec3f(0.0, 1.0, 0.0));
}

fn encodeAlphas(alphas: Values) -> vec2u {
  let range = rangeOf(alphas);
  let multiplier = clamp(ceil((range.y - range.x) / 20.0), 1.0, 15.0);
  let base = min(round(0.5 * (range.x + range.y + multiplier)), 255.0);
  var halves = vec2u(0u);
  for (var place = 0u; place < 8u; place++) {
    let texel = 4u * (place & 3u) + (place >> 2u);
    let modifiers = (vec2f(alphas[texel], alphas[texel + 2u]) - base) / multiplier;
    let ranks = vec2u(clamp((modifiers + 10.0) * (7.0 / 19.0) + 0.5, vec2f(0.0), vec2f(7.0)));
    // From the least to the greatest, the indices are 3, 2, 1, 0, 4, 5, 6 and 7.
    halves = (halves << vec2u(3u)) | ((vec2u(0x76540123u) >> (4u * ranks)) & vec2u(7u));
  }
  let header = (u32(base) << 24u) | (u32(multiplier) << 20u) | (ALPHA_TABLE << 16u);
  return bigEndian(vec2u(header | (halves.x >> 8u), (halves.x << 24u) | halves.y));
}
