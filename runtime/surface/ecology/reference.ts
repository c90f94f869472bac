// The CPU twin of ecology.wesl. It needs no GPU, so a baker can use it too.
import { sampleIndex, TILE_SAMPLES } from '../../world/format.ts';
import { rampOf } from '../ranges.ts';
import type { Surface } from '../reference/materials.ts';
import { MOST_TINT, SOAKED } from './format.ts';
import { WETNESS } from './layout.ts';

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

type Values = number[] | Float64Array;

/** The filtered texel, from 0 to 1, at a position in cells from a tile's corner. It may be 1.5 cells outside. */
export function sampleEcologyTile(tile: Uint8Array, cellX: number, cellZ: number): number[];
export function sampleEcologyTile(tile: Uint8Array, cellX: number, cellZ: number, texel: Values): Values;
export function sampleEcologyTile(
  tile: Uint8Array,
  cellX: number,
  cellZ: number,
  texel: Values = [],
): Values {
  const column = Math.floor(cellX - 0.5);
  const row = Math.floor(cellZ - 0.5);
  const across = cellX - 0.5 - column;
  for (let channel = 0, north = 4 * sampleIndex(column, row); channel < 4; channel++, north++) {
    const south = north + 4 * TILE_SAMPLES;
    const upper = mix(tile[north], tile[north + 4], across);
    texel[channel] = mix(upper, mix(tile[south], tile[south + 4], across), cellZ - 0.5 - row) / 255;
  }
  return texel;
}

/** Changes a `Surface` in place, since a baker coats millions. */
export function coatWithEcology(surface: Values, texel: ArrayLike<number>, footprintM: number): void {
  const damp = rampOf(texel[3], 0, SOAKED);
  const shore = Math.min(
    WETNESS.SHORE_DEPTH + WETNESS.SHORE_DEPTH_PER_M * footprintM,
    WETNESS.WIDEST_SHORE_DEPTH,
  );
  const depth = ((texel[3] - SOAKED) / (1 - SOAKED)) * (1 + shore) - surface[6];
  const water = rampOf(depth, 0, shore);

  const hidden = WETNESS.WATER_OPACITY * water * rampOf(0.4 + depth, 0, 1);
  for (let channel = 0; channel < 3; channel++) {
    const tinted = Math.min(surface[channel] * texel[channel] * MOST_TINT, 1);
    surface[channel] = mix(
      tinted * mix(1, WETNESS.SOAKED_ALBEDO, damp),
      WETNESS.WATER_COLOUR[channel],
      hidden,
    );
  }
  const dampRoughness = mix(surface[3], Math.min(surface[3], WETNESS.SOAKED_ROUGHNESS), damp * damp);
  surface[3] = mix(dampRoughness, WETNESS.WATER_ROUGHNESS, water);
  surface[4] = mix(surface[4], 0.5, water);
  surface[5] = mix(surface[5], 0.5, water);
}

export function applyEcology(surface: Surface, texel: ArrayLike<number>, logFootprint: number): Surface {
  const coated = [...surface];
  coatWithEcology(coated, texel, 2 ** logFootprint);
  return coated;
}
