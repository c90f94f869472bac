// A one-pass ETC2 encoder for the modes that give each half of a block one colour and four brightnesses.
// A modifier moves all channels alike, so choosing it is a problem in one dimension: weighted brightness.
import { ETC_MODIFIERS } from '../../../runtime/surface/blocks/etc2.ts';
import { type Block, type Channels, expand5, isSmooth, quantise } from './block.ts';
import { encodeEac } from './eac.ts';
import { encodePlanar } from './planar.ts';

/** The texels of the left, right, top and bottom halves. */
const HALVES = Uint8Array.from(
  [0, 2].flatMap((x) => [0, 1, 4, 5, 8, 9, 12, 13].map((texel) => texel + x)).concat([...Array(16).keys()]),
);

/** The best texel index, its modifier and its squared error, at `512 * table + 256 + brightness above the base`. */
const BEST_INDEX = Uint8Array.from({ length: 8 * 512 }, (_, at) => {
  const misses = ETC_MODIFIERS[at >> 9].map((modifier) => Math.abs((at & 511) - 256 - modifier));
  return misses.indexOf(Math.min(...misses));
});
const BEST_MODIFIER = Int16Array.from(BEST_INDEX, (index, at) => ETC_MODIFIERS[at >> 9][index]);
const ERROR = Int32Array.from(BEST_MODIFIER, (modifier, at) => ((at & 511) - 256 - modifier) ** 2);

/** By a half's largest distance from its mean: the last table that falls short of it. It or the next is best. */
const FIRST_TABLE = Uint8Array.from({ length: 256 }, (_, reach) =>
  Math.min(
    6,
    Math.max(
      0,
      ETC_MODIFIERS.findLastIndex(([, large]) => large < 0.9 * reach),
    ),
  ),
);

const brightness = new Int32Array(16);
/** For each half: the red, green and blue of its base colour, and its table. */
const fits = new Int32Array(8);

/** `blocks` has 16 RGBA texels for each block. */
export function encodeEtc2(blocks: Uint32Array, weights: Channels): Uint8Array {
  const out = new DataView(new ArrayBuffer(blocks.length));
  const [red, green, blue, alpha] = Array.from({ length: 4 }, () => new Int32Array(16));
  const block = { red, green, blue, alpha };
  for (let first = 0; first < blocks.length; first += 16) {
    for (let i = 0; i < 16; i++) {
      const texel = blocks[first + i];
      red[i] = texel & 255;
      green[i] = (texel >> 8) & 255;
      blue[i] = (texel >> 16) & 255;
      alpha[i] = texel >>> 24;
    }
    encodeBlock(block, weights, out, first);
  }
  return new Uint8Array(out.buffer);
}

function encodeBlock(block: Block, weights: Channels, out: DataView, byteOffset: number): void {
  encodeEac(block.alpha, out, byteOffset);
  if (isSmooth(block, 4)) return encodePlanar(block, out, byteOffset + 8);

  const { red, green, blue } = block;
  const weightR = (256 * weights.red) | 0;
  const weightB = (256 * weights.blue) | 0;
  const weightG = 256 - weightR - weightB;
  for (let i = 0; i < 16; i++) {
    brightness[i] = (weightR * red[i] + weightG * green[i] + weightB * blue[i] + 128) >> 8;
  }
  const flip = weightR * rowBias(red) + weightG * rowBias(green) + weightB * rowBias(blue) > 0 ? 1 : 0;
  fitHalf(block, 2 * flip);
  fitHalf(block, 2 * flip + 1);
  const header = quantiseBases() | (fits[3] << 5) | (fits[7] << 2) | flip;

  let indices = 0;
  for (let half = 0; half < 2; half++) {
    const base =
      (weightR * fits[4 * half] + weightG * fits[4 * half + 1] + weightB * fits[4 * half + 2] + 128) >> 8;
    const origin = 512 * fits[4 * half + 3] + 256 - base;
    for (let i = 0; i < 8; i++) {
      const texel = HALVES[16 * flip + 8 * half + i];
      const index = BEST_INDEX[origin + brightness[texel]];
      indices |= ((index & 1) | ((index & 2) << 15)) << (4 * (texel & 3) + (texel >> 2));
    }
  }
  out.setInt32(byteOffset + 8, header);
  out.setInt32(byteOffset + 12, indices);
}

/** Positive where top and bottom differ more than left and right. */
function rowBias(channel: Int32Array): number {
  const falling = quadrant(channel, 0) - quadrant(channel, 10);
  const rising = quadrant(channel, 2) - quadrant(channel, 8);
  return falling * rising;
}

function quadrant(channel: Int32Array, corner: number): number {
  return channel[corner] + channel[corner + 1] + channel[corner + 4] + channel[corner + 5];
}

function fitHalf({ red, green, blue }: Block, half: number): void {
  let sumR = 0, sumG = 0, sumB = 0, sum = 0, min = 255, max = 0; // prettier-ignore
  for (let i = 8 * half; i < 8 * half + 8; i++) {
    const texel = HALVES[i];
    sumR += red[texel];
    sumG += green[texel];
    sumB += blue[texel];
    sum += brightness[texel];
    min = Math.min(min, brightness[texel]);
    max = Math.max(max, brightness[texel]);
  }
  // Between the mean and the middle of the range, so that a lone bright or dark texel stays within reach.
  const centre = (sum + 4 * (min + max) + 8) >> 4;
  const first = FIRST_TABLE[Math.max(max - centre, centre - min)];
  const origin = 512 * first + 256 - centre;
  let gain = 0, firstShift = 0, nextShift = 0; // prettier-ignore
  for (let i = 8 * half; i < 8 * half + 8; i++) {
    const at = origin + brightness[HALVES[i]];
    gain += ERROR[at] - ERROR[at + 512];
    firstShift += BEST_MODIFIER[at];
    nextShift += BEST_MODIFIER[at + 512];
  }
  const shift = gain > 0 ? nextShift : firstShift;
  const fit = 4 * (half & 1);
  fits[fit] = (sumR - shift + 4) >> 3;
  fits[fit + 1] = (sumG - shift + 4) >> 3;
  fits[fit + 2] = (sumB - shift + 4) >> 3;
  fits[fit + 3] = gain > 0 ? first + 1 : first;
}

/** Rounds the bases in `fits` to 5 bits where they are close enough, else to 4, and returns their header bits. */
function quantiseBases(): number {
  let differential = true;
  for (let channel = 0; channel < 3; channel++) {
    const delta = quantise(fits[4 + channel], 31) - quantise(fits[channel], 31);
    if (delta < -4 || delta > 3) differential = false;
  }
  let header = differential ? 2 : 0;
  for (let channel = 0; channel < 3; channel++) {
    const first = quantise(fits[channel], differential ? 31 : 15);
    const second = quantise(fits[4 + channel], differential ? 31 : 15);
    header |=
      (differential ? (first << 3) | ((second - first) & 7) : (first << 4) | second) << (24 - 8 * channel);
    fits[channel] = differential ? expand5(first) : 17 * first;
    fits[4 + channel] = differential ? expand5(second) : 17 * second;
  }
  return header;
}
