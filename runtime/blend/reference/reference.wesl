const NO_MATERIAL = 256u;

// The least painted ID of a sample that is at least `floorId`.
fn nextId(slots: vec4u, floorId: u32) -> u32 {
  let ids = slots & vec4u(255u);
  let candidates = ids + NO_MATERIAL * (vec4u(slots < vec4u(256u)) + vec4u(ids < vec4u(floorId)));
  return min(min(candidates.x, candidates.y), min(candidates.z, candidates.w));
}

fn weightOf(slots: vec4u, id: u32) -> f32 {
  return dot(vec4f(slots >> vec4u(8u)), vec4f((slots & vec4u(255u)) == vec4u(id))) / 255.0;
}

fn blendSurface(point: BlendPoint) -> Surface {
  let cell = floor(point.cells);
  let within = point.cells - cell;
  let texel = point.cornerTexel + vec2i(cell);
  let northWest = textureLoad(paint, texel, 0);
  let northEast = textureLoad(paint, texel + vec2i(1, 0), 0);
  let southWest = textureLoad(paint, texel + vec2i(0, 1), 0);
  let southEast = textureLoad(paint, texel + vec2i(1, 1), 0);

  var layers: Layers;
  var floorId = 0u;
  loop {
    let id = min(
      min(nextId(northWest, floorId), nextId(northEast, floorId)),
      min(nextId(southWest, floorId), nextId(southEast, floorId)),
    );
    if id >= NO_MATERIAL {
      break;
    }
    let north = mix(weightOf(northWest, id), weightOf(northEast, id), within.x);
    let south = mix(weightOf(southWest, id), weightOf(southEast, id), within.x);
    layers = addLayer(layers, point.ground, id, mix(north, south, within.y));
    floorId = id + 1u;
  }
  return blended(layers);
}
