// Plain pages are albedo and roughness, then the normal's x and z. Compressed ones are albedo alone, then x in alpha,
// z in green, and half the roughness as red less blue, since ETC2 adds the same to all three.
import constants::PLAIN_ROUGHNESS;
import package::measure::fetches::countFetch;
import package::precision::half4;
import package::surface::materials::Surface;

@group(0) @binding(0) var pageColours: texture_2d_array<f32>;
@group(0) @binding(0) var pageColoursSampler: sampler;
@group(0) @binding(0) var pageBumps: texture_2d_array<f32>;
@group(0) @binding(0) var pageBumpsSampler: sampler;

fn unpackPage(colour: half4, bump: half4) -> Surface {
  @if(!COMPRESSED_PAGES) return Surface(colour.rgb, colour.a, bump.xy, 0.0);
  @if(COMPRESSED_PAGES && NORMAL_MAPS) return Surface(colour.rgb, saturate(2.0 * (bump.r - bump.b) + 0.5), bump.ag, 0.0);
  @if(COMPRESSED_PAGES && !NORMAL_MAPS) return Surface(colour.rgb, PLAIN_ROUGHNESS, bump.xy, 0.0);
}

fn readPool(uv: vec2f, layer: u32, ddx: vec2f, ddy: vec2f) -> Surface {
  countFetch();
  var bump = half4(0.5);
  @if(NORMAL_MAPS) {
    countFetch();
    bump = half4(textureSampleGrad(pageBumps, pageBumpsSampler, uv, layer, ddx, ddy));
  }
  return unpackPage(half4(textureSampleGrad(pageColours, pageColoursSampler, uv, layer, ddx, ddy)), bump);
}

// With the GPU's own gradients, which are right only where all of a 2 × 2 of pixels read one page.
fn readPoolWithinPage(uv: vec2f, layer: u32) -> Surface {
  countFetch();
  var bump = half4(0.5);
  @if(NORMAL_MAPS) {
    countFetch();
    bump = half4(textureSample(pageBumps, pageBumpsSampler, uv, layer));
  }
  return unpackPage(half4(textureSample(pageColours, pageColoursSampler, uv, layer)), bump);
}
