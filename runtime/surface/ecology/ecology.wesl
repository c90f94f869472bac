// reference.ts is the CPU twin of this file.
import constants::{ECOLOGY_LEVEL_BIAS, ECOLOGY_REACH_TEXELS, ECOLOGY_WINDOW_TEXELS, MOST_TINT, SHORE_DEPTH, SHORE_DEPTH_PER_M, SOAKED, SOAKED_ALBEDO, SOAKED_ROUGHNESS, WATER_COLOUR, WATER_OPACITY, WATER_ROUGHNESS, WIDEST_SHORE_DEPTH};
import package::measure::fetches::countFetch;
import package::precision::{half, half2, half3, half4};
import package::surface::materials::Surface;

// A layer for each level. Its second mip repeats the next level, so that one fetch blends the two.
@group(0) @binding(0) var ecologyMap: texture_2d_array<f32>;
@group(0) @binding(0) var ecologyMapSampler: sampler;
// x is the top level.
@group(0) @binding(0) var<uniform> ecologyLevels: vec4f;

// The tint (rgb) and wetness (a), as stored. `levelAt` in layout.ts chooses the same level.
fn readEcology(worldM: vec2f, logFootprint: f32, awayM: f32) -> half4 {
  let withinReach = log2(max(awayM, 1.0) * (2.0 / ECOLOGY_REACH_TEXELS));
  let level = clamp(max(logFootprint + ECOLOGY_LEVEL_BIAS, withinReach), 0.0, ecologyLevels.x);
  let layer = floor(level);
  countFetch();
  return half4(textureSampleLevel(ecologyMap, ecologyMapSampler, worldM * (exp2(-layer) / ECOLOGY_WINDOW_TEXELS), i32(layer), level - layer));
}

fn tinted(albedo: half3, texel: half4) -> half3 {
  return min(albedo * texel.rgb * MOST_TINT, half3(1.0));
}

fn applyEcology(surface: Surface, texel: half4, logFootprint: f32) -> Surface {
  let damp = saturate(texel.a / SOAKED);
  let shore = half(min(SHORE_DEPTH + SHORE_DEPTH_PER_M * exp2(logFootprint), WIDEST_SHORE_DEPTH));
  // The water's level starts at the material's lowest point, and ends a shore above its highest.
  let depth = (texel.a - SOAKED) / (1.0 - SOAKED) * (1.0 + shore) - surface.height;
  let water = saturate(depth / shore);

  let bed = tinted(surface.albedo, texel) * mix(1.0, SOAKED_ALBEDO, damp);
  let roughness = mix(surface.roughness, min(surface.roughness, SOAKED_ROUGHNESS), damp * damp);
  return Surface(
    mix(bed, WATER_COLOUR, WATER_OPACITY * water * saturate(0.4 + depth)),
    mix(roughness, WATER_ROUGHNESS, water),
    mix(surface.bump, half2(0.5), water),
    surface.height,
  );
}
