// Real-time ETC2 in its individual and differential modes, and EAC. surface/blocks/etc2.ts has the layout.
import package::cache::virtual::compress::texels::{Values, colourAt, rangeOf};

// Each table's small modifier and large one, a byte each: 2 and 8, 5 and 17, and so on to 47 and 183.
const FIRST_TABLES = vec2u(0x0d090502u, 0x2a1d1108u);
const LAST_TABLES = vec2u(0x2f211812u, 0xb76a503cu);
// The most even of EAC's tables: -10, -7, -5, -2, 1, 4, 6 and 9.
const ALPHA_TABLE = 11u;

fn bigEndian(words: vec2u) -> vec2u {
  let swapped = (words << vec2u(16u)) | (words >> vec2u(16u));
  return ((swapped & vec2u(0x00ff00ffu)) << vec2u(8u)) | ((swapped >> vec2u(8u)) & vec2u(0x00ff00ffu));
}

// An array indexed by a variable would be kept in memory.
fn modifiersOf(table: u32) -> vec2f {
  return vec2f((select(FIRST_TABLES, LAST_TABLES, table > 3u) >> vec2u(8u * (table & 3u))) & vec2u(255u));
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

// All that is kept of a block's texels. Their own 48 numbers would overflow a Mali's registers.
struct Block {
  quarters: array<vec3f, 4>,
  brightnesses: Values,
}

// A modifier moves all channels alike, so only a texel's brightness, by `weights`, chooses it.
fn addTexel(block: ptr<function, Block>, texel: u32, colour: vec3f, weights: vec3f) {
  (*block).quarters[((texel >> 1u) & 1u) + 2u * (texel >> 3u)] += colour;
  (*block).brightnesses[texel] = dot(colour, weights);
}

fn encodeHalves(block: Block, weights: vec3f) -> vec2u {
  let quarters = block.quarters;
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
    offsets[texel] = block.brightnesses[texel] - select(bases.x, bases.y, isSecond);
    reach = max(reach, select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), isSecond) * abs(offsets[texel]));
  }
  var tables = vec2u(firstTable(reach.x), firstTable(reach.y));
  let narrow = errors(offsets, flip, modifiersOf(tables.x), modifiersOf(tables.y));
  tables += vec2u(errors(offsets, flip, modifiersOf(tables.x + 1u), modifiersOf(tables.y + 1u)) < narrow);

  let middles = vec2f(dot(modifiersOf(tables.x), vec2f(0.5)), dot(modifiersOf(tables.y), vec2f(0.5)));
  var indices = 0u;
  for (var texel = 0u; texel < 16u; texel++) {
    let large = abs(offsets[texel]) > select(middles.x, middles.y, inSecondHalf(texel, flip));
    indices |= (u32(large) | (u32(offsets[texel] < 0.0) << 16u)) << (4u * (texel & 3u) + (texel >> 2u));
  }
  let modes = (tables.x << 5u) | (tables.y << 2u) | (u32(differential) << 1u) | u32(flip);
  return bigEndian(vec2u((bytes.x << 24u) | (bytes.y << 16u) | (bytes.z << 8u) | modes, indices));
}

fn encodeColours(corner: vec2i) -> vec2u {
  let weights = vec3f(1.0 / 3.0);
  var block: Block;
  for (var texel = 0; texel < 16; texel++) {
    addTexel(&block, u32(texel), colourAt(corner, texel), weights);
  }
  return encodeHalves(block, weights);
}

// Red and blue come back with green's modifiers added.
fn encodeGreens(greens: Values, red: f32, blue: f32) -> vec2u {
  let weights = vec3f(0.0, 1.0, 0.0);
  var block: Block;
  for (var texel = 0u; texel < 16u; texel++) {
    addTexel(&block, texel, vec3f(red, greens[texel], blue), weights);
  }
  return encodeHalves(block, weights);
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
