// One material at one point, in as many projections and tilings as the shader's class has.
// reference/projection.ts is the CPU twin of this file.
import constants::{CLIFF_FROM, FAR_REPEATS, FAR_TILING_FROM, FAR_TILING_TO};
import package::cache::far_bake::base::overBase;
import package::precision::{half, half2, half3};
import package::surface::materials::{Surface, addSurface, sampleMaterial, scaleSurface};
import package::surface::point::GroundPoint;

// The shares of the projections along x, y and z. Ground within 30° of level has only the one from above.
fn projectionWeights(slope: vec2f) -> vec3f {
  let normal = vec3f(abs(slope.x), sqrt(saturate(1.0 - dot(slope, slope))), abs(slope.y));
  let excess = max(normal - CLIFF_FROM, vec3f(0.0));
  return excess * excess / dot(excess, excess);
}

// `axis` is 1 for the direction of projection and 0 for the others. From the side, rows run down the cliff.
fn flatten(position: vec3f, axis: vec3f) -> vec2f {
  return vec2f(select(position.x, position.z, axis.x > 0.5), select(-position.y, position.z, axis.y > 0.5));
}

fn projected(id: u32, point: GroundPoint, position: vec3f, scale: f32, axis: vec3f) -> Surface {
  var surface = sampleMaterial(id, flatten(position, axis) * scale, flatten(point.ddxM, axis) * scale, flatten(point.ddyM, axis) * scale);
  // The debug views of materials keep the colours of their legends.
  @if(OVER_BASE && !SHOW_MATERIALS && !SHOW_LAYERS) surface.albedo = overBase(id, surface.albedo);
  @if(CLIFFS) {
    // Down a cliff is outwards from it.
    let down = 0.5 + (surface.bump.y - 0.5) * sign(point.slope);
    let along = half3(axis);
    surface.bump = along.x * half2(down.x, surface.bump.x) + along.y * surface.bump + along.z * half2(surface.bump.x, down.y);
  }
  return surface;
}

fn strongest(weights: vec3f) -> vec3f {
  let top = f32(weights.y >= max(weights.x, weights.z));
  let across = f32(weights.x >= weights.z);
  return vec3f((1.0 - top) * across, top, (1.0 - top) * (1.0 - across));
}

fn inOneTiling(id: u32, point: GroundPoint, position: vec3f, scale: f32) -> Surface {
  @if(!CLIFFS) return projected(id, point, position, scale, vec3f(0.0, 1.0, 0.0));
  @if(CLIFFS) let weights = projectionWeights(vec2f(point.slope));
  @if(LAZY) return projected(id, point, position, scale, strongest(weights));
  @if(STOCHASTIC) {
    let passed = step(vec2f(weights.y, weights.y + weights.x), vec2f(point.noise));
    return projected(id, point, position, scale, vec3f(passed.x - passed.y, 1.0 - passed.x, passed.y));
  }
  @if(BIPLANAR) {
    // The weakest is taken from both others, so that the second has faded out by the time they swap.
    let first = strongest(weights);
    let second = strongest(weights - 2.0 * first);
    let kept = weights - min(weights.x, min(weights.y, weights.z));
    let share = half(dot(kept, second) / max(kept.x + kept.y + kept.z, 1e-6));
    let surface = scaleSurface(projected(id, point, position, scale, first), 1.0 - share);
    return addSurface(surface, projected(id, point, position, scale, second), share);
  }
  @if(TRIPLANAR) {
    var surface = scaleSurface(projected(id, point, position, scale, vec3f(1.0, 0.0, 0.0)), half(weights.x));
    surface = addSurface(surface, projected(id, point, position, scale, vec3f(0.0, 1.0, 0.0)), half(weights.y));
    return addSurface(surface, projected(id, point, position, scale, vec3f(0.0, 0.0, 1.0)), half(weights.z));
  }
}

// A far repeat can be wider than a tile, so it is counted from the world's corner.
fn inFarTiling(id: u32, point: GroundPoint) -> Surface {
  return inOneTiling(id, point, vec3f(point.worldM.x, point.positionM.y, point.worldM.y), 1.0 / FAR_REPEATS);
}

fn material(point: GroundPoint, id: u32) -> Surface {
  @if(!FAR_TILING) return inOneTiling(id, point, point.positionM, 1.0);
  @if(FAR_TILING && !NEAR_TILING) return inFarTiling(id, point);
  @if(FAR_TILING && NEAR_TILING) {
    let far = half(saturate((point.logFootprint - (FAR_TILING_FROM)) / (FAR_TILING_TO - (FAR_TILING_FROM))));
    return addSurface(scaleSurface(inOneTiling(id, point, point.positionM, 1.0), 1.0 - far), inFarTiling(id, point), far);
  }
}
