// Packs a page that was blended in three targets into the two that the pool takes.
import constants::{COLUMN_TEXELS, SLOT_TEXELS};
import package::cache::virtual::texel::{Texel, pageTexel};
import package::precision::{half, half2, half3};
import package::surface::materials::Surface;

@group(0) @binding(0) var blendedColours: texture_2d<f32>;
@group(0) @binding(0) var blendedRoughness: texture_2d<f32>;
@if(NORMAL_MAPS) @group(0) @binding(0) var blendedBumps: texture_2d<f32>;

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) source: vec2f,
}

// Four vertices for each mip. `place`: the page's column, the target's columns, and its column in the blended targets.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) place: vec4f) -> Varyings {
  let mip = f32(index >> 2u);
  let texels = (vec2f(f32(index & 1u), f32((index >> 1u) & 1u)) * (1.0 - 0.5 * mip) + vec2f(mip, 0.0)) * SLOT_TEXELS;
  let x = (place.x + texels.x / COLUMN_TEXELS) / place.y;
  return Varyings(vec4f(2.0 * x - 1.0, 1.0 - 2.0 * texels.y / SLOT_TEXELS, 1.0, 1.0), texels + vec2f(place.z * COLUMN_TEXELS, 0.0));
}

@fragment
fn fragment(in: Varyings) -> Texel {
  let texel = vec2i(in.source);
  var surface = Surface(half3(textureLoad(blendedColours, texel, 0).rgb), half(textureLoad(blendedRoughness, texel, 0).r), half2(0.5), 0.0);
  @if(NORMAL_MAPS) surface.bump = half2(textureLoad(blendedBumps, texel, 0).xy);
  return pageTexel(surface);
}
