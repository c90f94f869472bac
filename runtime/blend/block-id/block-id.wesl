// layout.ts describes the maps.
import constants::{BLOCK_CELLS, BLOCK_POINTS, BLOCKS_PER_SIDE};
import package::world::atlas::firstTexelIn;


// With all four, each layer is in its own channel, and the compiler folds the choice away.
fn channelOf(point: BlendPoint, place: u32) -> u32 {
  @if(LAYERS_4) return place;
  @if(!LAYERS_4) return (point.region.z >> (4u * place)) & 3u;
}

// The first channel's ID is in the low byte.
fn idOf(palette: u32, channel: u32) -> u32 {
  return (palette >> (8u * channel)) & 255u;
}

fn addPlace(layers: Layers, point: BlendPoint, palette: u32, weights: half4, place: u32) -> Layers {
  let channel = channelOf(point, place);
  let pair = select(weights.xy, weights.zw, (channel & 2u) != 0u);
  return addLayer(layers, point.ground, idOf(palette, channel), f32(select(pair.x, pair.y, (channel & 1u) != 0u)));
}

fn blendSurface(point: BlendPoint) -> Surface {
  let blocks = point.cells / BLOCK_CELLS;
  let own = clamp(floor(blocks), vec2f(0.0), vec2f(BLOCKS_PER_SIDE - 1));
  let block = firstTexelIn(point.cornerTexel, BLOCKS_PER_SIDE) + vec2i(own);
  let palette = textureLoad(blockPalettes, block, 0).x;
  @if(!LAYERS_2) return material(point.ground, idOf(palette, channelOf(point, 0u)));
  @if(LAYERS_2) {
    let texel = vec2f(block * BLOCK_POINTS) + saturate(blocks - own) * (BLOCK_POINTS - 1);
    let weights = half4(textureSampleLevel(blockWeights, blockWeightsSampler, mapUv(texel, BLOCKS_PER_SIDE * BLOCK_POINTS), 0.0));
    var layers = addPlace(Layers(), point, palette, weights, 0u);
    layers = addPlace(layers, point, palette, weights, 1u);
    @if(LAYERS_3) layers = addPlace(layers, point, palette, weights, 2u);
    @if(LAYERS_4) layers = addPlace(layers, point, palette, weights, 3u);
    return blended(layers);
  }
}
