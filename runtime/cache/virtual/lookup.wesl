import package::cache::pixel::Pixel;
import package::cache::virtual::pages::{pagePosition, readPages, wantedLevel};
import package::geometry::vertex::GroundVertex;
import package::surface::materials::Surface;

fn surfacePosition(ground: GroundVertex) -> vec4f {
  return pagePosition(ground);
}

fn surfaceAt(position: vec4f, tile: vec4u, pixel: Pixel) -> Surface {
  let ddx = dpdx(position.xy);
  let ddy = dpdy(position.xy);
  return readPages(position.xy, tile, pixel.slope, wantedLevel(position, ddx, ddy), ddx, ddy);
}
