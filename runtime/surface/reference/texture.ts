// The CPU twin of the GPU's filter, for an image that repeats.
import type { BlockFormat, ImageFormat } from '../../gpu/formats.ts';
import { decodeBlock } from '../blocks/decode.ts';
import { BLOCK_BYTES, type MaterialMap, type MipLevel } from '../format.ts';

export interface MipChain {
  format: ImageFormat;
  map: MaterialMap;
  mips: MipLevel[];
  bytes: Uint8Array;
}

/** Interpolates, without evaluating a side that has no weight. */
export function between(share: number, valueAt: (side: number) => number[]): number[] {
  if (share < 1e-6 || share > 1 - 1e-6) return valueAt(Math.round(share));
  const second = valueAt(1);
  return valueAt(0).map((first, index) => first + (second[index] - first) * share);
}

export function bilinear(x: number, y: number, texelAt: (column: number, row: number) => number[]): number[] {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  return between(y - row, (down) => between(x - column, (across) => texelAt(column + across, row + down)));
}

export const SRGB_TO_LINEAR = Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);

/** Neighbouring taps read the same few blocks, and ASTC is slow to decode. */
const decoded = new WeakMap<Uint8Array, Map<number, Uint8Array>>();
const MOST_DECODED = 4096;

function blockAt(format: BlockFormat, bytes: Uint8Array, byteOffset: number): Uint8Array {
  let blocks = decoded.get(bytes);
  if (!blocks || blocks.size > MOST_DECODED) decoded.set(bytes, (blocks = new Map()));
  let block = blocks.get(byteOffset);
  if (block) return block;
  blocks.set(byteOffset, (block = new Uint8Array(64)));
  decodeBlock(format, bytes, byteOffset, block);
  return block;
}

function texel(
  { format, map, bytes }: MipChain,
  { sizePx, byteOffset }: MipLevel,
  column: number,
  row: number,
): number[] {
  const [x, y] = [column & (sizePx - 1), row & (sizePx - 1)];
  const [block, first] =
    format === 'raw'
      ? [bytes, byteOffset + 4 * (y * sizePx + x)]
      : [
          blockAt(format, bytes, byteOffset + ((y >> 2) * Math.ceil(sizePx / 4) + (x >> 2)) * BLOCK_BYTES),
          4 * (4 * (y & 3) + (x & 3)),
        ];
  return [0, 1, 2, 3].map((channel) =>
    map === 'colour' && channel < 3 ? SRGB_TO_LINEAR[block[first + channel]] : block[first + channel] / 255,
  );
}

export function trilinear(chain: MipChain, u: number, v: number, wantedLod: number): number[] {
  const lod = Math.min(Math.max(wantedLod, 0), chain.mips.length - 1);
  return between(lod % 1, (coarser) => {
    const mip = chain.mips[Math.floor(lod) + coarser];
    return bilinear(u * mip.sizePx - 0.5, v * mip.sizePx - 0.5, (x, y) => texel(chain, mip, x, y));
  });
}
