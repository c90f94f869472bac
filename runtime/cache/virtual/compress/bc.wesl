// Real-time BC1 and BC3. surface/blocks/bc3.ts has the layout.
import package::cache::virtual::compress::texels::{Values, colourAt, rangeOf};

alias Colours = array<vec3f, 16>;

const STEPS = vec3f(31.0, 63.0, 31.0);

// The direction of greatest spread, by power iteration from grey, which it is seldom far from.
fn mainAxis(texels: Colours, mean: vec3f) -> vec3f {
  var squares = vec3f(0.01);
  var products = vec3f(0.0);
  for (var texel = 0; texel < 16; texel++) {
    let away = texels[texel] - mean;
    squares += away * away;
    products += away.xxy * away.yzz;
  }
  let covariance = mat3x3f(squares.x, products.x, products.y, products.x, squares.y, products.z, products.y, products.z, squares.z);
  return normalize(covariance * normalize(covariance * (covariance * vec3f(0.5, 0.7, 0.4))));
}

fn pack565(steps: vec3f) -> u32 {
  return u32(dot(steps, vec3f(2048.0, 32.0, 1.0)));
}

// Rounds the two ends, and gives each texel the nearest of the four colours between them.
fn packColours(texels: Colours, low: vec3f, high: vec3f) -> vec2u {
  var first = round(saturate(high / 255.0) * STEPS);
  var second = round(saturate(low / 255.0) * STEPS);
  // With the lesser end first, BC1 would have three colours and a transparent one.
  if pack565(first) < pack565(second) {
    let lesser = first;
    first = second;
    second = lesser;
  }
  let span = (second - first) * (255.0 / STEPS);
  let along = span * (3.0 / max(dot(span, span), 1.0));
  let start = dot(first * (255.0 / STEPS), along);
  var indices = 0u;
  for (var texel = 0u; texel < 16u; texel++) {
    let rank = u32(clamp(dot(texels[texel], along) - start + 0.5, 0.0, 3.0));
    // From the first end to the second, the indices are 0, 2, 3 and 1.
    indices |= ((0x78u >> (2u * rank)) & 3u) << (2u * texel);
  }
  return vec2u(pack565(first) | (pack565(second) << 16u), indices);
}

fn encodeColours(corner: vec2i) -> vec2u {
  var texels: Colours;
  for (var texel = 0; texel < 16; texel++) {
    texels[texel] = colourAt(corner, texel);
  }
  var sum = vec3f(0.0);
  for (var texel = 0; texel < 16; texel++) {
    sum += texels[texel];
  }
  let mean = sum / 16.0;
  let axis = mainAxis(texels, mean);
  var places: Values;
  var reach = vec2f(0.0);
  for (var texel = 0; texel < 16; texel++) {
    places[texel] = dot(texels[texel] - mean, axis);
    reach = vec2f(min(reach.x, places[texel]), max(reach.y, places[texel]));
  }

  // The extremes give each texel a rank, and a line fitted through the ranks gives better ends.
  let toRank = 3.0 / max(reach.y - reach.x, 0.01);
  var sums = vec3f(0.0);
  for (var texel = 0; texel < 16; texel++) {
    let rank = round((places[texel] - reach.x) * toRank);
    sums += rank * vec3f(1.0, rank, places[texel]);
  }
  let meanRank = sums.x / 16.0;
  let perRank = sums.z / max(sums.y - meanRank * sums.x, 0.01);
  return packColours(texels, mean - axis * (perRank * meanRank), mean + axis * (perRank * (3.0 - meanRank)));
}

// Green alone varies.
fn encodeGreens(greens: Values, red: f32, blue: f32) -> vec2u {
  var texels: Colours;
  for (var texel = 0; texel < 16; texel++) {
    texels[texel] = vec3f(red, greens[texel], blue);
  }
  let range = rangeOf(greens);
  let inset = (range.y - range.x) / 12.0;
  return packColours(texels, vec3f(red, range.x + inset, blue), vec3f(red, range.y - inset, blue));
}

fn encodeAlphas(alphas: Values) -> vec2u {
  let range = round(rangeOf(alphas));
  let toRank = 7.0 / max(range.y - range.x, 1.0);
  var halves = vec2u(0u);
  for (var texel = 0u; texel < 8u; texel++) {
    let ranks = vec2u((vec2f(alphas[texel], alphas[texel + 8u]) - range.x) * toRank + 0.5);
    // From the least to the greatest, the indices are 1, 7, 6, 5, 4, 3, 2 and 0.
    halves |= ((vec2u(0x02345671u) >> (4u * ranks)) & vec2u(7u)) << vec2u(3u * texel);
  }
  return vec2u(u32(range.y) | (u32(range.x) << 8u) | (halves.x << 16u), (halves.x >> 16u) | (halves.y << 8u));
}
