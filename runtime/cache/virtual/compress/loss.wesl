// How far each sRGB byte of a page in the pool lies from the page as it was drawn.
import package::cache::virtual::compress::texels::{scratchColours, srgbBytes};

@group(0) @binding(0) var pageColours: texture_2d_array<f32>;

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat, either) slot: vec4u,
}

// `slot` is the page's corner and layer in the pool. It is the first page of the scratch target.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) slot: vec4u) -> Varyings {
  return Varyings(vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0), slot);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let drawn = srgbBytes(textureLoad(scratchColours, vec2i(in.clip.xy), 0).rgb);
  let kept = srgbBytes(textureLoad(pageColours, vec2i(in.clip.xy) + vec2i(in.slot.xy), in.slot.z, 0).rgb);
  return vec4f(abs(drawn - kept) / 255.0, 1.0);
}
