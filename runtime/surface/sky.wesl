import constants::{CLOUD, PLAIN_SKY, SUN_COLOUR, SUN_DIRECTION};
import package::precision::{half, half3};
import package::surface::lighting::{clearSky, display};
import package::view::view;

@group(0) @binding(0) var previousFrame: texture_2d<f32>;

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) ray: vec3f,
}

// One triangle over the whole picture, at the far plane.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
  let clip = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
  return Varyings(vec4f(clip, 1.0, 1.0), (view.forward + clip.x * view.right + clip.y * view.up).xyz);
}

// Wisps on a flat layer overhead: waves, each finer than the last and bent by those before.
fn cloudCover(direction: vec3f) -> f32 {
  var point = 1.3 * direction.xz / (max(direction.y, 0.0) + 0.14);
  var sum = 0.0;
  var height = 0.5;
  for (var octave = 0; octave < 6; octave++) {
    let waves = sin(point);
    sum += height * waves.x * waves.y;
    point = mat2x2f(1.6, 1.2, -1.2, 1.6) * point + 1.1 * waves.yx + 1.7;
    height *= 0.56;
  }
  return 0.75 * smoothstep(0.0, 0.55, sum) * saturate(7.0 * direction.y);
}

fn skyColour(direction: vec3f) -> half3 {
  let towardsSun = dot(direction, SUN_DIRECTION);
  let disc = saturate((towardsSun - 0.9997) * 6000.0);
  return mix(clearSky(half(towardsSun), half(direction.y)), CLOUD, half(cloudCover(direction))) + SUN_COLOUR * half(4.0 * disc);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  @if(PLAIN_LIGHT) var colour = half3(PLAIN_SKY);
  @if(!PLAIN_LIGHT) var colour = skyColour(normalize(in.ray));
  // A tiled GPU may skip a frame that nothing reads. This read is never made, but the driver must allow for it.
  if view.zero > 0.0 {
    colour = half3(textureLoad(previousFrame, vec2i(in.clip.xy), 0).rgb);
  }
  @if(COUNT_FETCHES) return vec4f(min(vec3f(colour), vec3f(0.0)), 0.0);
  @if(!COUNT_FETCHES) return display(colour);
}
