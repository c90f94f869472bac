// Tallies of the instrumented shaders. In the timed ones these functions are empty.
var<private> surfaceFetches: u32;
var<private> lightFetches: u32;
var<private> missedPageLevels: u32;

fn countFetch() {
  @if(COUNT_FETCHES || SHOW_FETCHES) surfaceFetches++;
}

fn countedFetch() -> u32 {
  countFetch();
  return 0u;
}

fn countLightFetch() {
  @if(COUNT_FETCHES) lightFetches++;
}

fn countMissedPageLevel() {
  @if(COUNT_FETCHES || SHOW_PAGE_LEVEL) missedPageLevels++;
}

// For a pixel that turns out to show nothing of its page.
fn forgetMissedPageLevels() {
  @if(COUNT_FETCHES) missedPageLevels = 0u;
}

fn shaderLayers() -> u32 {
  var layers = 1u;
  @if(LAYERS_2) layers = 2u;
  @if(LAYERS_3) layers = 3u;
  @if(LAYERS_4) layers = 4u;
  @if(LAYERS_5) layers = 5u;
  @if(LAYERS_6) layers = 6u;
  @if(LAYERS_7) layers = 7u;
  @if(LAYERS_8) layers = 8u;
  return layers;
}

// Alpha is the layers that the shader blends, which is never 0, so it also marks the terrain's pixels.
fn tallies() -> vec4f {
  return vec4f(f32(surfaceFetches), f32(lightFetches), f32(missedPageLevels), f32(shaderLayers())) / 255.0;
}
