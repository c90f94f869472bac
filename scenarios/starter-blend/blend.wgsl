fn idAt(texel: vec2i) -> u32 {
  return textureLoad(strongestIds, texel, 0).x;
}

// The surface at one point. `point.cells` is its position in the tile, and `point.cornerTexel` the tile's in the maps.
fn blendSurface(point: BlendPoint) -> Surface {
  let first = point.cornerTexel + vec2i(floor(point.cells));
  let within = fract(point.cells);
  let ids = vec4u(idAt(first), idAt(first + vec2i(1, 0)), idAt(first + vec2i(0, 1)), idAt(first + vec2i(1, 1)));
  var shares = vec4f(1.0 - within.x, within.x, 1.0 - within.x, within.x);
  shares *= vec4f(vec2f(1.0 - within.y), vec2f(within.y));

  var layers: Layers;
  for (var corner = 0; corner < 4; corner++) {
    // A material is added once, with the shares of all its corners.
    let same = vec4f(ids == vec4u(ids[corner]));
    layers = addLayer(layers, point.ground, ids[corner], dot(shares, same));
    shares *= 1.0 - same;
  }
  return blended(layers);
}
