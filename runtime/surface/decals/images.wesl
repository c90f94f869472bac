// reference.ts is the CPU twin of this file.
import constants::PLAIN_ROUGHNESS;
import package::measure::fetches::countFetch;
import package::precision::{half2, half3, half4};
import package::surface::materials::Surface;

@group(0) @binding(0) var decalColours: texture_2d_array<f32>;
@group(0) @binding(0) var decalColoursSampler: sampler;
@group(0) @binding(0) var decalNormals: texture_2d_array<f32>;
@group(0) @binding(0) var decalNormalsSampler: sampler;

// Albedo and opacity. A decal has one scale all over, so its mip is known without gradients.
fn decalColour(uv: vec2f, image: u32, lod: f32) -> half4 {
  countFetch();
  return half4(textureSampleLevel(decalColours, decalColoursSampler, uv, image, lod));
}

// `axes` are the unit vectors along the image's u (xy) and v (zw), on the ground.
fn decalSurface(albedo: half3, uv: vec2f, image: u32, lod: f32, axes: vec4f) -> Surface {
  var surface = Surface(albedo, PLAIN_ROUGHNESS, half2(0.5), 0.0);
  @if(NORMAL_MAPS) {
    countFetch();
    let detail = half4(textureSampleLevel(decalNormals, decalNormalsSampler, uv, image, lod));
    surface.roughness = detail.r;
    surface.bump = 0.5 + (detail.a - 0.5) * half2(axes.xy) + (detail.g - 0.5) * half2(axes.zw);
  }
  return surface;
}
