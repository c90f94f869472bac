// Below this, rounding in the rasteriser is as large as a coordinate, which then has no weight that could show.
const LEAST_SPAN = 1e-4;

var<private> cornerIds: vec3u;
var<private> cornerWeights: vec3f;

// Each corner has an axis of its own. Along it the first column holds 1, which interpolates to the corner's
// barycentric coordinate, and the second holds the ID. split.ts gives the layout of `vertex`.
fn paintVertex(vertex: u32) -> mat2x3f {
  let axis = vec3f(vec3u(vertex >> 8u) == vec3u(0u, 1u, 2u));
  return mat2x3f(axis, axis * f32(vertex & 0xffu));
}

@if(!LAYERS_2)
fn readPaint(coordinates: vec3f, scaledIds: vec3f) {
  cornerIds = vec3u(u32(round(scaledIds.x + scaledIds.y + scaledIds.z)));
}

// An ID is `scaledIds / coordinates`, which is 0 / 0 on the opposite edge. Their changes across the pixel have the same
// ratio and are not 0 there, so adding those decodes it on the edge too, and beyond it for the GPU's gradients.
@if(LAYERS_2)
fn readPaint(coordinates: vec3f, scaledIds: vec3f) {
  let spans = abs(coordinates) + fwidth(coordinates);
  let ids = min((abs(scaledIds) + fwidth(scaledIds)) / max(spans, vec3f(LEAST_SPAN)), vec3f(255.0));
  let surest = select(select(ids.z, ids.y, spans.y > spans.z), ids.x, spans.x > max(spans.y, spans.z));
  // Adding a half and truncating gives the next ID at random on NVIDIA's Vulkan driver.
  cornerIds = vec3u(round(mix(vec3f(surest), ids, step(vec3f(LEAST_SPAN), spans))));
  let weights = saturate(coordinates);
  cornerWeights = weights / (weights.x + weights.y + weights.z);
}

@if(!LAYERS_2)
fn blendSurface(point: BlendPoint) -> Surface {
  return material(point.ground, cornerIds.x);
}

// Each ID's whole weight goes to the first layer that has it, as the height blend needs.
@if(LAYERS_2)
fn blendSurface(point: BlendPoint) -> Surface {
  let ids = cornerIds;
  let firstWeight = dot(cornerWeights, vec3f(ids == ids.xxx));
  var lastWeight = max(1.0 - firstWeight, 0.0);
  var layers = addLayer(Layers(), point.ground, ids.x, firstWeight);
  @if(LAYERS_3) {
    let secondWeight = dot(cornerWeights, vec3f(ids == ids.yyy)) * f32(ids.y != ids.x);
    lastWeight = max(lastWeight - secondWeight, 0.0);
    layers = addLayer(layers, point.ground, ids.y, secondWeight);
  }
  @if(LAYERS_3) let last = ids.z;
  @if(!LAYERS_3) let last = select(ids.z, ids.y, ids.z == ids.x);
  return blended(addLayer(layers, point.ground, last, lastWeight));
}
