// The ground's surface, drawn flat into one part of a page. page-reference.ts is the CPU twin of this file.
import constants::PAGE_GRID_STRIDE;
import package::blend::point::blendPoint;
import package::cache::virtual::texel::{Texel, pageTexel};
import package::precision::half2;
import package::surface::ground::groundSurface;
import package::surface::point::{GroundPoint, dither};
import package::world::atlas::unpackTexel;

@if(CLIFFS) @group(0) @binding(0) var heights: texture_2d<f32>;
@if(CLIFFS) @group(0) @binding(0) var groundLight: texture_2d<f32>;

struct Varyings {
  @builtin(position) clip: vec4f,
  // From the tile's corner, in metres (xy) and in cells (zw).
  @location(0) position: vec4f,
  @location(1) @interpolate(flat, either) control: vec4u,
  @location(2) @interpolate(flat, either) place: vec4f,
  // The height, and the x and z of the normal.
  @if(CLIFFS) @location(3) relief: vec3f,
}

@if(CLIFFS)
fn reliefAt(texel: vec2i) -> vec3f {
  return vec3f(textureLoad(heights, texel, 0).x, 2.0 * textureLoad(groundLight, texel, 0).xy - 1.0);
}

// Within the ground's own triangle.
@if(CLIFFS)
fn reliefBetween(corner: vec2i, cells: vec2f) -> vec3f {
  let first = corner + vec2i(floor(cells));
  let within = fract(cells);
  let east = i32(within.x > within.y);
  let middle = reliefAt(first + vec2i(east, 1 - east));
  let start = reliefAt(first);
  return start + (middle - start) * max(within.x, within.y) + (reliefAt(first + vec2i(1, 1)) - middle) * min(within.x, within.y);
}

// `square`: the page's corner and size in clip space. `page`: the same in cells, and the size of a cell. `part`: its
// west, north, east and south in cells. `place`: the tile's corner in the world, and log2 of the metres in a texel.
// `ground`: the tile's corner texel in the heights. The depth is the farthest, behind any decal.
@vertex
fn vertex(
  @builtin(vertex_index) index: u32,
  @location(0) square: vec4f,
  @location(1) page: vec4f,
  @location(2) part: vec4f,
  @location(3) place: vec4f,
  @location(4) control: vec4u,
  @location(5) ground: vec4u,
) -> Varyings {
  let grid = vec2f(vec2u(index % PAGE_GRID_STRIDE, index / PAGE_GRID_STRIDE));
  let cells = clamp(floor(part.xy) + grid, part.xy, part.zw);
  var out: Varyings;
  out.clip = vec4f(square.xy + (cells - page.xy) / page.z * square.zw, 1.0, 1.0);
  out.position = vec4f(cells * page.w, cells);
  out.control = control;
  out.place = place;
  @if(CLIFFS) out.relief = reliefBetween(unpackTexel(ground.x), cells);
  return out;
}

@fragment
fn fragment(in: Varyings) -> Texel {
  var ground: GroundPoint;
  ground.positionM = vec3f(in.position.x, 0.0, in.position.y);
  @if(CLIFFS) {
    ground.positionM.y = in.relief.x;
    ground.slope = half2(in.relief.yz);
  }
  ground.ddxM = dpdx(ground.positionM);
  ground.ddyM = dpdy(ground.positionM);
  ground.worldM = in.place.xy + in.position.xy;
  ground.logFootprint = in.place.z;
  ground.noise = dither(vec2u(vec2i(floor(in.position.xy * exp2(-in.place.z)))));
  return pageTexel(groundSurface(blendPoint(ground, in.position.zw, in.control)));
}
