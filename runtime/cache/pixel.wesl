import package::precision::half2;

// What the base pass tells a shading about a pixel, beside what the shading passed on from the vertices itself.
struct Pixel {
  onScreen: vec2f,
  fromEyeM: vec3f,
  // The x and z of the ground's normal.
  slope: half2,
}

// The squared width of one tap of a pixel's filter, from the change of a position across the pixel.
fn tapWidthSquared(ddx: vec2f, ddy: vec2f, inverseAnisotropySquared: f32) -> f32 {
  let across = dot(ddx, ddx);
  let down = dot(ddy, ddy);
  return max(min(across, down), max(across, down) * inverseAnisotropySquared);
}
