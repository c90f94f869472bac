// The bit layout is in texel.ts.
@if(WIDE_IDS) const ID_BITS = 8u;
@if(!WIDE_IDS) const ID_BITS = 5u;
const ID_MASK = (1u << ID_BITS) - 1u;

fn texelAt(texel: vec2i) -> u32 {
  return textureLoad(triangleIds, texel, 0).x;
}

fn least(v: vec3u) -> u32 {
  return min(v.x, min(v.y, v.z));
}

fn greatest(v: vec3u) -> u32 {
  return max(v.x, max(v.y, v.z));
}

@if(!LAYERS_2)
fn blendSurface(point: BlendPoint) -> Surface {
  return material(point.ground, texelAt(point.cornerTexel + vec2i(round(point.cells))) & ID_MASK);
}

// Each corner's own pair is mixed first and the corners are interpolated afterwards. Stacking the three
// materials as layers instead would jump along the edges that triangles share.
@if(LAYERS_2)
fn blendSurface(point: BlendPoint) -> Surface {
  let cell = floor(point.cells);
  let within = point.cells - cell;
  let first = point.cornerTexel + vec2i(cell);
  let east = i32(within.x > within.y);
  let texels = vec3u(texelAt(first), texelAt(first + vec2i(east, 1 - east)), texelAt(first + vec2i(1, 1)));
  let corners = half3(vec3f(1.0 - max(within.x, within.y), abs(within.x - within.y), min(within.x, within.y)));

  let bottoms = texels & vec3u(ID_MASK);
  let tops = (texels >> vec3u(ID_BITS)) & vec3u(ID_MASK);
  let topWeights = corners * half3(texels >> vec3u(2u * ID_BITS)) * (1.0 / 14.0);
  let bottomWeights = corners - topWeights;

  // Repair left at most three IDs: the least, the greatest and the one between them. The last weight is
  // whatever remains, so that an ID which fills two of those places counts once.
  let low = least(min(bottoms, tops));
  let high = greatest(max(bottoms, tops));
  let lowWeight = dot(bottomWeights, half3(bottoms == vec3u(low))) + dot(topWeights, half3(tops == vec3u(low)));
  var highWeight = 1.0 - lowWeight;
  @if(!LAYERS_3) let layers = addLayer(Layers(), point.ground, low, f32(lowWeight));
  @if(!LAYERS_3) return blended(addLayer(layers, point.ground, high, f32(highWeight)));
  @if(LAYERS_3) {
    // Subtracting wraps `low` itself round to the top, so the least that remains is the next ID above it.
    let above = vec3u(low + 1u);
    let middle = least(min(bottoms - above, tops - above)) + above.x;
    let middleShare = dot(bottomWeights, half3(bottoms == vec3u(middle))) + dot(topWeights, half3(tops == vec3u(middle)));
    let middleWeight = min(middleShare, highWeight);
    highWeight -= middleWeight;
    @if(HALF && DIVERGENT) {
      let weights = half4(lowWeight, middleWeight, highWeight, 0.0);
      return blended(addLayersInTurn(point.ground, low | ((middle & 255u) << 8u) | (high << 16u), weights, 3u, texels.x >> 31u));
    }
    @if(!(HALF && DIVERGENT)) {
      var layers = addLayer(Layers(), point.ground, low, f32(lowWeight));
      layers = addLayer(layers, point.ground, middle, f32(middleWeight));
      return blended(addLayer(layers, point.ground, high, f32(highWeight)));
    }
  }
}
