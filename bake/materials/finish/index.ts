import type { MaterialMap } from '../../../runtime/surface/format.ts';
import { kernels, layOut, put, takeBytes, takeFloats } from '../../simd/kernels.ts';
import { type Rgb, srgbToLinear } from '../colour.ts';
import { add, type Field, magnitude, saturate } from '../fields/field.ts';
import { blur, enlarge, shrink } from '../fields/resample.ts';
import type { Ground } from '../ground.ts';
import { LIGHT_STEPS, SRGB_BYTES } from '../mips.ts';
import { COARSE_PX, slowPart } from './flatten.ts';

export interface Finish {
  /** How dark hollows are: at 1, one of typical depth keeps half of its light. */
  occlusion: number;
  /** Scales slopes. Below 1 for foliage, whose every edge is a cliff in the height field. */
  bump: number;
}

/** Hollows are measured against surroundings of up to this share of the repeat. */
const SURROUNDINGS = 1 / 32;
/** Slopes level off towards this, since a normal map cannot show a wall. */
const STEEPEST = 1.4;

/** The standard deviation of every material's stored height. */
export const HEIGHT_SPREAD = 0.18;

/** Turns painted ground into the two RGBA images of `runtime/surface/format.ts`. */
export function finish(
  ground: Ground,
  { occlusion, bump }: Finish,
  meanSrgb: Rgb,
): Record<MaterialMap, Uint8Array> {
  const { sizePx, heightM } = ground;
  add(heightM, enlarge(slowPart(shrink(heightM, COARSE_PX)), sizePx), -1);
  const smoothM = blur(heightM, Math.log2(sizePx * SURROUNDINGS));
  const normal = packNormals(ground, smoothM, bump);
  return { colour: packColours(ground, add(smoothM, heightM, -1), occlusion, meanSrgb), normal };
}

/** Darkens hollows, and evens out slow changes of colour. Heights get the same mean and spread in every material. */
function packColours(
  { sizePx, surface, heightM }: Ground,
  depthM: Field,
  occlusion: number,
  meanSrgb: Rgb,
): Uint8Array {
  const { byteLength: fieldBytes } = heightM;
  const gainBytes = fieldBytes / 16;
  // Enlarging the gains uses the memory at the start.
  const [, colours, field, sums, gains, srgb, rgba] = layOut(
    2 * gainBytes + 256,
    surface.byteLength,
    fieldBytes,
    16 * COARSE_PX ** 2,
    4 * gainBytes,
    SRGB_BYTES.length,
    fieldBytes,
  );
  put(colours, surface);
  put(field, depthM);
  kernels.occlude(colours, field, sums, sizePx, COARSE_PX, occlusion / magnitude(depthM));
  const totals = takeFloats(sums, 4 * COARSE_PX ** 2);
  meanSrgb.forEach((byte, channel) => {
    const target = srgbToLinear(byte) * (sizePx / COARSE_PX) ** 2;
    const slow = slowPart(totals.filter((_, at) => at % 4 === channel));
    put(
      gains + channel * gainBytes,
      enlarge(
        slow.map((light) => target / light),
        sizePx / 4,
      ),
    );
  });
  put(field, heightM);
  put(srgb, SRGB_BYTES);
  kernels.packColours(
    colours,
    field,
    gains,
    srgb,
    rgba,
    sizePx,
    LIGHT_STEPS,
    HEIGHT_SPREAD / magnitude(heightM),
  );
  return takeBytes(rgba, fieldBytes);
}

/** Levelling off steep edges would lose the form of a heap or a tuft, so the smoothed height restores it. */
export function packNormals(
  { sizePx, texelM, surface, heightM }: Ground,
  smoothM: Field,
  bump: number,
): Uint8Array {
  const inputs = [heightM, smoothM, surface];
  const addresses = layOut(...inputs.map(({ byteLength }) => byteLength), heightM.byteLength);
  inputs.forEach((input, index) => put(addresses[index], input));
  kernels.packNormals(...addresses, sizePx, bump / (2 * texelM), STEEPEST);
  return takeBytes(addresses[inputs.length], heightM.byteLength);
}

export function srgbByte(light: number): number {
  return SRGB_BYTES[(saturate(light) * LIGHT_STEPS + 0.5) | 0];
}

export function unitByte(value: number): number {
  return (saturate(value) * 255 + 0.5) | 0;
}
