// What the page pass writes. The formats are in page-pass.ts. Blending takes each target's alpha for itself
// (OWN_ALPHA), which pushes the roughness out into a target of its own.
import package::measure::fetches::tallies;
import package::precision::{half, half4};
import package::surface::materials::Surface;

struct Texel {
  @location(0) colour: vec4f,
  @if(NORMAL_MAPS && !COUNT_FETCHES && !OWN_ALPHA) @location(1) bump: vec2f,
  @if(OWN_ALPHA) @location(1) roughness: vec4f,
  @if(OWN_ALPHA && NORMAL_MAPS) @location(2) bump: vec4f,
}

fn translucentTexel(surface: Surface, opacity: half) -> Texel {
  var texel: Texel;
  @if(COUNT_FETCHES) texel.colour = tallies();
  @if(!COUNT_FETCHES && !OWN_ALPHA) texel.colour = vec4f(half4(surface.albedo, surface.roughness));
  @if(NORMAL_MAPS && !COUNT_FETCHES && !OWN_ALPHA) texel.bump = vec2f(surface.bump);
  @if(OWN_ALPHA) texel.colour = vec4f(half4(surface.albedo, opacity));
  @if(OWN_ALPHA) texel.roughness = vec4f(half4(surface.roughness, 0.0, 0.0, opacity));
  @if(OWN_ALPHA && NORMAL_MAPS) texel.bump = vec4f(half4(surface.bump, 0.0, opacity));
  return texel;
}

fn pageTexel(surface: Surface) -> Texel {
  return translucentTexel(surface, 1.0);
}
