// A stone's mesh, shaded as the ground beneath each of its points is.
import constants::STONE_SHAPE_VERTICES;
import package::cache::pixel::Pixel;
import package::geometry::vertex::GroundVertex;
import package::live::debug::debugPicture;
import package::precision::{half2, half4};
import package::slot::shading::{surfaceAt, surfacePosition};
import package::surface::lighting::{displayThrough, haze, shade};
import package::view::view;

// u, v and height, from stone-shapes.ts.
@group(0) @binding(0) var<uniform> stoneShapes: array<vec4f, STONE_SHAPE_VERTICES>;

// The rim lies this far under the ground, which may bend away from the plane that the stone stands on.
const SUNK_M = 0.015;

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) fromEyeM: vec3f,
  @location(1) haze: vec4f,
  @location(2) surfacePosition: vec4f,
  @location(3) @interpolate(flat, either) light: vec4f,
  @location(4) @interpolate(flat, either) shading: vec4u,
}

// `middle`: from the eye, and the share of its height that it has risen. `frame`: the middle from the tile's corner,
// and the image's u axis in metres. `plane`: the ground's rise along x and z, and the shape's first vertex.
@vertex
fn vertex(
  @builtin(vertex_index) index: u32,
  @location(0) middle: vec4f,
  @location(1) frame: vec4f,
  @location(2) plane: vec4f,
  @location(3) light: vec4f,
  @location(4) shading: vec4u,
) -> Varyings {
  let shape = stoneShapes[u32(plane.z) + index];
  let outM = shape.x * frame.zw + shape.y * vec2f(-frame.w, frame.z);
  let upM = dot(outM, plane.xy) + shape.z * length(frame.zw) * middle.w - SUNK_M;
  var ground: GroundVertex;
  ground.fromEyeM = middle.xyz + vec3f(outM.x, upM, outM.y);
  ground.cells = frame.xy + outM;
  ground.cellM = 1.0;
  return Varyings(view.projection * vec4f(ground.fromEyeM, 1.0), ground.fromEyeM, haze(ground.fromEyeM), surfacePosition(ground), light, shading);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let surface = surfaceAt(in.surfacePosition, in.shading, Pixel(in.clip.xy, in.fromEyeM, half2(2.0 * in.light.xy - 1.0)));
  var light = in.light;
  // The page's bumps hold the stone's form, so its light stays the same as it rises. Without them, the faces serve.
  @if(!NORMAL_MAPS) {
    let face = normalize(cross(dpdy(in.fromEyeM), dpdx(in.fromEyeM)));
    light = vec4f(0.5 + 0.5 * sign(face.y) * face.xz, light.zw);
  }
  @if(DEBUG_VIEW) let colour = debugPicture(vec3f(surface.albedo), light, 0.0);
  @if(!DEBUG_VIEW) let colour = displayThrough(in.haze, shade(surface, half4(light), in.fromEyeM));
  // `PROP_TALLY`. The colour stays in the sum, or the shader would lose bindings that the pipeline is given.
  @if(COUNT_FETCHES) return vec4f(1.0, min(colour.rgb, vec3f(0.0)));
  @if(!COUNT_FETCHES) return colour;
}
