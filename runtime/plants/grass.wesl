// An instance is a square metre of blades, in tufts. Everything is worked out at the vertices.
import constants::{BLADE_VERTICES, GRASS_RISE_STEP_M, SOAKED, TALLEST_GRASS_M};
import package::plants::plant::{NOWHERE, PROP_TALLY, bytesOf, ecologyAt, facingSide, fromEye, growth, linearColour, random, seedOf, shadeLeaf};
import package::precision::{half3, half4};
import package::surface::ecology::ecology::tinted;
import package::surface::lighting::{displayThrough, haze};
import package::view::view;

const BLADES_PER_TUFT = 4u;
const BLADE_HALF_WIDTH_M = 0.004;
// Far blades are few, and wider to make up for it.
const WIDENING_PER_M = 0.0006;
const STRAW = vec3f(0.3, 0.25, 0.09);

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) colour: vec4f,
}

// On the ground's own two triangles. `rises` are of the north-east, south-west and south-east corners.
fn riseAt(within: vec2f, rises: vec3f) -> f32 {
  let middle = select(rises.y, rises.x, within.x > within.y);
  return middle * abs(within.x - within.y) + rises.z * min(within.x, within.y);
}

fn petalColour(choice: f32) -> vec3f {
  return select(select(vec3f(0.3, 0.14, 0.55), vec3f(0.8, 0.58, 0.03), choice < 0.8), vec3f(0.75), choice < 0.4);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) root: vec4f, @location(1) packed: vec4u) -> Varyings {
  let cornerM = fromEye(root.xyz);
  if growth(length(cornerM), root.w) == 0.0 {
    return Varyings(NOWHERE, vec4f());
  }
  let blade = index / BLADE_VERTICES;
  let corner = index % BLADE_VERTICES;
  // Copies of one square metre differ only in their range.
  let seed = seedOf(root.xyz) + u32(root.w * 1024.0) * 7919u;
  let tuft = random(seed, 1000u + blade / BLADES_PER_TUFT);
  let own = random(seed, blade);
  let more = random(seed, 2000u + blade);

  let within = saturate(tuft.xy + 0.09 * (own.xy - 0.5));
  let shape = bytesOf(packed.x);
  let covers = bytesOf(packed.y) / 255.0;
  let look = bytesOf(packed.w);
  let footM = cornerM + vec3f(within.x, riseAt(within, (shape.xyz - 128.0) * GRASS_RISE_STEP_M), within.y);
  let ecology = ecologyAt(footM);

  let cover = mix(mix(covers.x, covers.y, within.x), mix(covers.z, covers.w, within.x), within.y);
  let dry = saturate((SOAKED + 0.2 - ecology.a) * 8.0);
  let size = growth(length(cornerM), root.w * mix(0.7, 1.0, own.z)) * saturate((cover - 0.3 - 0.6 * tuft.z) * 6.0) * dry;
  let heightM = size * look.w * (TALLEST_GRASS_M / 255.0) * mix(0.45, 1.0, tuft.w * tuft.w) * mix(0.6, 1.0, own.w);
  let halfWidthM = sqrt(size) * (BLADE_HALF_WIDTH_M + WIDENING_PER_M * length(footM));
  let lean = 1.5 * (own.xy - 0.5) + vec2f(0.18, -0.1);

  // Two vertices at the root, two above the middle and one at the tip.
  let along = min(f32(corner >> 1u) * 0.58, 1.0);
  let across = select(f32(corner & 1u) * 2.0 - 1.0, 0.0, corner == 4u);
  let tipM = heightM * vec3f(lean.x, 1.0 - 0.3 * dot(lean, lean), lean.y);
  let side = facingSide(footM, vec3f(lean.x, 1.0, lean.y));
  var positionM = footM + tipM * vec3f(along * along, along, along * along) + side * (across * halfWidthM * (1.0 - 0.3 * along));
  var albedo = mix(linearColour(look.xyz), STRAW, 0.7 * more.x * more.x * more.x * along) * mix(0.8, 1.25, more.y);
  albedo = vec3f(tinted(half3(albedo), half4(ecology))) * mix(0.36, 1.4, along);

  if more.z * 255.0 < 0.2 * shape.w + 0.7 {
    let up = normalize(cross(side, footM));
    let radiusM = 2.2 * sqrt(size) * (BLADE_HALF_WIDTH_M + 0.3 * WIDENING_PER_M * length(footM));
    positionM = footM + tipM + radiusM * (side * (across * (0.6 + 0.7 * along)) + up * (1.8 * along - 0.9));
    albedo = petalColour(tuft.w);
  }

  let light = bytesOf(packed.z) / 255.0;
  let air = haze(positionM);
  let lit = shadeLeaf(albedo, light + vec4f(0.22 * along * lean, 0.0, 0.0), positionM);
  return Varyings(view.projection * vec4f(positionM, 1.0), displayThrough(air, lit));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  @if(COUNT_FETCHES) return PROP_TALLY;
  @if(!COUNT_FETCHES) return in.colour;
}
