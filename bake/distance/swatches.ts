import { mipChain } from '../../runtime/surface/format.ts';
import { SRGB_TO_LINEAR } from '../../runtime/surface/reference/texture.ts';

/** Enough for a repeat of 128 m at a texel to the metre. */
export const SWATCH_PX = 128;
/** Linear albedo, roughness, the bump's x and z, and height, as in a `Surface`. */
export const CHANNELS = 7;

/** The end of a material's raw mip chains, from `SWATCH_PX` down. */
export interface Swatch {
  repeatM: number;
  colour: Uint8Array;
  normal: Uint8Array;
}

/** A material as it looks from afar: one mip, in linear light. */
export class DistantMaterial {
  private readonly sizePx: number;
  private readonly texelsPerM: number;
  private readonly texels: Float32Array;

  /** `repeats` widens the material's repeat, as far tiling does. */
  constructor(swatch: Swatch, repeats: number, texelM: number) {
    const wantedPx = Math.max((swatch.repeatM * repeats) / texelM, 1);
    const [{ sizePx, byteOffset }] = mipChain(SWATCH_PX, 'raw').filter((mip) => mip.sizePx <= wantedPx);
    this.sizePx = sizePx;
    this.texelsPerM = sizePx / (swatch.repeatM * repeats);
    this.texels = new Float32Array(CHANNELS * sizePx ** 2);

    const { colour, normal } = swatch;
    for (let to = 0, at = byteOffset; to < this.texels.length; at += 4) {
      for (let channel = 0; channel < 3; channel++) this.texels[to++] = SRGB_TO_LINEAR[colour[at + channel]];
      this.texels[to++] = normal[at] / 255;
      this.texels[to++] = normal[at + 3] / 255;
      this.texels[to++] = normal[at + 1] / 255;
      this.texels[to++] = colour[at + 3] / 255;
    }
  }

  /** Adds the nearest texel to `sum`. From above, a page's texels and the material's are the same squares. */
  addTo(sum: Float64Array, uM: number, vM: number, weight: number): void {
    const { sizePx, texelsPerM, texels } = this;
    const column = Math.floor(uM * texelsPerM) & (sizePx - 1);
    const first = CHANNELS * ((Math.floor(vM * texelsPerM) & (sizePx - 1)) * sizePx + column);
    for (let channel = 0; channel < CHANNELS; channel++) sum[channel] += weight * texels[first + channel];
  }
}
