// Decals with no shortcut, for the quality reference.
import constants::{BIN_M, BINS_PER_SIDE, COAT_TABLE_TEXELS, COAT_WINDOW_TILES, COARSEST_LOG, DECAL_SIZE_PX};
import package::precision::half;
import package::surface::decals::images::{decalColour, decalSurface};
import package::surface::materials::{Surface, addSurface, scaleSurface};
import package::surface::point::GroundPoint;

// One long row, folded. It begins with a wrapping window of tiles, each its first bin and its own x and z. A bin is
// the start and end of its decals, and a decal is four texels as in format.ts.
@group(0) @binding(0) var decalTable: texture_2d<f32>;

const TAPS = 4;

fn tableAt(index: u32) -> vec4f {
  return textureLoad(decalTable, vec2u(index % COAT_TABLE_TEXELS, index / COAT_TABLE_TEXELS), 0);
}

fn isInsideEdge(start: vec2f, end: vec2f, point: vec2f) -> bool {
  return dot(point - start, vec2f(end.y - start.y, start.x - end.x)) >= 0.0;
}

fn layDecal(under: Surface, index: u32, point: vec2f, logFootprint: f32) -> Surface {
  let first = tableAt(index);
  if !isInsideEdge(first.xy, first.zw, point) {
    return under;
  }
  let second = tableAt(index + 1u);
  if !(isInsideEdge(first.zw, second.xy, point) && isInsideEdge(second.xy, second.zw, point) && isInsideEdge(second.zw, first.xy, point)) {
    return under;
  }
  let uRow = tableAt(index + 2u);
  let vRow = tableAt(index + 3u);
  let uv = vec2f(dot(uRow.xy, point) + uRow.z, dot(vRow.xy, point) + vRow.z);
  let lod = logFootprint + log2(DECAL_SIZE_PX * length(uRow.xy));
  let colour = decalColour(uv, u32(uRow.w), lod);
  let opacity = colour.a * half(saturate(vRow.w + 1.0 - logFootprint));
  let over = decalSurface(colour.rgb, uv, u32(uRow.w), lod, vec4f(normalize(uRow.xy), normalize(vRow.xy)));
  return addSurface(scaleSurface(under, 1.0 - opacity), over, opacity);
}

fn layDecals(ground: Surface, worldM: vec2f, logFootprint: f32) -> Surface {
  let bins = vec2u(max(worldM, vec2f(0.0)) / BIN_M);
  let address = bins / BINS_PER_SIDE;
  let tile = tableAt((address.y % COAT_WINDOW_TILES) * COAT_WINDOW_TILES + address.x % COAT_WINDOW_TILES);
  if tile.x == 0.0 || any(tile.yz != vec2f(address)) {
    return ground;
  }
  let bin = tableAt(u32(tile.x) + (bins.y % BINS_PER_SIDE) * BINS_PER_SIDE + bins.x % BINS_PER_SIDE);
  var surface = ground;
  for (var index = u32(bin.x); index < u32(bin.y); index += 4u) {
    surface = layDecal(surface, index, worldM - tile.yz * (BIN_M * BINS_PER_SIDE), logFootprint);
  }
  return surface;
}

// The taps lie along as much of the pixel's footprint as one of them does not cover.
fn decalCoat(ground: Surface, point: GroundPoint) -> Surface {
  if point.logFootprint >= COARSEST_LOG + 1.0 {
    return ground;
  }
  let longer = select(point.ddyM.xz, point.ddxM.xz, length(point.ddxM.xz) > length(point.ddyM.xz));
  let spanM = longer * saturate(1.0 - exp2(point.logFootprint) / length(longer));
  var sum: Surface;
  for (var tap = 0; tap < TAPS; tap++) {
    let worldM = point.worldM + spanM * (f32(tap) / (TAPS - 1) - 0.5);
    sum = addSurface(sum, layDecals(ground, worldM, point.logFootprint), 1.0 / TAPS);
  }
  return sum;
}
