// Adds materials up by their weights. reference/layers.ts is the CPU twin of this file.
import constants::{HEIGHT_BLEND_FROM, HEIGHT_BLEND_TO};
import package::precision::{half, half2, half4};
import package::surface::materials::{Surface, addSurface, materialTable, scaleSurface};
import package::surface::point::GroundPoint;
import package::surface::projection::material;

struct Layers {
  sum: Surface,
  weight: half,
}

// The height blend multiplies a weight and never adds to it. So the order of the layers does not matter, one of no
// weight has no effect, and no edge between triangles or shader classes shows. Each material must come only once.
fn addLayer(layers: Layers, point: GroundPoint, id: u32, painted: f32) -> Layers {
  @if(SKIP_ZERO) if painted <= 0.0 {
    return layers;
  }
  let surface = material(point, id);
  var weight = half(painted);
  @if(HEIGHT_BLEND) {
    let nearness = saturate((HEIGHT_BLEND_TO - point.logFootprint) / (HEIGHT_BLEND_TO - (HEIGHT_BLEND_FROM)));
    let doublings = half2(nearness * materialTable[id].yz);
    // The 2 cancels in `blended`. It keeps a dark colour of little weight within the range of 16 bits.
    weight *= exp2(2.0 + dot(doublings, half2(surface.height, weight) - 0.5));
  }
  return Layers(addSurface(layers.sum, surface, weight), layers.weight + weight);
}

// A phone's compiler would fetch all layers at once, and hold every one's gradients in registers. It cannot unroll a
// loop whose length it does not know. `ids` has a byte for each layer, and `hiddenZero` is 0.
fn addLayersInTurn(point: GroundPoint, ids: u32, painted: half4, count: u32, hiddenZero: u32) -> Layers {
  var layers: Layers;
  var weights = painted;
  for (var shift = hiddenZero; shift < 8u * count; shift += 8u) {
    layers = addLayer(layers, point, (ids >> shift) & 255u, f32(weights.x));
    weights = weights.yzwx;
  }
  return layers;
}

fn blended(layers: Layers) -> Surface {
  @if(HEIGHT_BLEND) return scaleSurface(layers.sum, 1.0 / layers.weight);
  @if(!HEIGHT_BLEND) return layers.sum;
}
