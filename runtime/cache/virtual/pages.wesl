// Finds a page in the pool and reads it. reference.ts is the CPU twin of this file.
import constants::{LEAST_UPRIGHT, PAGE_BORDER, PAGE_TEXELS, SLOT_BITS, SLOT_TEXELS, TABLE_PAGES, TABLE_REACH_PAGES};
import package::cache::pixel::tapWidthSquared;
import package::cache::virtual::pool::{readPool, readPoolWithinPage};
import package::geometry::vertex::GroundVertex;
import package::live::debug::notePage;
import package::measure::fetches::{countFetch, countMissedPageLevel};
import package::precision::half2;
import package::surface::materials::Surface;

struct VirtualTexture {
  finestPagesPerM: f32,
  inverseAnisotropySquared: f32,
  topLevel: u32,
  firstStreamedLevel: u32,
}

@group(0) @binding(0) var<uniform> virtualTexture: VirtualTexture;
// The entries are described in page-table.ts.
@group(0) @binding(0) var pageTable: texture_2d<u32>;

// In pages of level 0: the position from the tile's corner (xy), and the width of the finest texel whose window of the
// table is sure to reach it (z).
fn pagePosition(ground: GroundVertex) -> vec4f {
  let awayM = max(abs(ground.fromEyeM.x), abs(ground.fromEyeM.z));
  return vec4f(ground.cells * ground.cellM, awayM * (2.0 / (TABLE_REACH_PAGES * PAGE_TEXELS)), 0.0) * virtualTexture.finestPagesPerM;
}

// The level whose texels are no wider than the pixel's filter: unbiased, and rounded towards the finer one. Half the
// exponent of the squared width is that of the width.
fn wantedLevel(position: vec4f, ddx: vec2f, ddy: vec2f) -> u32 {
  let widthSquared = max(tapWidthSquared(ddx, ddy, virtualTexture.inverseAnisotropySquared), position.z * position.z);
  return min((bitcast<u32>(max(widthSquared * (2.0 * PAGE_TEXELS * PAGE_TEXELS), 2.0)) >> 24u) - 64u, virtualTexture.topLevel);
}

// Whether a pixel's 2 × 2 quad reads more than one page. A row with two adds more than any entry, so the other row sees it.
fn straddlesPages(entry: u32) -> bool {
  let inRow = abs(dpdx(f32(entry)));
  return inRow + abs(dpdy(f32(entry) + 65536.0 * inRow)) > 0.0;
}

// A streamed page holds the whole normal. This is the bump that tilts the ground's own, coarser one onto it.
fn bumpTowards(normal: half2, slope: half2) -> half2 {
  let uprights = sqrt(max(1.0 - half2(dot(normal, normal), dot(slope, slope)), half2(LEAST_UPRIGHT * LEAST_UPRIGHT)));
  let alike = max(dot(normal, slope) + uprights.x * uprights.y, LEAST_UPRIGHT);
  return 0.5 + (normal / alike - slope) * (0.5 / uprights.y);
}

// `tile` is the tile's corner (xy) and the last page of the world (zw), in pages of level 0. Where the page of `wanted`
// is missing, its entry names the best one that is there.
fn readPages(position: vec2f, tile: vec4u, slope: half2, wanted: u32, ddx: vec2f, ddy: vec2f) -> Surface {
  let finestPage = min(tile.xy + vec2u(position), tile.zw);
  let place = (finestPage >> vec2u(wanted)) % TABLE_PAGES;
  countFetch();
  let entry = textureLoad(pageTable, vec2u(place.x, place.y + wanted * TABLE_PAGES), 0).x;
  let slot = entry % (1u << SLOT_BITS);
  let level = entry >> SLOT_BITS;
  if level > wanted {
    countMissedPageLevel();
  }

  // The large whole numbers cancel as integers, so that float32 only ever holds a position near the page.
  let pageCorner = (finestPage >> vec2u(level)) << vec2u(level);
  let toUv = (f32(PAGE_TEXELS) / (2 * SLOT_TEXELS)) * bitcast<f32>((127u - level) << 23u);
  let slotUv = 0.5 * vec2f(f32(slot & 1u), f32((slot >> 1u) & 1u)) + f32(PAGE_BORDER) / (2 * SLOT_TEXELS);
  let uv = slotUv + (vec2f(vec2i(tile.xy) - vec2i(pageCorner)) + position) * toUv;
  @if(SHOW_PAGE_LEVEL) notePage(level, (uv - slotUv) * (2.0 * SLOT_TEXELS / PAGE_TEXELS));
  @if(!IMPLICIT_GRADIENTS) var surface = readPool(uv, slot >> 2u, ddx * toUv, ddy * toUv);
  @if(IMPLICIT_GRADIENTS) var surface = readPoolWithinPage(uv, slot >> 2u);
  @if(IMPLICIT_GRADIENTS) if straddlesPages(entry) {
    surface = readPool(uv, slot >> 2u, ddx * toUv, ddy * toUv);
  }
  @if(STREAMED_PAGES && NORMAL_MAPS) if level >= virtualTexture.firstStreamedLevel {
    surface.bump = bumpTowards(2.0 * surface.bump - 1.0, slope);
  }
  return surface;
}
