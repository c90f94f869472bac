import { psnrDb } from '../psnr.ts';
import type { Quality } from './protocol.ts';
import { maskedSsim } from './ssim.ts';

/** Scores a picture against the reference, over the pixels where the alpha of `mask` is not 0. All are RGBA. */
export function scoreQuality(
  picture: ArrayLike<number>,
  reference: ArrayLike<number>,
  mask: Uint8Array,
  width: number,
): Quality {
  let squaredError = 0;
  let channels = 0;
  for (let offset = 0; offset < picture.length; offset += 4) {
    if (mask[offset + 3] === 0) continue;
    for (let channel = offset; channel < offset + 3; channel++)
      squaredError += (picture[channel] - reference[channel]) ** 2;
    channels += 3;
  }
  if (channels === 0) return { psnrDb: null, ssim: null };
  return { psnrDb: psnrDb(squaredError / channels), ssim: maskedSsim(picture, reference, mask, width) };
}
