import type { MaterialMap } from '../../../runtime/surface/format.ts';
import { addressOf, allocate, kernels, put, takeBytes } from '../../simd/kernels.ts';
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
  const totals = allocate(4 * COARSE_PX ** 2);
  kernels.occlude(
    ...[surface, depthM, totals].map(addressOf),
    sizePx,
    COARSE_PX,
    occlusion / magnitude(depthM),
  );
  const gains = allocate(sizePx ** 2 / 4);
  meanSrgb.forEach((byte, channel) => {
    const target = srgbToLinear(byte) * (sizePx / COARSE_PX) ** 2;
    const coarse = slowPart(totals.filter((_, at) => at % 4 === channel)).map((light) => target / light);
    gains.set(enlarge(coarse, sizePx / 4), (channel * gains.length) / 4);
  });
  const rgba = allocate(heightM.length);
  const addresses = [...[surface, heightM, gains].map(addressOf), put(SRGB_BYTES), addressOf(rgba)];
  kernels.packColours(...addresses, sizePx, LIGHT_STEPS, HEIGHT_SPREAD / magnitude(heightM));
  return takeBytes(rgba);
}

/** Levelling off steep edges would lose the form of a heap or a tuft, so the smoothed height restores it. */
export function packNormals(
  { sizePx, texelM, surface, heightM }: Ground,
  smoothM: Field,
  bump: number,
): Uint8Array {
  const rgba = allocate(heightM.length);
  kernels.packNormals(
    ...[heightM, smoothM, surface, rgba].map(addressOf),
    sizePx,
    bump / (2 * texelM),
    STEEPEST,
  );
  return takeBytes(rgba);
}

export function srgbByte(light: number): number {
  return SRGB_BYTES[(saturate(light) * LIGHT_STEPS + 0.5) | 0];
}

export function unitByte(value: number): number {
  return (saturate(value) * 255 + 0.5) | 0;
}
