/** How terrains and tiles lie in the cache. */
import { deserialize, serialize } from 'node:v8';
import { packGround, PAINT_SLOTS, type PaintTile, TILE_TEXELS } from '../../runtime/world/format.ts';
import type { Terrain } from '../world/terrain.ts';
import type { Tile } from './tile.ts';

const GROUND_BYTES = TILE_TEXELS * 8;
const MATERIALS_END = GROUND_BYTES + TILE_TEXELS * PAINT_SLOTS;

export function packTerrain(terrain: Terrain): Uint8Array {
  return serialize(terrain);
}

function shared(values: Float32Array): Float32Array {
  const copy = new Float32Array(new SharedArrayBuffer(values.byteLength));
  copy.set(values);
  return copy;
}

export function sharedBytes(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

/** Its grids are in shared memory, so that sending it to a worker copies nothing. */
export function unpackTerrain(bytes: Uint8Array): Terrain {
  const terrain: Terrain = deserialize(bytes);
  terrain.heights.values = shared(terrain.heights.values);
  terrain.fields.interleaved = shared(terrain.fields.interleaved);
  for (const level of terrain.painting ?? [])
    [level.materials, level.weights] = [level.materials, level.weights].map(sharedBytes);
  return terrain;
}

export function packTile({ ground, paint }: Tile): Uint8Array {
  return Buffer.concat([packGround(ground), paint.materials, paint.weights]);
}

export function groundBytes(tile: Uint8Array): Uint8Array {
  return tile.subarray(0, GROUND_BYTES);
}

export function unpackPaint(tile: Uint8Array): PaintTile {
  return {
    materials: new Uint8Array(tile.subarray(GROUND_BYTES, MATERIALS_END)),
    weights: new Uint8Array(tile.subarray(MATERIALS_END)),
  };
}
