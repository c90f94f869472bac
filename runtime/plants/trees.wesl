// An instance is a tree of cards that face the eye: a trunk, and boughs of needles or clumps of leaves.
import constants::{MORPH_END, MORPH_START, MOST_TINT, SUN_DIRECTION, TALLEST_TREE_M, TREE_CARDS, TREE_RISE_STEP_M};
import package::plants::plant::{NOWHERE, PROP_TALLY, bytesOf, ecologyAt, facingSide, fromEye, growth, linearColour, plants, random, seedOf, shadeLeaf};
import package::precision::half3;
import package::surface::lighting::{display, haze};
import package::view::view;

const TRUNK = 0u;
const BOUGH = 1u;
const CLUMP = 2u;
const LOBES = 10.0;
const LIMBS = 3u;
const GOLDEN_ANGLE = 2.399963;
const BARK = vec3f(0.075, 0.055, 0.04);
const UP = vec3f(0.0, 1.0, 0.0);

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) lit: vec3f,
  @location(1) air: vec3f,
  // From -1 to 1 across the card, and from 0 to 1 along it.
  @location(2) uv: vec2f,
  // What the card shows, and its seed.
  @location(3) @interpolate(flat, either) card: vec2u,
}

// In heights of the tree, from its foot.
struct Card {
  shows: u32,
  start: vec3f,
  axis: vec3f,
  halfWidth: f32,
}

fn riseAtLod(packed: vec4u, lod: f32) -> f32 {
  let place = u32(clamp(lod - 1.0, 0.0, 6.0));
  let byte = (select(packed.x, packed.y, place >= 4u) >> (8u * (place & 3u))) & 255u;
  return select((f32(byte) - 128.0) * TREE_RISE_STEP_M, 0.0, lod < 1.0);
}

// How far the drawn ground is above the finest there, as it morphs from one level of detail to the next.
fn drawnRise(packed: vec4u, awayM: vec2f) -> f32 {
  let share = length(vec3f(awayM, plants.liftM)) / plants.lodRangeCells;
  let lod = ceil(log2(max(share, 1.0)));
  let morph = saturate((share * exp2(-lod) - MORPH_START) / (MORPH_END - MORPH_START));
  return mix(riseAtLod(packed, lod), riseAtLod(packed, lod + 1.0), morph);
}

// `place` runs from 0 at the top to 1 at the bottom. The first bough hangs straight down, and fills the crown.
fn bough(first: bool, place: f32, outwards: vec2f, radius: f32, own: vec4f) -> Card {
  if first {
    return Card(BOUGH, UP, -0.86 * UP, 0.62 * radius);
  }
  let down = pow(place, 0.75);
  let reach = radius * (0.12 + down) * mix(0.75, 1.15, own.y);
  let axis = reach * vec3f(outwards.x, -mix(0.55, 0.95, own.z), outwards.y);
  return Card(BOUGH, (0.97 - 0.68 * down) * UP, axis, 0.52 * reach);
}

// A broad crown is lobes of clumps, spread round an ellipsoid from its top down.
fn lobeCentre(seed: u32, lobe: u32, radius: f32) -> vec3f {
  let own = random(seed, 2000u + lobe);
  let rise = 1.0 - 1.7 * (f32(lobe) + 0.3) / LOBES;
  let angle = GOLDEN_ANGLE * f32(lobe) + 0.9 * own.x + f32(seed & 7u);
  let level = sqrt(1.0 - rise * rise) * radius * vec2f(cos(angle), sin(angle));
  return 0.5 * UP + vec3f(level.x, 0.38 * rise, level.y) * mix(0.6, 1.12, own.y);
}

fn clump(lobe: vec3f, radius: f32, own: vec4f, fromEyeM: vec3f) -> Card {
  let centre = lobe + radius * vec3f(0.85, 0.55, 0.85) * (own.xyz - 0.5);
  let halfWidth = radius * mix(0.34, 0.56, fract(7.0 * own.w));
  let up = normalize(cross(facingSide(fromEyeM, UP), fromEyeM));
  return Card(CLUMP, centre - halfWidth * up, 2.0 * halfWidth * up, halfWidth);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) root: vec4f, @location(1) packed: vec4u) -> Varyings {
  var footM = fromEye(root.xyz);
  let distanceM = length(footM);
  let grown = growth(distanceM, root.w);
  if grown == 0.0 {
    return Varyings(NOWHERE, vec3f(), vec3f(), vec2f(), vec2u());
  }
  let part = index >> 2u;
  let uv = vec2f(f32(index & 1u) * 2.0 - 1.0, f32((index >> 1u) & 1u));
  let seed = seedOf(root.xyz);
  let tree = random(seed, 1000u);
  let own = random(seed, part);
  let look = bytesOf(packed.w);
  let broad = (packed.y >> 24u) > 0u;

  footM.y += drawnRise(packed, footM.xz);
  let heightM = grown * look.w * (TALLEST_TREE_M / 255.0);
  // Far trees are few, and wider to make up for it.
  let radius = select(0.2, 0.3, broad) * mix(0.85, 1.2, tree.x) * (1.0 + 0.5 * distanceM / plants.rangeM);

  let place = (f32(part) + 0.5) / TREE_CARDS;
  let angle = GOLDEN_ANGLE * f32(part) + 6.3 * tree.y + 0.7 * own.x;
  let outwards = vec2f(cos(angle), sin(angle));
  let lobe = lobeCentre(seed, (3u * part) % u32(LOBES), radius);
  var card: Card;
  if part == 0u {
    // It starts below the ground, so that it meets a slope on every side.
    card = Card(TRUNK, -0.08 * UP, 0.7 * UP, select(0.016, 0.024, broad) * (1.0 - 0.6 * uv.y));
  } else if broad && part <= LIMBS {
    card = Card(TRUNK, 0.16 * UP, lobe - 0.16 * UP, 0.012 * (1.0 - 0.7 * uv.y));
  } else if broad {
    card = clump(lobe, radius, own, footM);
  } else {
    card = bough(part == 1u, place, outwards, radius, own);
  }
  let side = facingSide(footM + heightM * card.start, card.axis);
  let local = card.start + card.axis * uv.y + side * (card.halfWidth * uv.x);
  let positionM = footM + heightM * local;

  // The crown is lit as one body, which shades its own far side, its inside and its underside.
  let spread = local.xz / (radius * select(max(1.12 - local.y, 0.15), 1.0, broad));
  var fromCore = vec3f(spread.x, 0.35, spread.y);
  if broad {
    fromCore = 0.55 * vec3f(spread.x, (local.y - 0.5) / 0.3, spread.y) + 0.9 * (local - lobe) / radius;
  }
  let normal = normalize(vec3f(fromCore.x, max(fromCore.y, 0.0) + 0.45, fromCore.z));
  let open = smoothstep(0.1, 1.3, length(fromCore)) * mix(0.55, 1.0, local.y);
  let sunlit = smoothstep(-0.25, 0.85, dot(fromCore, SUN_DIRECTION));
  let ground = bytesOf(packed.z) / 255.0;
  var light = vec4f(0.5 + 0.5 * normal.xz, ground.z * mix(0.07, 1.0, sunlit), ground.w * mix(0.55, 1.3, open));

  // Each tree takes the tint by its own random amount, and broad leaves more than needles.
  let tint = pow(ecologyAt(footM).rgb * MOST_TINT + 0.001, vec3f(select(0.7, 1.2, broad) * mix(0.5, 1.3, tree.z)));
  var albedo = linearColour(look.xyz) * tint * mix(0.8, 1.2, own.w);
  if card.shows == TRUNK {
    albedo = BARK;
    light = vec4f(0.5 + 0.45 * uv.x * side.xz, ground.zw * vec2f(0.7, 1.0) * (1.0 - 0.7 * uv.y));
  }
  let air = haze(positionM);
  let lit = vec3f(shadeLeaf(albedo, light, positionM)) * air.a;
  return Varyings(view.projection * vec4f(positionM, 1.0), lit, air.rgb, uv, vec2u(card.shows, seed + part));
}

// These two give how far inside its outline a point is (x), and its brightness (y). `detail` is 0 from afar.
fn needles(uv: vec2f, seed: u32, detail: f32) -> vec2f {
  let twigs = 13.0 * (uv.y - 0.3 * abs(uv.x)) + 8.0;
  let twig = random(seed, u32(twigs) + 64u * u32(uv.x > 0.0));
  let midrib = 1.0 - abs(2.0 * fract(twigs) - 1.0);
  let sprig = random(seed + u32(twigs), u32(26.0 * (uv.x + 1.0 + 0.07 * midrib)));
  let outline = min(1.35 * uv.y + 0.04, 3.2 * (1.0 - uv.y));
  let ragged = mix(0.35, 1.0, midrib * mix(0.5, 1.0, twig.x)) * mix(0.8, 1.15, sprig.x);
  return vec2f(outline * mix(0.75, ragged, detail) - abs(uv.x), mix(1.0, (0.55 + 0.6 * midrib) * (0.8 + 0.6 * sprig.y), detail));
}

fn leaves(uv: vec2f, seed: u32, detail: f32) -> vec2f {
  let point = vec2f(uv.x, 2.0 * uv.y - 1.0);
  let grid = mat2x2f(7.2, 4.1, -4.1, 7.2) * (point + 0.05 * sin(11.0 * point.yx)) + 16.0;
  let leaf = random(seed, u32(grid.x) + 64u * u32(grid.y));
  let offset = fract(grid) - 0.35 - 0.3 * leaf.xy;
  let ragged = 0.5 + 0.6 * leaf.z - 1.6 * dot(offset, offset);
  let brightness = (0.65 + 0.8 * leaf.w) * (1.15 - dot(offset, offset));
  return vec2f(mix(0.78, min(ragged, 1.0), detail) - length(point), mix(1.0, brightness, detail));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let detail = saturate(1.4 - 5.0 * (fwidth(in.uv.x) + fwidth(in.uv.y)));
  var texel = vec2f(1.0, 0.8 + 0.4 * random(u32(6.0 * in.uv.x + 8.0), u32(14.0 * in.uv.y + 3.0 * in.uv.x + 4.0)).x);
  if in.card.x == BOUGH {
    texel = needles(in.uv, in.card.y, detail);
  } else if in.card.x == CLUMP {
    texel = leaves(in.uv, in.card.y, detail);
  }
  if texel.x < 0.0 {
    discard;
  }
  @if(COUNT_FETCHES) return PROP_TALLY;
  @if(!COUNT_FETCHES) return display(half3(in.lit * texel.y + in.air));
}
