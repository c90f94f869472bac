// The CPU twin of `unpackPage` in pool.wesl and `bumpTowards` in pages.wesl.
import type { RealTimeFormat } from '../../../gpu/formats.ts';
import { decodeBlock } from '../../../surface/blocks/decode.ts';
import { BLOCK_BYTES } from '../../../surface/format.ts';
import { LOOK } from '../../../surface/look.ts';
import type { Surface } from '../../../surface/reference/materials.ts';
import { SRGB_TO_LINEAR } from '../../../surface/reference/texture.ts';
import { LEAST_UPRIGHT, type PageFormat, SLOT_TEXELS } from '../layout.ts';
import type { PageTexels } from '../page-texels.ts';

/** A block of colour alone is the second half of one with alpha. */
function decodeTexel(
  format: RealTimeFormat,
  image: Uint8Array,
  size: number,
  x: number,
  y: number,
): Uint8Array {
  const blockBytes = image.length / (size / 4) ** 2;
  const first = ((y >> 2) * (size / 4) + (x >> 2)) * blockBytes;
  const block = new Uint8Array(BLOCK_BYTES);
  const rgba = new Uint8Array(64);
  block.set(image.subarray(first, first + blockBytes), BLOCK_BYTES - blockBytes);
  decodeBlock(format, block, 0, rgba);
  return rgba.subarray(4 * (4 * (y & 3) + (x & 3)));
}

export function streamedTexels(
  format: PageFormat,
  [colours, bumps]: Uint8Array[][],
  side = SLOT_TEXELS,
): PageTexels {
  return (mip, column, row) => {
    const size = side >> mip;
    const read = (image: Uint8Array): Uint8Array =>
      format === 'plain'
        ? image.subarray((row * size + column) * (image.length / size ** 2))
        : decodeTexel(format, image, size, column, row);
    const colour = read(colours[mip]);
    const albedo = [0, 1, 2].map((channel) => SRGB_TO_LINEAR[colour[channel]]);
    if (!bumps) return [...albedo, LOOK.PLAIN_ROUGHNESS, 0.5, 0.5, 0];
    const bump = read(bumps[mip]);
    const detail =
      format === 'plain'
        ? [colour[3], bump[0], bump[1]]
        : [Math.min(2 * (bump[0] - bump[2]) + 127.5, 255), bump[3], bump[1]];
    return [...albedo, ...detail.map((byte) => byte / 255), 0];
  };
}

/** Turns a surface that holds the whole normal into one whose bump, on this slope, gives that normal. */
export function onSlope(surface: Surface, [slopeX, slopeZ]: number[]): Surface {
  const heightOf = (x: number, z: number): number =>
    Math.sqrt(Math.max(1 - x * x - z * z, LEAST_UPRIGHT ** 2));
  const [x, z] = [2 * surface[4] - 1, 2 * surface[5] - 1];
  const upright = heightOf(slopeX, slopeZ);
  const alike = Math.max(x * slopeX + z * slopeZ + heightOf(x, z) * upright, LEAST_UPRIGHT);
  const bump = [x / alike - slopeX, z / alike - slopeZ].map((part) => 0.5 + (0.5 * part) / upright);
  return [...surface.slice(0, 4), ...bump, surface[6]];
}
