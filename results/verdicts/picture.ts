/** What became of the picture, between two configs or between two builds of one cell. */
import type { PictureChange } from './format.ts';
import { figureOf, isWorse } from '../figures/catalogue.ts';
import { showValue } from '../figures/show.ts';
import type { Cell, Replay } from '../record/format.ts';
import { compareSignatures } from '../pictures/signature.ts';
import { ownReferenceDifferences, referenceDifferences } from './reference.ts';

export type { PictureChange };

type Quality = Replay['quality'];

/** Pictures whose PSNR is this close are as good as each other. */
export const SAME_QUALITY_DB = 0.5;
/** PSNR can hold while these fall, as it does when a sharp picture is blurred. */
const SAME_SCORE = 0.005;
/** Another mesh moves the skyline by less than this share of the picture. */
const SAME_TERRAIN_SHARE = 0.01;

/** Two scores are comparable only if they have the same reference. Null where a config has no score. */
export function pictureBetweenConfigs(baseline: Cell, cell: Cell): PictureChange | null {
  const quality = qualityChange(baseline.replay, cell.replay);
  const differences = referenceDifferences(baseline, cell);
  if (!baseline.replay || !cell.replay || !quality || quality.verdict === 'identical') return quality;
  if (differences.length > 0)
    return unscored('unknown', `their references differ in ${differences.join(', ')}`);
  const loss = lossAtSamePsnr(baseline.replay.quality, cell.replay.quality);
  return loss ? { ...quality, verdict: 'worse', reason: loss } : quality;
}

/** Where an older build recorded no signature of its reference, a default that the commit changed still shows in its config. */
export function pictureBetweenBuilds(before: Cell, after: Cell): PictureChange {
  const change = pictureChange(before.replay, after.replay);
  const isSigned = before.replay?.signature && after.replay?.signature;
  const differences = ownReferenceDifferences(before, after);
  if (change.gainDb === null || change.verdict === 'identical' || isSigned || differences.length === 0)
    return change;
  return unscored('changed', `the reference differs in ${differences.join(', ')}`);
}

/** Between two pictures that were scored against one reference. Null unless both have a score. */
function qualityChange(before: Replay | null, after: Replay | null): PictureChange | null {
  if (!before || !after || before.quality.psnrDb === null || after.quality.psnrDb === null) return null;
  const gainDb = after.quality.psnrDb - before.quality.psnrDb;
  // The thumbnail outlives pruning, and an equal score rules out what a thumbnail would hide.
  if (gainDb === 0 && before.picture.thumbnail === after.picture.thumbnail)
    return { verdict: 'identical', gainDb };
  if (Math.abs(gainDb) <= SAME_QUALITY_DB) return { verdict: 'as-good', gainDb };
  return { verdict: gainDb > 0 ? 'better' : 'worse', gainDb };
}

/** Between two builds of one cell. A score counts only if the reference itself stayed the same. */
export function pictureChange(before: Replay | null, after: Replay | null): PictureChange {
  if (!before || !after) return unscored('unknown', 'one side has no picture');
  if (!before.look !== !after.look) return pictureChange(onOwnScale(before), onOwnScale(after));
  const quality = qualityChange(before, after);
  if (quality?.verdict === 'identical') return quality;
  if (!quality && before.picture.full !== null && before.picture.full === after.picture.full)
    return unscored('identical');
  const tiles = before.signature && after.signature && compareSignatures(before.signature, after.signature);
  const reason = viewChange(before, after);
  if (reason) return unscored('changed', reason);
  if (tiles?.verdict === 'changed')
    return unscored(
      'changed',
      `${share(tiles.changedShare)} of the ${quality ? 'reference' : 'picture'} differs`,
    );
  const loss = quality?.verdict === 'worse' ? undefined : otherLoss(before.quality, after.quality);
  if (quality && loss) return { ...quality, verdict: 'worse', reason: loss };
  if (quality && (quality.verdict === 'worse' || tiles?.verdict === 'same')) return quality;
  if (quality) return { ...quality, reason: 'one side has no record of its reference picture' };
  if (!tiles) return unscored('unknown', 'one side has no record of how its loads differ');
  const blind = `${share(tiles.blindShare)} of the picture differs too much between loads of one build`;
  if (tiles.verdict === 'unknown') return unscored('unknown', blind);
  return unscored('as-good', tiles.blindShare > 0 ? blind : undefined);
}

export function isPictureRegression(change: PictureChange | null): boolean {
  return change?.verdict === 'worse' || change?.verdict === 'changed';
}

/** An older build scores a picture only against its own tier and mesh. */
function onOwnScale(replay: Replay): Replay {
  return { ...replay, look: undefined, quality: replay.ownQuality ?? replay.quality };
}

/** Of two pictures that have a score. What FLIP or SSIM finds worse where PSNR calls them as good, in words. */
export function lossAtSamePsnr(before: Quality, after: Quality): string | undefined {
  const gainDb = Number(after.psnrDb) - Number(before.psnrDb);
  return Math.abs(gainDb) <= SAME_QUALITY_DB ? otherLoss(before, after) : undefined;
}

function otherLoss(before: Quality, after: Quality): string | undefined {
  for (const key of ['flip', 'ssim'] as const) {
    const [from, to] = [before[key], after[key]];
    if (typeof from !== 'number' || typeof to !== 'number') continue;
    if (isWorse(key, from, to) && Math.abs(to - from) > SAME_SCORE)
      return `${figureOf(key).head} went from ${showValue(key, from)} to ${showValue(key, to)}`;
  }
  return undefined;
}

/** A smaller canvas, or less terrain in it, is less work that a score over the terrain's pixels cannot see. */
function viewChange(...replays: [before: Replay, after: Replay]): string | undefined {
  const [before, after] = replays.map(({ counters }) => counters);
  if (Math.abs(after.terrainPixelShare - before.terrainPixelShare) > SAME_TERRAIN_SHARE)
    return `terrain covers ${share(after.terrainPixelShare)} of it, not ${share(before.terrainPixelShare)}`;
  // A page that resizes its canvas as it runs has another mean size at every load.
  const resizes = replays.every(({ inexact }) => inexact?.includes('canvasPixels'));
  if (!resizes && Math.abs(after.canvasPixels - before.canvasPixels) >= 1)
    return `the canvas has ${Math.round(after.canvasPixels)} pixels, not ${Math.round(before.canvasPixels)}`;
  return undefined;
}

function unscored(verdict: PictureChange['verdict'], reason?: string): PictureChange {
  return { verdict, gainDb: null, ...(reason && { reason }) };
}

function share(value: number): string {
  return `${Number((100 * value).toPrecision(2))}%`;
}
