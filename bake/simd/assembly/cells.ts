// No texel searches for its Voronoi cell: it starts in the last texel's, and steps over any edge that it has crossed.
// materials/fields/cells.ts gives the layout of the sites and edges.
import { add, all, mul, mulAdd, sub } from './lanes';

const SITE_BYTES = 28;
const GROUP_BYTES = 96;

function least(values: v128): f32 {
  const pairs = f32x4.pmin(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmin(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2)), 0);
}

function total(values: v128): f32 {
  const pairs = add(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** `shifts` is 0 if there are none. */
export function findCells(
  edgeM: usize,
  tone: usize,
  tiltM: usize,
  pushX: usize,
  pushZ: usize,
  sites: usize,
  groups: usize,
  shifts: usize,
  size: i32,
  texelM: f32,
  pushM: f32,
  shiftM: f32,
  roundM: f32,
): void {
  // Rounding must not put a point outside both of two cells.
  const crossed = all(-0.01 * texelM);
  for (let z = 0, at = 0; z < size; z++) {
    let site = sites;
    let siteX = load<f32>(site);
    let siteZ = load<f32>(site, 4);
    for (let x = 0; x < size; x++, at += 4) {
      const shift: f32 = shifts ? load<f32>(shifts + at) * shiftM : 0;
      const pointX = <f32>x * texelM + load<f32>(pushX + at) * pushM + shift;
      const pointZ = <f32>z * texelM + load<f32>(pushZ + at) * pushM + shift;
      let nearest = all(Infinity);
      let corner = all(0);
      for (let index = load<i32>(site, 20); index < load<i32>(site, 24); index++) {
        const group = groups + GROUP_BYTES * index;
        const along = mulAdd(
          v128.load(group),
          all(pointX - siteX),
          mul(v128.load(group, 16), all(pointZ - siteZ)),
        );
        const distances = sub(v128.load(group, 32), along);
        const outside = i32x4.bitmask(f32x4.lt(distances, crossed));
        if (outside) {
          const edge = group + 4 * ctz(outside);
          siteX += load<f32>(edge, 48);
          siteZ += load<f32>(edge, 64);
          site = sites + SITE_BYTES * load<i32>(edge, 80);
          index = load<i32>(site, 20) - 1;
          nearest = all(Infinity);
          corner = all(0);
          continue;
        }
        nearest = f32x4.pmin(nearest, distances);
        const within = f32x4.pmax(sub(all(roundM), distances), all(0));
        corner = mulAdd(within, within, corner);
      }
      store<f32>(
        edgeM + at,
        roundM > 0 ? roundM - sqrt(inline.always(total(corner))) : inline.always(least(nearest)),
      );
      store<f32>(tone + at, load<f32>(site, 8));
      store<f32>(tiltM + at, load<f32>(site, 12) * (pointX - siteX) + load<f32>(site, 16) * (pointZ - siteZ));
    }
  }
}
