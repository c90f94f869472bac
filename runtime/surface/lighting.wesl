// reference/lighting.ts is the CPU twin of this file.
import constants::{GROUND_LIGHT, HAZE_HEIGHT_M, HAZE_PER_M, HAZE_TINT, HORIZON, MIRROR_ROUGHNESS, SATURATION, SKY_LIGHT, SUN_COLOUR, SUN_DIRECTION, SUN_GLOW, ZENITH};
import package::precision::{half, half3, half4};
import package::surface::materials::Surface;

// The colour of thick air, which is warmer towards the sun.
fn airColour(towardsSun: half) -> half3 {
  let glow = saturate(towardsSun);
  return HORIZON + SUN_GLOW * (glow * glow * glow);
}

// From a direction's cosines with the sun and the zenith.
fn clearSky(towardsSun: half, upwards: half) -> half3 {
  return mix(ZENITH, airColour(towardsSun), exp2(-8.0 * max(upwards, 0.0)));
}

// The light that the air adds on the way to the eye (rgb), and the share of the ground's that gets through (a).
@if(PLAIN_LIGHT)
fn haze(fromEyeM: vec3f) -> vec4f {
  return vec4f(0.0, 0.0, 0.0, 1.0);
}

@if(!PLAIN_LIGHT)
fn haze(fromEyeM: vec3f) -> vec4f {
  let distanceM = length(fromEyeM);
  let depth = HAZE_PER_M * distanceM * exp(-0.5 * fromEyeM.y / HAZE_HEIGHT_M);
  return vec4f(vec3f(airColour(half(dot(fromEyeM, SUN_DIRECTION) / distanceM))) * (1.0 - exp(-depth * HAZE_TINT)), exp(-depth));
}

// `light` is a texel of `GroundTile.light`.
fn bumpedNormal(surface: Surface, light: half4) -> half3 {
  let slope = 2.0 * light.xy - 1.0;
  let bump = 2.0 * surface.bump - 1.0;
  let upright = sqrt(saturate(1.0 - dot(slope, slope)));
  return normalize(half3(slope.x + bump.x * upright, upright - dot(slope, bump), slope.y + bump.y * upright));
}

fn shade(surface: Surface, light: half4, fromEyeM: vec3f) -> half3 {
  return shadeFacing(surface, bumpedNormal(surface, light), light, fromEyeM);
}

fn sunLight(normal: half3, light: half4) -> half3 {
  return SUN_COLOUR * (saturate(dot(normal, SUN_DIRECTION)) * light.z);
}

fn ambientLight(normal: half3, light: half4) -> half3 {
  return mix(GROUND_LIGHT, SKY_LIGHT, 0.5 + 0.5 * normal.y) * light.w;
}

@if(PLAIN_LIGHT)
fn shadeFacing(surface: Surface, normal: half3, light: half4, fromEyeM: vec3f) -> half3 {
  return surface.albedo * (sunLight(normal, light) + ambientLight(normal, light));
}

@if(!PLAIN_LIGHT)
fn shadeFacing(surface: Surface, normal: half3, light: half4, fromEyeM: vec3f) -> half3 {
  let sun = sunLight(normal, light);
  let gloss = exp2(8.0 - 8.0 * surface.roughness);
  // Cosines between the line of sight, the normal and the sun, from which the halfway and mirrored ones follow.
  // The highlight raises them to a power of up to 256, so they have 32 bits and a normal of exactly unit length.
  var unit = vec3f(normal);
  @if(HALF) unit = normalize(unit);
  let toUnit = inverseSqrt(dot(fromEyeM, fromEyeM));
  let facing = -dot(fromEyeM, unit) * toUnit;
  let towardsSun = dot(fromEyeM, SUN_DIRECTION) * toUnit;
  let sunlit = dot(unit, SUN_DIRECTION);
  let halfway = (sunlit + facing) * inverseSqrt(max(2.0 - 2.0 * towardsSun, 1e-6));
  let peak = half(pow(clamp(halfway, 0.0001, 1.0), f32(gloss)));
  let highlight = peak * gloss * 0.005;
  let albedo = mix(half3(dot(surface.albedo, half3(1.0 / 3.0))), surface.albedo, SATURATION);
  var colour = albedo * (sun + ambientLight(normal, light));
  // For every pixel, since a branch around it costs more than it saves.
  @if(MIRROR_SKY) {
    // Schlick's approximation, for water.
    let grazing = half(1.0 - saturate(facing));
    let fresnel = 0.03 + 0.97 * grazing * (grazing * grazing) * (grazing * grazing);
    let sky = clearSky(half(towardsSun + 2.0 * facing * sunlit), half(fromEyeM.y * toUnit + 2.0 * facing * unit.y));
    colour = mix(colour, sky * light.w, fresnel * saturate(1.0 - surface.roughness / MIRROR_ROUGHNESS));
  }
  return colour + sun * highlight;
}

// A filmic shoulder, then a gamma of 2.
fn display(colour: half3) -> vec4f {
  @if(PLAIN_LIGHT) return vec4f(vec3f(sqrt(colour)), 1.0);
  @if(!PLAIN_LIGHT) let lifted = colour * (0.72 + colour);
  @if(!PLAIN_LIGHT) return vec4f(vec3f(sqrt(lifted / (lifted + 0.86))), 1.0);
}

// `air` is from `haze`. Left unread, it is not interpolated either.
fn displayThrough(air: vec4f, colour: half3) -> vec4f {
  @if(PLAIN_LIGHT) return display(colour);
  @if(!PLAIN_LIGHT) let through = half4(air);
  @if(!PLAIN_LIGHT) return display(colour * through.a + through.rgb);
}
