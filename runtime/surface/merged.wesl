// A mesh that is merged into a tile has a material and a normal of its own, so it can face any way under any cache.
// reference/merged.ts is the CPU twin of this file.
import constants::CLIFF_FROM;
import package::measure::fetches::forgetMissedPageLevels;
import package::precision::{half, half3};
import package::surface::materials::{Surface, addSurface, sampleInBranch, scaleSurface};
import package::view::view;

// Every material's repeat divides this.
const WIDEST_REPEAT_M = 64.0;

struct Facing {
  surface: Surface,
  normal: half3,
}

// `across` and `down` are the directions of the material's rows and columns. Of the sum, `normal` is only the tilt.
fn addProjection(sum: Facing, weight: f32, id: u32, positionM: vec3f, ddxM: vec3f, ddyM: vec3f, across: vec3f, down: vec3f) -> Facing {
  if weight == 0.0 {
    return sum;
  }
  let axes = mat2x3f(across, down);
  let surface = sampleInBranch(id, positionM * axes, ddxM * axes, ddyM * axes);
  return Facing(addSurface(sum.surface, surface, half(weight)), sum.normal + half3(axes * vec2f(2.0 * surface.bump - 1.0) * weight));
}

// `merged` is the mesh's normal, and the share that its look has against the ground's.
fn overGround(ground: Facing, merged: vec4f, id: u32, fromEyeM: vec3f) -> Facing {
  let ddxM = dpdx(fromEyeM);
  let ddyM = dpdy(fromEyeM);
  if merged.w <= 0.0 {
    return ground;
  }
  if merged.w > 0.99 {
    forgetMissedPageLevels();
  }
  // Whole repeats are left out of the eye's position, which keeps the material sharp anywhere in the world.
  let eyeM = round(view.worldM - view.eyeM.xz) % WIDEST_REPEAT_M;
  let positionM = fromEyeM + view.eyeM + vec3f(eyeM.x, 0.0, eyeM.y);
  let normal = normalize(merged.xyz);
  let excess = max(abs(normal) - CLIFF_FROM, vec3f(0.0));
  let weights = excess * excess / dot(excess, excess);
  var own: Facing;
  own = addProjection(own, weights.x, id, positionM, ddxM, ddyM, vec3f(0.0, 0.0, 1.0), vec3f(0.0, -1.0, 0.0));
  own = addProjection(own, weights.y, id, positionM, ddxM, ddyM, vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0));
  own = addProjection(own, weights.z, id, positionM, ddxM, ddyM, vec3f(1.0, 0.0, 0.0), vec3f(0.0, -1.0, 0.0));
  let share = half(merged.w);
  return Facing(
    addSurface(scaleSurface(ground.surface, 1.0 - share), own.surface, share),
    normalize(mix(ground.normal, normalize(half3(normal) + own.normal), share)),
  );
}
