import { chainBytes, type MaterialMap } from '../../runtime/surface/format.ts';
import { linearToSrgb, srgbToLinear } from './colour.ts';

export const LIGHT_STEPS = 16383;
/** The sRGB byte for linear light from 0 to `LIGHT_STEPS`. */
export const SRGB_BYTES = Uint8Array.from({ length: LIGHT_STEPS + 1 }, (_, step) =>
  Math.round(linearToSrgb(step / LIGHT_STEPS)),
);
const PAIR = 0x00ff00ff;
const LIGHT = Uint16Array.from({ length: 256 }, (_, byte) => Math.round(srgbToLinear(byte) * LIGHT_STEPS));

/** The next mip level of a square RGBA image. Colour is averaged in linear light, and all else as it is. */
export function halve(rgba: Uint8Array, map: MaterialMap): Uint8Array {
  const sizePx = Math.sqrt(rgba.length / 4) >> 1;
  const texels = new Int32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);
  const half = new Int32Array(sizePx * sizePx);
  const isColour = map === 'colour';
  for (let z = 0, to = 0; z < sizePx; z++) {
    for (let x = 0, from = 4 * z * sizePx; x < sizePx; x++, from += 2) {
      const a = texels[from], b = texels[from + 1], c = texels[from + 2 * sizePx], d = texels[from + 2 * sizePx + 1]; // prettier-ignore
      // Ties round up and down in turn, or every level would be a little brighter than the last.
      const rounding = 0x10001 << ((x ^ z) & 1);
      const odd = meanOfPairs(a >> 8, b >> 8, c >> 8, d >> 8, rounding) << 8;
      half[to++] = isColour
        ? (odd & 0xff000000) | meanLight(a, b, c, d, 0) | meanLight(a, b, c, d, 8) | meanLight(a, b, c, d, 16)
        : odd | meanOfPairs(a, b, c, d, rounding);
    }
  }
  return new Uint8Array(half.buffer);
}

/** Of the first and third bytes at once. */
function meanOfPairs(a: number, b: number, c: number, d: number, rounding: number): number {
  return (((a & PAIR) + (b & PAIR) + (c & PAIR) + (d & PAIR) + rounding) >> 2) & PAIR;
}

function meanLight(a: number, b: number, c: number, d: number, shift: number): number {
  const sum =
    LIGHT[(a >> shift) & 255] +
    LIGHT[(b >> shift) & 255] +
    LIGHT[(c >> shift) & 255] +
    LIGHT[(d >> shift) & 255];
  return SRGB_BYTES[(sum + 2) >> 2] << shift;
}

/** An image and all of its smaller levels. */
export function rawChain(rgba: Uint8Array, map: MaterialMap): Uint8Array {
  const chain = new Uint8Array(chainBytes(Math.sqrt(rgba.length / 4), 'raw'));
  chain.set(rgba);
  for (let level = rgba, end = rgba.length; end < chain.length; end += level.length)
    chain.set((level = halve(level, map)), end);
  return chain;
}
