// The base gives the ground its colour, and a live layer only its detail: its texels over their own mean.
import constants::{MAX_MATERIALS, TILE_APRON, TILE_SAMPLES};
import package::measure::fetches::countFetch;
import package::precision::half3;

@group(0) @binding(0) var baseColours: texture_2d_array<f32>;
@group(0) @binding(0) var baseColoursSampler: sampler;
// By ID.
@group(0) @binding(0) var<uniform> inverseMeanAlbedos: array<vec4f, MAX_MATERIALS>;

var<private> baseAlbedo: half3;

// Before any `overBase`.
fn readBase(cells: vec2f, layer: u32) {
  countFetch();
  baseAlbedo = half3(textureSampleLevel(baseColours, baseColoursSampler, (cells + TILE_APRON + 0.5) / TILE_SAMPLES, layer, 0.0).rgb);
}

fn overBase(id: u32, albedo: half3) -> half3 {
  return min(albedo * half3(inverseMeanAlbedos[id].rgb) * baseAlbedo, half3(1.0));
}
