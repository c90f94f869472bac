import sharp from 'sharp';
import {
  TILE_APRON,
  TILE_CELLS,
  TILE_SAMPLES,
  tileSizeM,
  type TileAddress,
} from '../../runtime/world/format.ts';
import { WorldError } from '../errors.ts';

/** A whole export fits the largest texture that a phone promises, even with two texels a cell. */
export const MOST_CELLS = 2048;

/** A rectangle of whole tiles of one level. */
export interface Area {
  level: number;
  cellM: number;
  westM: number;
  northM: number;
  cellsX: number;
  cellsZ: number;
}

/** `part` is a square's north-west corner and side. It grows to whole tiles, at the finest level that fits. */
export function chooseArea({ sizeXM, sizeZM }: { sizeXM: number; sizeZM: number }, part?: number[]): Area {
  const [xM, zM, sideM] = part ?? [0, 0, Infinity];
  if (xM >= sizeXM || zM >= sizeZM)
    throw new WorldError(`--area starts outside the world, which is ${sizeXM} × ${sizeZM} m.`);
  for (let level = 0; ; level++) {
    const tileM = tileSizeM(level);
    const [[westM, cellsX], [northM, cellsZ]] = [
      [xM, sizeXM],
      [zM, sizeZM],
    ].map(([fromM, endM]) => {
      const first = Math.floor(fromM / tileM);
      return [first * tileM, (Math.ceil(Math.min(fromM + sideM, endM) / tileM) - first) * TILE_CELLS];
    });
    if (Math.max(cellsX, cellsZ) <= MOST_CELLS)
      return { level, cellM: 2 ** level, westM, northM, cellsX, cellsZ };
  }
}

/** Row by row. */
export function tilesOf({ level, westM, northM, cellsX, cellsZ }: Area): TileAddress[] {
  const columns = cellsX / TILE_CELLS;
  return Array.from({ length: columns * (cellsZ / TILE_CELLS) }, (_, index) => ({
    level,
    x: westM / tileSizeM(level) + (index % columns),
    z: northM / tileSizeM(level) + Math.floor(index / columns),
  }));
}

export interface Raster {
  bytes: Uint8Array;
  width: number;
  height: number;
  texelBytes: number;
}

/** Where a tile's texels go: `kept` of each side, from `skipped` on, with tiles `step` apart. */
export interface Stitch {
  side: number;
  skipped: number;
  kept: number;
  step: number;
}

/** One texel for each sample of the area. Tiles agree along their borders. */
export const SEAMLESS: Stitch = {
  side: TILE_SAMPLES,
  skipped: TILE_APRON,
  kept: TILE_CELLS + 1,
  step: TILE_CELLS,
};

export function sideBySide(side: number): Stitch {
  return { side, skipped: 0, kept: side, step: side };
}

export function stitch(area: Area, tiles: ArrayBufferView[], { side, skipped, kept, step }: Stitch): Raster {
  const columns = area.cellsX / TILE_CELLS;
  const [width, height] = [columns, tiles.length / columns].map((count) => (count - 1) * step + kept);
  const texelBytes = tiles[0].byteLength / side ** 2;
  const bytes = new Uint8Array(width * height * texelBytes);
  tiles.forEach(({ buffer, byteOffset }, index) => {
    const corner = step * (Math.floor(index / columns) * width + (index % columns));
    for (let row = 0; row < kept; row++) {
      const from = byteOffset + texelBytes * ((row + skipped) * side + skipped);
      bytes.set(new Uint8Array(buffer, from, texelBytes * kept), texelBytes * (corner + row * width));
    }
  });
  return { bytes, width, height, texelBytes };
}

/** Two bytes a texel become red and green. */
export function pngOf({ bytes, width, height, texelBytes }: Raster): Promise<Buffer> {
  const channels = (texelBytes === 2 ? 3 : texelBytes) as 1 | 3 | 4;
  const texels =
    texelBytes === 2
      ? Uint8Array.from({ length: 3 * width * height }, (_, at) =>
          at % 3 < 2 ? bytes[at - Math.floor(at / 3)] : 0,
        )
      : bytes;
  return sharp(texels, { raw: { width, height, channels } })
    .toColourspace(channels === 1 ? 'b-w' : 'srgb')
    .png()
    .toBuffer();
}
