import { linearToSrgb, srgbToLinear } from './colour.ts';
import { type Shift, shiftsOf } from './variations.ts';

const HEIGHT_BITS = 4;

/** The new byte for each band of height and each old byte. */
function channelTable({ mean, byHeight }: Shift): Uint8ClampedArray {
  return Uint8ClampedArray.from({ length: 256 << HEIGHT_BITS }, (_, index) => {
    const height = ((index >> 8) + 0.5) / (1 << HEIGHT_BITS);
    return linearToSrgb(srgbToLinear(index & 255) * 2 ** (mean + byHeight * (height - 0.5)));
  });
}

/**
 * A variation's raw colours from its original's. Each texel is made from the same one alone, so a variation that is
 * seen only from afar costs next to nothing, and has the same texels as in a longer chain.
 */
export function recolour(original: Uint8Array, id: number): Uint8Array {
  const [red, green, blue] = shiftsOf(id).map(channelTable);
  const rgba = new Uint8Array(original);
  for (let at = 0; at < rgba.length; at += 4) {
    const band = (rgba[at + 3] >> (8 - HEIGHT_BITS)) << 8;
    rgba[at] = red[band | rgba[at]];
    rgba[at + 1] = green[band | rgba[at + 1]];
    rgba[at + 2] = blue[band | rgba[at + 2]];
  }
  return rgba;
}
