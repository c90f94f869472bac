// One decal, drawn into both mips of a page. surface/decals/reference.ts is the CPU twin of this file.
import constants::{COLUMN_TEXELS, DITHER_STEP, OUTLINE_VERTICES, PAGE_BORDER, SLOT_TEXELS};
import package::cache::virtual::texel::{Texel, translucentTexel};
import package::measure::fetches::surfaceFetches;
import package::precision::half;
import package::surface::decals::images::{decalColour, decalSurface};
import package::surface::point::dither;

struct Varyings {
  @builtin(position) clip: vec4f,
  // In the image (xy), and in the mip's texels from the page's corner (zw).
  @location(0) position: vec4f,
  @location(1) @interpolate(flat, either) axes: vec4f,
  // The image and its mip.
  @location(2) @interpolate(flat, either) image: vec2f,
}

// A vertex of the outline after Sutherland and Hodgman's clipping to the slot, since the next page lies just beyond.
// A discard would do the same, but would cost an opaque decal its early depth test.
fn clippedVertex(first: vec4f, second: vec4f, wanted: u32) -> vec2f {
  var outline: array<vec2f, OUTLINE_VERTICES>;
  outline[0] = first.xy;
  outline[1] = first.zw;
  outline[2] = second.xy;
  outline[3] = second.zw;
  var count = 4u;
  for (var side = 0u; side < 4u; side++) {
    let inward = vec2f(f32(1u - (side & 1u)), f32(side & 1u)) * select(1.0, -1.0, side > 1u);
    let offset = select(0.0, f32(SLOT_TEXELS), side > 1u);
    var before = outline;
    let corners = count;
    count = 0u;
    for (var corner = 0u; corner < corners; corner++) {
      let start = before[corner];
      let end = before[(corner + 1u) % corners];
      let inside = vec2f(dot(start, inward), dot(end, inward)) + offset;
      if inside.x >= 0.0 && count < OUTLINE_VERTICES {
        outline[count] = start;
        count++;
      }
      if inside.x * inside.y < 0.0 && count < OUTLINE_VERTICES {
        // The same from either end, so that decals which share an edge leave no gap.
        outline[count] = (start * inside.y - end * inside.x) / (inside.y - inside.x);
        count++;
      }
    }
  }
  return clamp(outline[min(wanted, max(count, 1u) - 1u)], vec2f(0.0), vec2f(SLOT_TEXELS));
}

// Positions are in texels of the slot's first mip. `first` and `second` hold the corners, `uRow` ends with the image
// and `vRow` with its mip. `place`: the page's column, the target's columns, the depth, and the mips that show it.
@vertex
fn vertex(
  @builtin(vertex_index) index: u32,
  @location(0) first: vec4f,
  @location(1) second: vec4f,
  @location(2) uRow: vec4f,
  @location(3) vRow: vec4f,
  @location(4) place: vec4f,
) -> Varyings {
  let mip = f32(index / OUTLINE_VERTICES);
  let texels = clippedVertex(first, second, select(0u, index % OUTLINE_VERTICES, mip < place.w));
  let scale = 1.0 - 0.5 * mip;
  let x = (place.x * COLUMN_TEXELS + mip * SLOT_TEXELS + texels.x * scale) / (place.y * COLUMN_TEXELS);
  return Varyings(
    vec4f(2.0 * x - 1.0, 1.0 - 2.0 * texels.y * scale / SLOT_TEXELS, place.z, 1.0),
    vec4f(dot(uRow.xy, texels) + uRow.z, dot(vRow.xy, texels) + vRow.z, (texels - PAGE_BORDER) * scale),
    vec4f(normalize(uRow.xy), normalize(vRow.xy)),
    vec2f(uRow.w, vRow.w + mip),
  );
}

fn isMaskedOut(in: Varyings, opacity: half) -> bool {
  @if(DITHERED) return f32(opacity) <= fract(dither(vec2u(vec2i(floor(in.position.zw)))) + in.image.x * DITHER_STEP);
  @if(!DITHERED) return false;
}

@if(!COUNT_FETCHES)
@fragment
fn fragment(in: Varyings) -> Texel {
  let colour = decalColour(in.position.xy, u32(in.image.x), in.image.y);
  @if(DITHERED) if isMaskedOut(in, colour.a) {
    discard;
  }
  return translucentTexel(decalSurface(colour.rgb, in.position.xy, u32(in.image.x), in.image.y, in.axes), colour.a);
}

// Added up: all fetches in red, and the decals' alone in green. A discard would lose its texel's fetch from the count,
// so such a texel goes to the farthest depth, where it hides nothing.
struct Tally {
  @location(0) fetches: vec4f,
  @if(WRITES_DEPTH) @builtin(frag_depth) depth: f32,
}

@if(COUNT_FETCHES)
@fragment
fn fragment(in: Varyings) -> Tally {
  let colour = decalColour(in.position.xy, u32(in.image.x), in.image.y);
  let maskedOut = isMaskedOut(in, colour.a);
  if !maskedOut {
    _ = decalSurface(colour.rgb, in.position.xy, u32(in.image.x), in.image.y, in.axes);
  }
  var tally: Tally;
  tally.fetches = vec4f(vec2f(f32(surfaceFetches) / 255.0), 0.0, 0.0);
  @if(WRITES_DEPTH) tally.depth = select(in.clip.z, 1.0, maskedOut);
  return tally;
}
