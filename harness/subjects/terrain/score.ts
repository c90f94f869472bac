import { meanError } from '../../../results/pictures/flip/flip.ts';
import { flipErrorsInWorker } from '../../../results/pictures/flip/pool.ts';
import type { Pixels } from '../../../results/pictures/pixels.ts';
import { signatureOf } from '../../../results/pictures/signature.ts';
import type { Replay } from '../../../results/record/format.ts';
import { mean } from '../../../results/statistics/describe.ts';
import type { ReferencePicture } from '../../../runtime/measure/protocol.ts';
import { scoreQuality } from '../../../runtime/measure/quality.ts';
import { psnrDb } from '../../../runtime/psnr.ts';
import { decodePng } from '../png.ts';
import { UnsupportedError } from '../program.ts';
import type { Player, Replayed } from '../subject.ts';

interface ScoredFrame {
  picture: Pixels;
  expected: Pixels;
  mask: Pixels;
}

/** The signature is of the reference: a commit that broke both it and the picture would leave every score unchanged. */
export async function scoreReplay(
  { reference, look, framePngs = [], quality, missing }: Replayed,
  picture: Pixels,
  player: Player,
): Promise<Partial<Replay>> {
  const own = reference && (await withReference(picture, reference));
  const signature = own && signatureOf([{ picture: own.expected }]);
  if (!look && own) return { quality: { ...quality, flip: await flipOf([own]) }, signature };
  if (!look) {
    const reason = "this build's page does not return its reference picture";
    return { quality: { ...quality, flip: null }, missing: { ...missing, flip: reason } };
  }

  const bests = await player
    .reference(look)
    .catch((error: unknown) => (error instanceof UnsupportedError ? error : Promise.reject(error)));
  if (bests instanceof Error) {
    // A device that has only the low tier is still measured.
    const unscored = { psnrDb: null, ssim: null, flip: null, shimmer: null };
    const reasons = Object.keys(unscored).map((key) => [
      key,
      `the device cannot draw the reference: ${bests.message}`,
    ]);
    return {
      quality: unscored,
      ownQuality: quality,
      signature,
      missing: { ...missing, ...Object.fromEntries(reasons) },
    };
  }
  const frames = await Promise.all(
    bests.map(async (best, index) => {
      const png = framePngs[index];
      return withReference(png ? await decodePng(png) : picture, best);
    }),
  );
  const isStill = frames.length === 1;
  return {
    quality: await scoreFrames(frames),
    ownQuality: quality,
    signature,
    missing: isStill ? { ...missing, shimmer: 'nothing moves in this scene' } : missing,
  };
}

/** Several frames come in pairs. The first of each is scored, and the second shows how the error changes. */
export async function scoreFrames(frames: ScoredFrame[]): Promise<Replay['quality']> {
  const firsts = frames.filter((_, index) => index % 2 === 0);
  const flip = flipOf(firsts);
  const scores = firsts.map(({ picture, expected, mask }) =>
    scoreQuality(picture.data, expected.data, alphaOf(mask), picture.width),
  );
  const squaredError = meanOfKnown(scores.map(({ psnrDb: db }) => db && 255 ** 2 / 10 ** (db / 10)));
  const squaredChange = meanOfKnown(
    frames.map((frame, index) => (index % 2 === 1 ? squaredChangeOfError(frames[index - 1], frame) : null)),
  );
  return {
    psnrDb: squaredError && psnrDb(squaredError),
    ssim: meanOfKnown(scores.map(({ ssim }) => ssim)),
    flip: await flip,
    shimmer: squaredChange && Math.sqrt(squaredChange),
  };
}

async function withReference(picture: Pixels, { png, maskPng }: ReferencePicture): Promise<ScoredFrame> {
  const [expected, mask] = await Promise.all([png, maskPng].map(decodePng));
  return { picture, expected, mask };
}

async function flipOf(frames: ScoredFrame[]): Promise<number | null> {
  const errors = frames.map(async ({ picture, expected, mask }) =>
    meanError(await flipErrorsInWorker(expected, picture), mask),
  );
  return meanOfKnown(await Promise.all(errors));
}

function alphaOf({ data }: Pixels): Uint8Array {
  const alphas = new Uint8Array(data.length);
  for (let at = 0; at < data.length; at += 4) alphas[at + 3] = data[at];
  return alphas;
}

/** The mean over the pixels that are terrain in both frames. NaN if there are none. */
function squaredChangeOfError(before: ScoredFrame, after: ScoredFrame): number {
  let [total, channels] = [0, 0];
  for (let pixel = 0; pixel < before.mask.data.length; pixel += 4) {
    if (before.mask.data[pixel] === 0 || after.mask.data[pixel] === 0) continue;
    for (let at = pixel; at < pixel + 3; at++, channels++) {
      const error = after.picture.data[at] - after.expected.data[at];
      total += (error - (before.picture.data[at] - before.expected.data[at])) ** 2;
    }
  }
  return total / channels;
}

function meanOfKnown(values: (number | null)[]): number | null {
  const known = values.filter((value): value is number => Number.isFinite(value));
  return known.length > 0 ? mean(known) : null;
}
