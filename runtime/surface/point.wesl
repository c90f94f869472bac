import package::precision::half2;

// Everything that the surface may know about the point it shades. It is the same in the base pass and the page pass.
// reference/point.ts is its CPU twin.
struct GroundPoint {
  // x and z from the tile's corner, and the height; then their change across one pixel in x and in y.
  positionM: vec3f,
  ddxM: vec3f,
  ddyM: vec3f,
  // x and z from the world's corner, good to about a millimetre.
  worldM: vec2f,
  // The x and z of the ground's normal.
  slope: half2,
  // log2 of the metres that one tap of the pixel's filter covers. Distance effects depend on this alone.
  logFootprint: f32,
  // From 0 to 1, and evenly spread over any few neighbouring pixels.
  noise: f32,
  // From the eye, along x or z, whichever is more. It keeps a pixel within a clipmap's windows, and is 0 in a page.
  awayM: f32,
}

// Roberts's R2 sequence in 32-bit fixed point, which a CPU can repeat exactly.
fn dither(pixel: vec2u) -> f32 {
  let wrapped = pixel & vec2u(127u);
  return f32((wrapped.x * 3242174889u + wrapped.y * 2447445414u) >> 8u) / 16777216.0;
}
