// The base pass: a geometry's vertices, a shading's surface, and the light that is the same for all of them.
import package::cache::pixel::Pixel;
import package::live::debug::debugPicture;
import package::measure::fetches::{countLightFetch, tallies};
import package::precision::{half, half4};
import package::slot::blend::{paintVertex, readPaint};
import package::slot::geometry::groundVertex;
import package::slot::shading::{surfaceAt, surfacePosition};
import package::surface::lighting::{bumpedNormal, displayThrough, haze, shadeFacing};
import package::surface::merged::{Facing, overGround};
import package::view::view;
import package::world::atlas::atlasUv;

@group(0) @binding(0) var groundLight: texture_2d<f32>;
@group(0) @binding(0) var groundLightSampler: sampler;

struct Varyings {
  @builtin(position) clip: vec4f,
  // xyz: from the eye, in metres. w: the share of the coarser tile's light.
  @location(0) fromEye: vec4f,
  // The light itself if it is read for each vertex, and otherwise the `uvs` of `bakedLight`.
  @location(1) light: vec4f,
  @location(2) haze: vec4f,
  @location(3) surfacePosition: vec4f,
  @location(4) @interpolate(flat, either) shading: vec4u,
  @if(PAINTED_VERTICES) @location(5) firstPaint: vec3f,
  @if(PAINTED_VERTICES) @location(6) secondPaint: vec3f,
  @if(MERGED) @location(7) merged: vec4f,
  @if(MERGED) @location(8) @interpolate(flat, either) mergedMaterial: u32,
}

// `uvs`: in the tile (xy) and in the next coarser one (zw).
fn bakedLight(uvs: vec4f, coarser: f32) -> half4 {
  @if(!VERTEX_LIGHT) countLightFetch();
  var light = half4(textureSampleLevel(groundLight, groundLightSampler, uvs.xy, 0.0));
  if coarser > 0.0 {
    @if(!VERTEX_LIGHT) countLightFetch();
    light = mix(light, half4(textureSampleLevel(groundLight, groundLightSampler, uvs.zw, 0.0)), half(coarser));
  }
  return light;
}

@vertex
fn vertex(
  @builtin(vertex_index) index: u32,
  @location(0) place: vec4f,
  @location(1) tiles: vec4u,
  @location(2) shading: vec4u,
  @if(VERTEX_DATA) @location(3) data: vec4u,
) -> Varyings {
  @if(!VERTEX_DATA || PAINTED_VERTICES) let ground = groundVertex(index, place, tiles);
  @if(VERTEX_DATA && !PAINTED_VERTICES) let ground = groundVertex(index, place, tiles, data);
  let lightSize = textureDimensions(groundLight);
  @if(!DEBUG_VIEW) let air = haze(ground.fromEyeM);
  // A debug view has no haze, which leaves room for the level of detail.
  @if(DEBUG_VIEW) let air = vec4f(ground.lod);
  var out: Varyings;
  out.clip = view.projection * vec4f(ground.fromEyeM, 1.0);
  out.fromEye = vec4f(ground.fromEyeM, ground.coarserLight);
  out.light = vec4f(atlasUv(ground.lightTexels.xy, lightSize), atlasUv(ground.lightTexels.zw, lightSize));
  @if(VERTEX_LIGHT) out.light = vec4f(bakedLight(out.light, ground.coarserLight));
  out.haze = air;
  out.surfacePosition = surfacePosition(ground);
  out.shading = shading;
  @if(PAINTED_VERTICES) {
    let paint = paintVertex(data.x);
    out.firstPaint = paint[0];
    out.secondPaint = paint[1];
  }
  @if(MERGED) out.merged = ground.merged;
  @if(MERGED) out.mergedMaterial = ground.mergedMaterial;
  return out;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  @if(PAINTED_VERTICES) readPaint(in.firstPaint, in.secondPaint);
  @if(VERTEX_LIGHT) let light = half4(in.light);
  @if(!VERTEX_LIGHT) let light = bakedLight(in.light, in.fromEye.w);
  let surface = surfaceAt(in.surfacePosition, in.shading, Pixel(in.clip.xy, in.fromEye.xyz, 2.0 * light.xy - 1.0));
  var facing = Facing(surface, bumpedNormal(surface, light));
  @if(MERGED) facing = overGround(facing, in.merged, in.mergedMaterial, in.fromEye.xyz);
  @if(DEBUG_VIEW) let colour = debugPicture(vec3f(facing.surface.albedo), vec4f(light), in.haze.x);
  @if(!DEBUG_VIEW) let colour = displayThrough(in.haze, shadeFacing(facing.surface, facing.normal, light, in.fromEye.xyz));
  @if(COUNT_FETCHES) return tallies();
  @if(!COUNT_FETCHES) return colour;
}
