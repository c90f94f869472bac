import constants::TILE_SAMPLES;
import package::surface::point::GroundPoint;
import package::world::atlas::unpackTexel;

// One tile's share of a control map's width (x) and height (y).
@group(0) @binding(0) var<uniform> controlAtlas: vec4f;

// A point of the ground, and where a blend finds its control texels.
struct BlendPoint {
  ground: GroundPoint,
  // The position in the tile's cells, and the texel of the control maps at the tile's corner.
  cells: vec2f,
  cornerTexel: vec2i,
  // What `describeRegion` wrote.
  region: vec3u,
}

// `control` is what `ControlMaps.describe` wrote.
fn blendPoint(ground: GroundPoint, cells: vec2f, control: vec4u) -> BlendPoint {
  return BlendPoint(ground, cells, unpackTexel(control.x), control.yzw);
}

// For a filtered map with `side` texels across each tile. A whole number is a texel's centre.
fn mapUv(texel: vec2f, side: f32) -> vec2f {
  return (texel + 0.5) * (controlAtlas.xy / side);
}

// The point's own, in a filtered map with a texel for each sample.
fn sampleUv(point: BlendPoint) -> vec2f {
  return mapUv(vec2f(point.cornerTexel) + point.cells, TILE_SAMPLES);
}
