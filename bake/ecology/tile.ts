import { MOST_TINT } from '../../runtime/surface/ecology/format.ts';
import {
  TILE_APRON,
  TILE_CELLS,
  TILE_SAMPLES,
  TILE_TEXELS,
  type TileAddress,
} from '../../runtime/world/format.ts';
import { Lattice, subsamplesOf } from '../tiles/tile.ts';
import { mirror } from '../world/maths.ts';
import { Brush } from '../world/paint/brush.ts';
import { paintSample } from '../world/paint/index.ts';
import { Relief } from '../world/relief.ts';
import { Site } from '../world/survey/fields.ts';
import type { Terrain } from '../world/terrain.ts';
import { tintAt } from './tint.ts';
import { wetnessAt } from './wetness.ts';

/** Tint and wetness, from the survey and the painting. runtime/surface/ecology/format.ts gives the layout. */
export function bakeEcologyTile(terrain: Terrain, { level, x, z }: TileAddress): Uint8Array {
  const spacingM = 2 ** level;
  const subsamples = subsamplesOf(terrain, spacingM);
  const stepM = spacingM / subsamples;
  const [westM, northM] = [x, z].map((tile) => (tile * TILE_CELLS - TILE_APRON) * spacingM);
  const lattice = new Lattice(new Relief(terrain), westM, northM, stepM, TILE_SAMPLES * subsamples);
  const site = new Site(terrain.fields);
  const brush = new Brush(terrain.seed, stepM);
  const tint = new Float64Array(3);
  const means = new Float64Array(4 * TILE_TEXELS);

  for (let row = 0; row < TILE_SAMPLES * subsamples; row++) {
    for (let column = 0; column < TILE_SAMPLES * subsamples; column++) {
      const surface = lattice.surface(column, row);
      site.moveTo(mirror(surface.xM, terrain.sizeXM), mirror(surface.zM, terrain.sizeZM));
      brush.weights.fill(0);
      const habitat = paintSample(terrain, surface, site, brush);
      tintAt(brush, habitat, site.sky, tint);
      const first = 4 * (Math.floor(row / subsamples) * TILE_SAMPLES + Math.floor(column / subsamples));
      for (let channel = 0; channel < 3; channel++) means[first + channel] += tint[channel] / MOST_TINT;
      means[first + 3] += wetnessAt(brush, habitat);
    }
  }
  return new Uint8Array(new Uint8ClampedArray(means.map((sum) => (255 * sum) / subsamples ** 2)).buffer);
}
