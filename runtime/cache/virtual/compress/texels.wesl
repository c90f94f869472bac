// What the encoders take: a block's 16 texels in rows, from 0 to 255.
alias Values = array<f32, 16>;

@group(0) @binding(0) var scratchColours: texture_2d<f32>;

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

fn colourAt(corner: vec2i, texel: i32) -> vec3f {
  return srgbBytes(textureLoad(scratchColours, corner + vec2i(texel & 3, texel >> 2u), 0).rgb);
}
