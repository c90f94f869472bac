/** Lower bounds on the metres of a material that one tap covers, from which follows the largest mip that is read. */
import type { Config } from '../../config.ts';
import type { Patch } from '../../geometry/geometry.ts';
import { sampleIndex, TILE_CELLS, TILE_SAMPLES } from '../../world/format.ts';
import type { Ground } from '../../world/ground.ts';
import { quadIndex, QUADS_PER_TILE, SMALLEST_QUAD_CELLS } from '../../world/quads.ts';
import type { View } from '../../world/view.ts';
import { SURFACE_RANGES } from '../ranges.ts';

const { CLIFF_FROM, FAR_REPEATS, FAR_TILING_FROM } = SURFACE_RANGES;
/** Ground whose normals all point further up than this has no side projection. */
const NO_CLIFF_LEVELNESS = 0.9;
const LEAST_FAR_FOOTPRINT_M = CLIFF_FROM * 2 ** FAR_TILING_FROM;

const levelnessByTile = new WeakMap<Ground, Float32Array>();

function measureLevelness({ heightsM, level }: Ground): Float32Array {
  const levelness = new Float32Array(QUADS_PER_TILE).fill(1);
  for (let z = 0; z < TILE_CELLS; z += SMALLEST_QUAD_CELLS) {
    for (let x = 0; x < TILE_CELLS; x += SMALLEST_QUAD_CELLS) {
      let [eastM, southM] = [0, 0];
      for (let row = z - 1; row <= z + SMALLEST_QUAD_CELLS; row++) {
        for (let column = x - 1; column <= x + SMALLEST_QUAD_CELLS; column++) {
          const sample = sampleIndex(column, row);
          eastM = Math.max(eastM, Math.abs(heightsM[sample + 1] - heightsM[sample]));
          southM = Math.max(southM, Math.abs(heightsM[sample + TILE_SAMPLES] - heightsM[sample]));
        }
      }
      const up = 2 ** level / Math.hypot(eastM, southM, 2 ** level);
      for (let cells = SMALLEST_QUAD_CELLS; cells <= TILE_CELLS; cells *= 2)
        levelness[quadIndex(x, z, cells)] = Math.min(levelness[quadIndex(x, z, cells)], up);
    }
  }
  return levelness;
}

/** The least upward part of any normal in the quad that holds a square. */
function levelnessOf(ground: Ground, cellX: number, cellZ: number, cells: number): number {
  let levelness = levelnessByTile.get(ground);
  if (!levelness) levelnessByTile.set(ground, (levelness = measureLevelness(ground)));
  return levelness[quadIndex(cellX, cellZ, Math.max(cells, SMALLEST_QUAD_CELLS))];
}

/** The far tiling stretches a material, so a tap covers less of it. */
function inEitherTiling({ farTiling }: Config, footprintM: number): number {
  if (farTiling === 'off') return footprintM;
  return Math.min(footprintM, Math.max(footprintM, LEAST_FAR_FOOTPRINT_M) / FAR_REPEATS);
}

/**
 * From above, a tap is exactly a texel. A side projection is foreshortened only on slopes under 45°, where it has little
 * weight, and that is not worth a size of four times the memory.
 */
export function pageFootprintM({ farTiling }: Config, logTexel: number): number {
  // All texels of a mip have one footprint. The first to show the far tiling is the second mip at `FAR_TILING_FROM`.
  const isFar = farTiling === 'on' && logTexel >= FAR_TILING_FROM;
  return isFar ? 2 ** Math.max(logTexel, FAR_TILING_FROM + 1) / FAR_REPEATS : 2 ** logTexel;
}

/**
 * A pixel covers least where it is nearest, furthest from the picture's centre, and foreshortened most by the
 * projection; the anisotropic filter sets a limit to that.
 */
export function patchFootprintM(config: Config, anisotropy: number, view: View, patch: Patch): number {
  const { ground, cellX, cellZ, cells } = patch;
  const { eyeM, forward } = view;
  const quad = quadIndex(cellX, cellZ, cells);
  const cellM = 1 << ground.level;
  const halfM = (cells * cellM) / 2;
  const halfHeightM = (ground.highM[quad] - ground.lowM[quad]) / 2;
  const x = (ground.x * TILE_CELLS + cellX) * cellM + halfM - eyeM[0];
  const y = ground.lowM[quad] + halfHeightM - eyeM[1];
  const z = (ground.z * TILE_CELLS + cellZ) * cellM + halfM - eyeM[2];
  const nearestM = Math.sqrt(
    Math.max(Math.abs(x) - halfM, 0) ** 2 +
      Math.max(Math.abs(y) - halfHeightM, 0) ** 2 +
      Math.max(Math.abs(z) - halfM, 0) ** 2,
  );
  const radiusM = Math.sqrt(2 * halfM * halfM + halfHeightM * halfHeightM);
  const aheadM = x * forward[0] + y * forward[1] + z * forward[2];
  const cosine = Math.max(aheadM - radiusM, 0) / (Math.sqrt(x * x + y * y + z * z) + radiusM);
  const cosineSquared = Math.max(cosine * cosine, 1 / (1 + view.tanX ** 2 + view.tanY ** 2));

  const levelness = levelnessOf(ground, cellX, cellZ, cells);
  const sideways = config.cliffs !== 'off' && levelness < NO_CLIFF_LEVELNESS;
  const foreshortening = Math.max(sideways ? Math.min(levelness, CLIFF_FROM) : levelness, 1 / anisotropy);
  return inEitherTiling(config, (nearestM * cosineSquared * foreshortening) / view.focalPx);
}
