// The CPU twin of pages.wesl: what a pixel shows, given the pages that are in the pool.
import { groundFilter } from '../../surface/reference/footprint.ts';
import { mixSurfaces, type Surface } from '../../surface/reference/materials.ts';
import type { GroundPoint } from '../../surface/reference/point.ts';
import { between, bilinear } from '../../surface/reference/texture.ts';
import { PAGE_BORDER, PAGE_TEXELS, SLOT_TEXELS, TABLE_REACH_PAGES } from './layout.ts';
import type { PageCache } from './page-cache.ts';
import type { PageTexels } from './page-texels.ts';
import { onSlope } from './streamed/reference.ts';

export interface Pages {
  cache: PageCache;
  topLevel: number;
  finestTexelsPerM: number;
  /** The finest level whose pages hold the whole normal. */
  firstWholeNormalLevel: number;
  texelsOf(level: number, x: number, z: number): PageTexels;
}

/** The point with a filter whose taps are at least this wide. `widened` in chunks.wesl is its twin. */
export function widened(point: GroundPoint, widthM: number): GroundPoint {
  if (widthM <= groundFilter(point).widthM) return point;
  const [ddxM, ddyM] = [point.ddxM, point.ddyM].map(([x, , z]) => Math.hypot(x, z));
  const [x, , z] = ddxM > ddyM ? point.ddxM : point.ddyM;
  const across = widthM / Math.max(ddxM, ddyM);
  const along = Math.max(across, 1);
  return { ...point, ddxM: [x * along, 0, z * along], ddyM: [-z * across, 0, x * across] };
}

export function expectFromPages(
  { cache, topLevel, finestTexelsPerM, firstWholeNormalLevel, texelsOf }: Pages,
  pixel: GroundPoint,
  leastLevel?: number,
): Surface {
  const point = leastLevel === undefined ? pixel : widened(pixel, 2 ** leastLevel / finestTexelsPerM);
  const [xM, , zM] = point.positionM;
  const { widthM, tapsM } = groundFilter(point);
  const lod = Math.log2(widthM * point.filterScale * finestTexelsPerM);
  const pageOf = (metres: number, level: number): number =>
    Math.floor((metres * finestTexelsPerM) / PAGE_TEXELS) >> level;
  const awayPages = ((point.awayM ?? 0) * finestTexelsPerM) / PAGE_TEXELS;
  let level = Math.min(
    Math.floor(Math.max(lod, leastLevel ?? Math.log2((2 * awayPages) / TABLE_REACH_PAGES), 0)),
    topLevel,
  );
  while (level < topLevel && cache.slotOf(level, pageOf(xM, level), pageOf(zM, level)) < 0) level++;

  const [pageX, pageZ] = [pageOf(xM, level), pageOf(zM, level)];
  const texelAt = texelsOf(level, pageX, pageZ);
  const texelsPerM = finestTexelsPerM / 2 ** level;
  const tapAt = (tapXM: number, tapZM: number): Surface =>
    between(Math.min(Math.max(lod - level, 0), 1), (mip) => {
      const within = (texel: number): number => Math.min(Math.max(texel, 0), (SLOT_TEXELS >> mip) - 1);
      const x = (tapXM * texelsPerM - pageX * PAGE_TEXELS + PAGE_BORDER) / 2 ** mip - 0.5;
      const z = (tapZM * texelsPerM - pageZ * PAGE_TEXELS + PAGE_BORDER) / 2 ** mip - 0.5;
      return bilinear(x, z, (column, row) => texelAt(mip, within(column), within(row)));
    });
  const surface = mixSurfaces(tapsM.map(([tapX, tapZ]) => [tapAt(xM + tapX, zM + tapZ), 1 / tapsM.length]));
  return level >= firstWholeNormalLevel ? onSlope(surface, point.slope) : surface;
}
