fn idAt(texel: vec2i) -> u32 {
  return textureLoad(squareIds, texel, 0).x;
}

@if(!LAYERS_2)
fn blendSurface(point: BlendPoint) -> Surface {
  return material(point.ground, idAt(point.cornerTexel + vec2i(round(point.cells))));
}

@if(LAYERS_2)
fn blendSurface(point: BlendPoint) -> Surface {
  let cell = floor(point.cells);
  let texel = point.cornerTexel + vec2i(cell);
  let ids = vec4u(idAt(texel), idAt(texel + vec2i(1, 0)), idAt(texel + vec2i(0, 1)), idAt(texel + vec2i(1, 1)));
  let far = half2(point.cells - cell);
  let near = 1.0 - far;
  return blendCorners(point, ids, half4(near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y));
}

// Gives each ID's whole weight to the first corner that has it.
fn gathered(ids: vec4u, weights: half4) -> half4 {
  let totals = weights * mat4x4<half>(half4(ids == ids.xxxx), half4(ids == ids.yyyy), half4(ids == ids.zzzz), half4(ids == ids.wwww));
  return totals * half4(1.0, half(ids.y != ids.x), half(all(ids.zz != ids.xy)), half(all(ids.www != ids.xyz)));
}

@if(LAYERS_4)
fn blendCorners(point: BlendPoint, ids: vec4u, corners: half4) -> Surface {
  @if(HEIGHT_BLEND) let weights = gathered(ids, corners);
  @else let weights = corners;
  @if(HALF && DIVERGENT) {
    let bytes = ids.x | (ids.y << 8u) | (ids.z << 16u) | (ids.w << 24u);
    return blended(addLayersInTurn(point.ground, bytes, weights, 4u, ids.x >> 31u));
  }
  @if(!(HALF && DIVERGENT)) {
    var layers = addLayer(Layers(), point.ground, ids.x, f32(weights.x));
    layers = addLayer(layers, point.ground, ids.y, f32(weights.y));
    layers = addLayer(layers, point.ground, ids.z, f32(weights.z));
    return blended(addLayer(layers, point.ground, ids.w, f32(weights.w)));
  }
}

// With fewer than four distinct IDs, each is the least, the greatest or the one between them.
@if(!LAYERS_4)
fn blendCorners(point: BlendPoint, ids: vec4u, weights: half4) -> Surface {
  let low = min(min(ids.x, ids.y), min(ids.z, ids.w));
  let high = max(max(ids.x, ids.y), max(ids.z, ids.w));
  let lowWeight = dot(weights, half4(ids == vec4u(low)));
  var highWeight = 1.0 - lowWeight;
  var layers = addLayer(Layers(), point.ground, low, f32(lowWeight));
  @if(LAYERS_3) {
    let between = vec4u(ids > vec4u(low)) * vec4u(ids < vec4u(high));
    let candidates = ids * between;
    let middle = max(max(max(candidates.x, candidates.y), max(candidates.z, candidates.w)), low);
    let middleWeight = dot(weights, half4(between));
    highWeight -= middleWeight;
    layers = addLayer(layers, point.ground, middle, f32(middleWeight));
  }
  return blended(addLayer(layers, point.ground, high, f32(highWeight)));
}
