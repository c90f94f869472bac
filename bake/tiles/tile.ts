import {
  type GroundTile,
  HEIGHT_STEP_M,
  type PaintTile,
  PAINT_SLOTS,
  TILE_APRON,
  TILE_CELLS,
  TILE_SAMPLES,
  TILE_TEXELS,
  type TileAddress,
} from '../../runtime/world/format.ts';
import { clamp, mirror } from '../world/maths.ts';
import { Brush } from '../world/paint/brush.ts';
import { paintSample, type Surface } from '../world/paint/index.ts';
import { Relief } from '../world/relief.ts';
import { Site } from '../world/survey/fields.ts';
import type { Terrain } from '../world/terrain.ts';
import { LightMeter } from './light.ts';
import { writeStrongest } from '../world/paint/weights.ts';

export interface Tile {
  ground: GroundTile;
  paint: PaintTile;
}

const MAX_SUBSAMPLES = 2;

/** The filtered surface at the corners of a square of cells; each cell's centre is one subsample. */
export class Lattice {
  private readonly heightsM: Float64Array;
  private readonly exposures: Float64Array;
  private readonly corners: number;
  private readonly westM: number;
  private readonly northM: number;
  private readonly stepM: number;

  constructor(relief: Relief, westM: number, northM: number, stepM: number, cells: number) {
    [this.westM, this.northM, this.stepM, this.corners] = [westM, northM, stepM, cells + 1];
    this.heightsM = new Float64Array(this.corners ** 2);
    this.exposures = new Float64Array(this.corners ** 2);
    for (let row = 0, index = 0; row <= cells; row++) {
      for (let column = 0; column <= cells; column++, index++) {
        this.heightsM[index] = relief.heightAt(westM + column * stepM, northM + row * stepM, stepM);
        this.exposures[index] = relief.exposure;
      }
    }
  }

  surface(column: number, row: number): Surface {
    const { heightsM, exposures, stepM } = this;
    const north = row * this.corners + column;
    const south = north + this.corners;
    return {
      xM: this.westM + (column + 0.5) * stepM,
      zM: this.northM + (row + 0.5) * stepM,
      heightM: (heightsM[north] + heightsM[north + 1] + heightsM[south] + heightsM[south + 1]) / 4,
      slopeX: (heightsM[north + 1] + heightsM[south + 1] - heightsM[north] - heightsM[south]) / (2 * stepM),
      slopeZ: (heightsM[south] + heightsM[south + 1] - heightsM[north] - heightsM[north + 1]) / (2 * stepM),
      exposure: (exposures[north] + exposures[north + 1] + exposures[south] + exposures[south + 1]) / 4,
    };
  }
}

/** Detail filters itself, but the world's grids do not, so samples wider than their cells average several a side. */
export function subsamplesOf({ fields }: Terrain, spacingM: number): number {
  return clamp(2 ** Math.floor(Math.log2(spacingM / fields.cellXM)), 1, MAX_SUBSAMPLES);
}

export function bakeTile(terrain: Terrain, { level, x, z }: TileAddress): Tile {
  const spacingM = 2 ** level;
  const westM = (x * TILE_CELLS - TILE_APRON) * spacingM;
  const northM = (z * TILE_CELLS - TILE_APRON) * spacingM;
  const subsamples = subsamplesOf(terrain, spacingM);
  const stepM = spacingM / subsamples;

  const relief = new Relief(terrain);
  const lattice = new Lattice(
    relief,
    westM - spacingM / 2,
    northM - spacingM / 2,
    stepM,
    TILE_SAMPLES * subsamples,
  );
  const site = new Site(terrain.fields);
  const brush = new Brush(terrain.seed, stepM);
  const meter = new LightMeter(terrain, stepM);
  const ground = { heightsM: new Float32Array(TILE_TEXELS), light: new Uint8Array(TILE_TEXELS * 4) };
  const paint = {
    materials: new Uint8Array(TILE_TEXELS * PAINT_SLOTS),
    weights: new Uint8Array(TILE_TEXELS * PAINT_SLOTS),
  };

  for (let row = 0, index = 0; row < TILE_SAMPLES; row++) {
    for (let column = 0; column < TILE_SAMPLES; column++, index++) {
      const heightM = relief.heightAt(westM + column * spacingM, northM + row * spacingM, 0);
      ground.heightsM[index] = Math.round(heightM / HEIGHT_STEP_M) * HEIGHT_STEP_M;
      for (let part = 0; part < subsamples * subsamples; part++) {
        const surface = lattice.surface(
          column * subsamples + (part % subsamples),
          row * subsamples + Math.floor(part / subsamples),
        );
        site.moveTo(mirror(surface.xM, terrain.sizeXM), mirror(surface.zM, terrain.sizeZM));
        meter.add(surface, site);
        paintSample(terrain, surface, site, brush);
      }
      meter.writeMean(ground.light, index);
      writeStrongest(brush.weights, paint, index);
    }
  }
  return { ground, paint };
}
