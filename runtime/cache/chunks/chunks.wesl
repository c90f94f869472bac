// A pixel reads the finest ring that it lies in, or a coarser one if its footprint asks for that.
import constants::{FIRST_CHUNK_LEVEL, MOST_RINGS, PAGE_TEXELS, RING_FADE};
import package::cache::pixel::{Pixel, tapWidthSquared};
import package::cache::virtual::pages::{pagePosition, readPages, virtualTexture, wantedLevel};
import package::geometry::vertex::GroundVertex;
import package::measure::fetches::countMissedPageLevel;
import package::surface::materials::Surface;

// By level: the west, north, east and south of what shows, in the level's chunks from the eye.
@group(0) @binding(0) var<uniform> chunkRings: array<vec4f, MOST_RINGS>;

fn surfacePosition(ground: GroundVertex) -> vec4f {
  return pagePosition(ground);
}

// In fades, and at most 0 outside.
fn insideRing(level: u32, fromEye: vec2f) -> f32 {
  let ring = chunkRings[level];
  let inside = min(fromEye - ring.xy, ring.zw - fromEye);
  return min(inside.x, inside.y) / RING_FADE;
}

// Gradients whose taps are `width` wide, and which reach no further along the pixel than they must. `widened` in
// virtual/reference.ts is its twin.
fn widened(ddx: vec2f, ddy: vec2f, width: f32) -> vec4f {
  let longer = select(ddy, ddx, dot(ddx, ddx) > dot(ddy, ddy));
  let size = max(length(longer), 1e-9);
  return vec4f(longer * max(width / size, 1.0), vec2f(-longer.y, longer.x) * (width / size));
}

fn surfaceAt(position: vec4f, tile: vec4u, pixel: Pixel) -> Surface {
  let own = vec4f(dpdx(position.xy), dpdy(position.xy));
  let wanted = wantedLevel(vec4f(), own.xy, own.zw);
  var level = max(wanted, FIRST_CHUNK_LEVEL);
  var fromEye = pixel.fromEyeM.xz * (virtualTexture.finestPagesPerM * exp2(-f32(level)));
  var inside = insideRing(level, fromEye);
  while inside <= 0.0 && level < virtualTexture.topLevel {
    level++;
    fromEye *= 0.5;
    inside = insideRing(level, fromEye);
  }
  if level > wanted {
    countMissedPageLevel();
  }

  let width = exp2(f32(level) + saturate(1.0 - inside)) / PAGE_TEXELS;
  let isWider = width * width > tapWidthSquared(own.xy, own.zw, virtualTexture.inverseAnisotropySquared);
  let gradients = select(own, widened(own.xy, own.zw, width), isWider);
  return readPages(position.xy, tile, pixel.slope, level, gradients.xy, gradients.zw);
}
