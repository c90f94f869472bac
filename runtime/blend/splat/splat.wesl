struct Weights {
  first: half4,
  second: half4,
}

fn fetchWeights(point: BlendPoint) -> Weights {
  let uv = sampleUv(point);
  var weights: Weights;
  weights.first = half4(textureSampleLevel(firstWeights, firstWeightsSampler, uv, 0.0));
  @if(SECOND_MAP) weights.second = half4(textureSampleLevel(secondWeights, secondWeightsSampler, uv, 0.0));
  return weights;
}

fn layerWeight(point: BlendPoint, weights: Weights, place: u32) -> half {
  // With every layer of the maps that are read, each is in its own channel, and the compiler folds the choice away.
  @if(LAYERS_8 || (LAYERS_4 && !SECOND_MAP)) let channel = place;
  @else let channel = point.region.z >> (4u * place);
  @if(SECOND_MAP) let map = select(weights.first, weights.second, (channel & 4u) != 0u);
  @if(!SECOND_MAP) let map = weights.first;
  let pair = select(map.xy, map.zw, (channel & 2u) != 0u);
  return select(pair.x, pair.y, (channel & 1u) != 0u);
}

fn layerId(point: BlendPoint, place: u32) -> u32 {
  let ids = select(point.region.x, point.region.y, place >= 4u);
  return (ids >> (8u * (place & 3u))) & 255u;
}

fn addPlace(layers: Layers, point: BlendPoint, weights: Weights, place: u32) -> Layers {
  return addLayer(layers, point.ground, layerId(point, place), f32(layerWeight(point, weights, place)));
}

@if(!LAYERS_2)
fn blendSurface(point: BlendPoint) -> Surface {
  return material(point.ground, layerId(point, 0u));
}

@if(LAYERS_2)
fn blendSurface(point: BlendPoint) -> Surface {
  let weights = fetchWeights(point);
  var layers = addPlace(Layers(), point, weights, 0u);
  layers = addPlace(layers, point, weights, 1u);
  @if(LAYERS_3) layers = addPlace(layers, point, weights, 2u);
  @if(LAYERS_4) layers = addPlace(layers, point, weights, 3u);
  @if(LAYERS_5) layers = addPlace(layers, point, weights, 4u);
  @if(LAYERS_6) layers = addPlace(layers, point, weights, 5u);
  @if(LAYERS_7) layers = addPlace(layers, point, weights, 6u);
  @if(LAYERS_8) layers = addPlace(layers, point, weights, 7u);
  return blended(layers);
}
