// What grass and trees share. format.ts gives the layout of an instance.
import package::precision::{half2, half3, half4};
import package::surface::ecology::ecology::readEcology;
import package::surface::lighting::shade;
import package::surface::materials::Surface;
import package::view::view;

struct Plants {
  // These two are the geometry's.
  liftM: f32,
  lodRangeCells: f32,
  rangeM: f32,
  padding: f32,
}

@group(0) @binding(0) var<uniform> plants: Plants;

// `PROP_TALLY` in props.ts.
const PROP_TALLY = vec4f(1.0, 0.0, 0.0, 0.0);

// Where the vertices of a plant with no size go: outside the picture.
const NOWHERE = vec4f(2.0, 2.0, 2.0, 1.0);

fn bytesOf(word: u32) -> vec4f {
  return vec4f((vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u));
}

fn linearColour(bytes: vec3f) -> vec3f {
  return pow((bytes / 255.0 + 0.055) / 1.055, vec3f(2.4));
}

// Four numbers from 0 to 1, in 256 steps.
fn random(a: u32, b: u32) -> vec4f {
  var bits = (a * 0x27d4eb2du) ^ (b * 0x165667b1u);
  bits = (bits ^ (bits >> 15u)) * 0x45d9f3bu;
  bits = (bits ^ (bits >> 13u)) * 0x119de1f3u;
  return bytesOf(bits ^ (bits >> 16u)) / 256.0;
}

fn seedOf(rootM: vec3f) -> u32 {
  return u32(rootM.x * 4.0) * 92821u + u32(rootM.z * 4.0) * 689287499u;
}

// Whole metres cancel first, as they do for the ground.
fn fromEye(rootM: vec3f) -> vec3f {
  let wholeM = round(view.worldM - view.eyeM.xz);
  return vec3f(rootM.x - wholeM.x, rootM.y, rootM.z - wholeM.y) - view.eyeM;
}

// A plant has no size at its range, which is a share of its kind's, and grows as the eye comes nearer.
fn growth(distanceM: f32, range: f32) -> f32 {
  return smoothstep(0.0, 0.3, 1.0 - distanceM / max(range * plants.rangeM, 1e-6));
}

// The finest texel that the clipmap has there.
fn ecologyAt(fromEyeM: vec3f) -> vec4f {
  return vec4f(readEcology(view.worldM + fromEyeM.xz, -16.0, max(abs(fromEyeM.x), abs(fromEyeM.z))));
}

// The side of a card that runs along `axis` and is turned about it to face the eye.
fn facingSide(fromEyeM: vec3f, axis: vec3f) -> vec3f {
  return normalize(cross(fromEyeM, axis) + vec3f(1e-6, 0.0, 0.0));
}

fn shadeLeaf(albedo: vec3f, light: vec4f, fromEyeM: vec3f) -> half3 {
  return shade(Surface(half3(albedo), 1.0, half2(0.5), 0.0), half4(light), fromEyeM);
}
