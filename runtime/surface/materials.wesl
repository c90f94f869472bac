import constants::{BASE_REPEAT_M, MAX_MATERIALS, PLAIN_ROUGHNESS};
import package::live::debug::materialColour;
import package::measure::fetches::countFetch;
import package::precision::{half, half2, half3, half4};

// By ID: x is the repeats per metre, y and z are the height blend's scale and sharpness, and w is the
// layer plus MAX_MATERIALS for each array before its own.
@group(0) @binding(0) var<uniform> materialTable: array<vec4f, MAX_MATERIALS>;
@group(0) @binding(0) var colourMaps: texture_2d_array<f32>;
@group(0) @binding(0) var colourMapsSampler: sampler;
@group(0) @binding(0) var normalMaps: texture_2d_array<f32>;
@group(0) @binding(0) var normalMapsSampler: sampler;
// The smaller arrays of materialArray=adaptive.
@group(0) @binding(0) var colourMaps1: texture_2d_array<f32>;
@group(0) @binding(0) var colourMaps1Sampler: sampler;
@group(0) @binding(0) var normalMaps1: texture_2d_array<f32>;
@group(0) @binding(0) var normalMaps1Sampler: sampler;
@group(0) @binding(0) var colourMaps2: texture_2d_array<f32>;
@group(0) @binding(0) var colourMaps2Sampler: sampler;
@group(0) @binding(0) var normalMaps2: texture_2d_array<f32>;
@group(0) @binding(0) var normalMaps2Sampler: sampler;
@group(0) @binding(0) var colourMaps3: texture_2d_array<f32>;
@group(0) @binding(0) var colourMaps3Sampler: sampler;
@group(0) @binding(0) var normalMaps3: texture_2d_array<f32>;
@group(0) @binding(0) var normalMaps3Sampler: sampler;

// Blends are weighted sums of these.
struct Surface {
  albedo: half3,
  roughness: half,
  // The normal's x and z, from 0 to 1 as stored.
  bump: half2,
  // Of the material's own relief, from 0 to 1. Pages do not keep it.
  height: half,
}

struct MaterialTexel {
  colour: half4,
  detail: half4,
}

// A fetch with the GPU's own gradients is much cheaper than one with explicit gradients, but it is right only if
// neighbouring pixels scale their coordinates alike. That holds where they all sample the same material
// (SAME_MATERIAL), or where every material has the base repeat (BASE_REPEAT), unless pixels choose their own
// projections or layers (DIVERGENT).
@if(!SMALLER_ARRAYS)
fn fetchMaterial(layer: u32, uv: vec2f, ddx: vec2f, ddy: vec2f) -> MaterialTexel {
  var texel: MaterialTexel;
  @if((SAME_MATERIAL || BASE_REPEAT) && !DIVERGENT) {
    texel.colour = half4(textureSample(colourMaps, colourMapsSampler, uv, layer));
    @if(NORMAL_MAPS) texel.detail = half4(textureSample(normalMaps, normalMapsSampler, uv, layer));
  }
  @if(!(SAME_MATERIAL || BASE_REPEAT) || DIVERGENT) texel = fetchFullSize(layer, uv, ddx, ddy);
  return texel;
}

@if(SMALLER_ARRAYS)
fn fetchMaterial(place: u32, uv: vec2f, ddx: vec2f, ddy: vec2f) -> MaterialTexel {
  return fetchAnySize(place, uv, ddx, ddy);
}

fn fetchFullSize(layer: u32, uv: vec2f, ddx: vec2f, ddy: vec2f) -> MaterialTexel {
  var texel: MaterialTexel;
  texel.colour = half4(textureSampleGrad(colourMaps, colourMapsSampler, uv, layer, ddx, ddy));
  @if(NORMAL_MAPS) texel.detail = half4(textureSampleGrad(normalMaps, normalMapsSampler, uv, layer, ddx, ddy));
  return texel;
}

// Each array is the end of the same mip chain, so the same gradients find the same texels in it.
fn fetchAnySize(place: u32, uv: vec2f, ddx: vec2f, ddy: vec2f) -> MaterialTexel {
  let layer = place % MAX_MATERIALS;
  var texel: MaterialTexel;
  if place < MAX_MATERIALS {
    texel.colour = half4(textureSampleGrad(colourMaps, colourMapsSampler, uv, layer, ddx, ddy));
    @if(NORMAL_MAPS) texel.detail = half4(textureSampleGrad(normalMaps, normalMapsSampler, uv, layer, ddx, ddy));
  } else if place < 2 * MAX_MATERIALS {
    texel.colour = half4(textureSampleGrad(colourMaps1, colourMaps1Sampler, uv, layer, ddx, ddy));
    @if(NORMAL_MAPS) texel.detail = half4(textureSampleGrad(normalMaps1, normalMaps1Sampler, uv, layer, ddx, ddy));
  } else if place < 3 * MAX_MATERIALS {
    texel.colour = half4(textureSampleGrad(colourMaps2, colourMaps2Sampler, uv, layer, ddx, ddy));
    @if(NORMAL_MAPS) texel.detail = half4(textureSampleGrad(normalMaps2, normalMaps2Sampler, uv, layer, ddx, ddy));
  } else {
    texel.colour = half4(textureSampleGrad(colourMaps3, colourMaps3Sampler, uv, layer, ddx, ddy));
    @if(NORMAL_MAPS) texel.detail = half4(textureSampleGrad(normalMaps3, normalMaps3Sampler, uv, layer, ddx, ddy));
  }
  return texel;
}

// Every blend fetches its materials here.
fn sampleMaterial(id: u32, positionM: vec2f, ddxM: vec2f, ddyM: vec2f) -> Surface {
  @if(BASE_REPEAT) let repeats = 1.0 / BASE_REPEAT_M;
  @if(!BASE_REPEAT) let repeats = materialTable[id].x;
  @if(LAYER_TABLE) let place = u32(materialTable[id].w);
  @if(!LAYER_TABLE) let place = id;
  return surfaceOf(id, fetchMaterial(place, positionM * repeats, ddxM * repeats, ddyM * repeats));
}

// For a material that is not the blend's, of which the shader's class says nothing.
fn sampleInBranch(id: u32, positionM: vec2f, ddxM: vec2f, ddyM: vec2f) -> Surface {
  let entry = materialTable[id];
  @if(ADAPTIVE_ARRAYS) return surfaceOf(id, fetchAnySize(u32(entry.w), positionM * entry.x, ddxM * entry.x, ddyM * entry.x));
  @if(!ADAPTIVE_ARRAYS) return surfaceOf(id, fetchFullSize(u32(entry.w), positionM * entry.x, ddxM * entry.x, ddyM * entry.x));
}

fn surfaceOf(id: u32, texel: MaterialTexel) -> Surface {
  countFetch();
  var surface = Surface(texel.colour.rgb, PLAIN_ROUGHNESS, half2(0.5), texel.colour.a);
  @if(NORMAL_MAPS) {
    countFetch();
    surface.roughness = texel.detail.r;
    surface.bump = texel.detail.ag;
  }
  @if(SHOW_MATERIALS || SHOW_LAYERS) surface.albedo = half3(materialColour(id));
  return surface;
}

fn scaleSurface(surface: Surface, weight: half) -> Surface {
  return Surface(surface.albedo * weight, surface.roughness * weight, surface.bump * weight, surface.height * weight);
}

fn addSurface(sum: Surface, surface: Surface, weight: half) -> Surface {
  let part = scaleSurface(surface, weight);
  return Surface(sum.albedo + part.albedo, sum.roughness + part.roughness, sum.bump + part.bump, sum.height + part.height);
}
