// What the encoders take: a block's 16 texels in rows, from 0 to 255.
alias Colours = array<vec3f, 16>;
alias Values = array<f32, 16>;

fn rangeOf(values: Values) -> vec2f {
  var range = vec2f(255.0, 0.0);
  for (var texel = 0; texel < 16; texel++) {
    range = vec2f(min(range.x, values[texel]), max(range.y, values[texel]));
  }
  return range;
}

fn srgbBytes(linear: vec3f) -> vec3f {
  return 255.0 * mix(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, step(linear, vec3f(0.0031308)));
}
