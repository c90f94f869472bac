// The side that `noise` falls on (x), and `noise` spread over 0 to 1 again (y).
fn choose(noise: f32, share: f32) -> vec2f {
  return select(vec2f(0.0, (noise - share) / (1.0 - share)), vec2f(1.0, noise / share), noise < share);
}

fn blendSurface(point: BlendPoint) -> Surface {
  let within = fract(point.cells);
  let east = choose(point.ground.noise, within.x);
  let south = choose(east.y, within.y);
  let slots = textureLoad(odds, point.cornerTexel + vec2i(floor(point.cells) + vec2f(east.x, south.x)), 0);
  let passed = vec4u(min(u32(255.0 * south.y), 254u)) >= (slots >> vec4u(8u));
  let slot = select(select(select(slots.x, slots.y, passed.x), slots.z, passed.y), slots.w, passed.z);
  return material(point.ground, slot & 255u);
}
