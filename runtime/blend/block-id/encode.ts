import type { MaterialsById } from '../../surface/format.ts';
import { type PaintTile, TILE_APRON, TILE_SAMPLES } from '../../world/format.ts';
import type { Encoded } from '../blend.ts';
import { mapCells } from '../cells.ts';
import {
  BLOCK_CELLS,
  BLOCK_LAYERS,
  BLOCK_POINTS,
  BLOCKS_PER_SIDE,
  paletteOffset,
  pointAt,
  POINTS_PER_CELL,
  POINTS_PER_SIDE,
  weightsOffset,
} from './layout.ts';
import { BLOCK_SAMPLES, chooseBlocks, layerWeights } from './palettes.ts';

/** A pixel can stray this far beyond its patch, into a block that uses other channels. */
const STRAY_CELLS = 1e-3;

/** Writes one control point from the weights at a block's samples. Rounding's remainder goes to the strongest layer. */
function writePoint(
  samples: Float32Array,
  cellX: number,
  cellZ: number,
  map: Uint8Array,
  offset: number,
): void {
  const [column, row] = [Math.min(cellX | 0, BLOCK_CELLS - 1), Math.min(cellZ | 0, BLOCK_CELLS - 1)];
  const [east, south] = [cellX - column, cellZ - row];
  const along = (at: number): number => samples[at] + (samples[at + BLOCK_LAYERS] - samples[at]) * east;
  let [strongest, total] = [offset, 0];
  for (let layer = 0; layer < BLOCK_LAYERS; layer++) {
    const north = BLOCK_LAYERS * (row * BLOCK_SAMPLES + column) + layer;
    const weight = along(north) * (1 - south) + along(north + BLOCK_LAYERS * BLOCK_SAMPLES) * south;
    total += map[offset + layer] = Math.round(weight);
    if (map[offset + layer] > map[strongest]) strongest = offset + layer;
  }
  map[strongest] += 255 - total;
}

/** For each control point, its channels that have weight, as bits. */
function channelsOfPoints(weights: Uint8Array): Uint8Array {
  const channels = new Uint8Array(POINTS_PER_SIDE ** 2);
  weights.forEach(
    (weight, at) => weight > 0 && (channels[Math.floor(at / BLOCK_LAYERS)] |= 1 << (at % BLOCK_LAYERS)),
  );
  return channels;
}

function channelsOfCells(ofPoints: Uint8Array): Uint8Array {
  const spans = Array.from({ length: TILE_SAMPLES }, (_, index) => [
    Math.floor(pointAt(index - TILE_APRON - STRAY_CELLS)),
    Math.ceil(pointAt(index - TILE_APRON + 1 + STRAY_CELLS)),
  ]);
  return mapCells((cell) => {
    const [west, east] = spans[cell % TILE_SAMPLES];
    const [north, south] = spans[Math.floor(cell / TILE_SAMPLES)];
    let channels = 0;
    for (let row = north; row <= south; row++)
      for (let column = west; column <= east; column++) channels |= ofPoints[row * POINTS_PER_SIDE + column];
    return channels;
  });
}

export function encodeBlocks(paint: PaintTile, byId: MaterialsById): Encoded {
  const weights = new Uint8Array(BLOCK_LAYERS * POINTS_PER_SIDE ** 2);
  const palettes = new Uint8Array(BLOCK_LAYERS * BLOCKS_PER_SIDE ** 2);
  const blocks = chooseBlocks(paint, byId);
  for (const block of blocks) {
    const { column, row, layers } = block;
    // Spare layers repeat the first, whose texels are already in the GPU's cache.
    for (let layer = 0; layer < BLOCK_LAYERS; layer++)
      palettes[paletteOffset(column, row) + layer] = layers[layer] ?? layers[0];
    const samples = layerWeights(block, blocks, byId);
    for (let z = 0; z < BLOCK_POINTS; z++) {
      for (let x = 0; x < BLOCK_POINTS; x++) {
        const offset = weightsOffset(column * BLOCK_POINTS + x, row * BLOCK_POINTS + z);
        writePoint(samples, x / POINTS_PER_CELL, z / POINTS_PER_CELL, weights, offset);
      }
    }
  }
  return {
    maps: [weights, new Uint32Array(palettes.buffer)],
    channels: channelsOfCells(channelsOfPoints(weights)),
  };
}
