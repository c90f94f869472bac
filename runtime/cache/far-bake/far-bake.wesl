// A patch reads live layers over the base (OVER_BASE), a baked tile (BAKED), or both where one fades into the other.
import constants::TILE_CELLS;
import package::cache::direct::direct::{surfaceAt as liveSurfaceAt, surfacePosition as livePosition};
import package::cache::far_bake::base::readBase;
import package::cache::pixel::Pixel;
import package::cache::virtual::pool::readPoolWithinPage;
import package::geometry::vertex::GroundVertex;
import package::precision::half;
import package::surface::materials::{Surface, addSurface, scaleSurface};

// The distances at which the fade begins and ends, and the lift of the point that they are measured from.
@group(0) @binding(0) var<uniform> bakeRanges: vec4f;

fn surfacePosition(ground: GroundVertex) -> vec4f {
  return livePosition(ground);
}

fn bakedShare(fromEyeM: vec3f) -> f32 {
  return saturate((length(vec3f(fromEyeM.xz, bakeRanges.z)) - bakeRanges.x) / (bakeRanges.y - bakeRanges.x));
}

// `bake`: the layer, the tile's corner in it in the tile's own cells, and the cells across it.
@if(!OVER_BASE)
fn surfaceAt(position: vec4f, bake: vec4u, pixel: Pixel) -> Surface {
  return readPoolWithinPage((position.zw + vec2f(bake.yz)) / f32(bake.w), bake.x);
}

// The blend has all four words. Its first holds two texels below 4096, which leaves four bits above each for the layer.
@if(OVER_BASE)
fn surfaceAt(position: vec4f, words: vec4u, pixel: Pixel) -> Surface {
  let layer = ((words.x >> 12u) & 0x0fu) | ((words.x >> 24u) & 0xf0u);
  readBase(position.zw, layer);
  let live = liveSurfaceAt(position, vec4u(words.x & 0x0fff0fffu, words.yzw), pixel);
  @if(!BAKED) return live;
  @if(BAKED) {
    let share = half(bakedShare(pixel.fromEyeM));
    return addSurface(scaleSurface(live, 1.0 - share), readPoolWithinPage(position.zw / TILE_CELLS, layer), share);
  }
}
