/** The answer for configs that share a baseline. */
import { showValue } from '../figures/show.ts';
import { figure, fixed } from '../text/format.ts';
import { lossAtSamePsnr } from '../verdicts/picture.ts';
import { besideInWords } from '../verdicts/words.ts';
import { leaders } from './field.ts';
import { byReference, frontier, whatDiffers } from './frontier.ts';
import type { Row, Timed } from './rows.ts';
import { against, labelsOf, list, PACED_HIDES, type Answer } from './words.ts';

/** `field` is fastest first. */
export function bestOf(field: Timed[]): Answer {
  const [first] = field;
  if (field.length === 1) return { headline: alone(first), details: [] };
  const capped = field.filter((row) => row.capped);
  if (capped.length > 1) return allKeepUp(capped);
  const tied = leaders(field);
  const gain = first.versus?.verdict === 'faster' ? against(first) : undefined;
  if (tied.length === 1) {
    return { headline: `${first.label} is the fastest${gain ? `: ${gain}` : ''}.`, details: price(field) };
  }
  const names = labelsOf(tied);
  const areSame =
    tied.some((row) => row.isBaseline) &&
    tied.every((row) => row.isBaseline || row.versus?.verdict === 'same');
  const headline = areSame
    ? `${names} are the fastest, and the same in speed.`
    : tied.length < field.length
      ? `${names} share the lead: these trials cannot separate them.`
      : `No clear winner: these trials cannot separate ${names}.`;
  const lead = gain
    ? `${first.label} is ${gain}.`
    : `${first.label} has the lowest time, ${figure(first.metrics.frameMs)} ms a frame.`;
  return { headline, details: [lead, ...price(field)] };
}

export function alone({
  label,
  metrics: { frameMs, sustainedFps, peakFps, timeToThrottleS },
}: Timed): string {
  if (sustainedFps === null) return `${label} takes ${figure(frameMs)} ms a frame.`;
  const heat =
    timeToThrottleS === null ? '' : `, and throttles after ${fixed(timeToThrottleS / 60, 1)} minutes`;
  return `${label} sustains ${figure(sustainedFps)} fps of its peak ${figure(peakFps)}${heat}.`;
}

function allKeepUp(capped: Timed[]): Answer {
  const [frugal] = capped
    .filter(({ metrics }) => metrics.mjPerFrame !== null)
    .sort((a, b) => Number(a.metrics.mjPerFrame) - Number(b.metrics.mjPerFrame));
  return {
    headline: `${labelsOf(capped)} keep up with ${fixed(capped[0].metrics.pacedHz, 0)} fps.`,
    details: [
      ...(frugal
        ? [`${frugal.label} has the lowest energy, ${figure(frugal.metrics.mjPerFrame)} mJ a frame.`]
        : []),
      PACED_HIDES,
    ],
  };
}

/** What the fastest gives up, and what a better picture would cost. */
export function price(field: Timed[]): string[] {
  const [first] = field;
  const { versus, quality } = first;
  // A score against another reference than the baseline's is explained below.
  const isUnranked = quality.psnrDb !== null && versus?.beside.picture?.verdict === 'unknown';
  const beside = versus ? besideInWords({ ...versus.beside, ...(isUnranked && { picture: null }) }) : '';
  const cost = beside ? [`${first.label} comes with ${beside}.`] : [];
  const groups = byReference(field);
  const [peers, ...apart] = groups;
  if (peers?.[0] !== first) return cost;
  if (apart.length === 0) return [...cost, ...betterPictures(peers, 'None')];
  const unranked = `${first.label} scores ${showValue('psnrDb', Number(quality.psnrDb))}, which is not ranked against ${labelsOf(apart.flat())}: their references differ in ${list(whatDiffers(groups))}.`;
  return [...cost, ...betterPictures(peers, 'None with the same reference'), unranked];
}

function betterPictures(peers: Timed[], none: string): string[] {
  if (peers.length === 1) return [];
  const [first, ...better] = frontier(peers, ({ metrics }) => metrics.frameMs);
  if (better.length === 0) {
    const ahead = peers.filter(({ quality }) => lossAtSamePsnr(quality, first.quality));
    return ahead.length === 0
      ? [`${none} has a better picture than ${first.label}.`]
      : [`By FLIP or SSIM, though not by PSNR, ${first.label} has a worse picture than ${labelsOf(ahead)}.`];
  }
  const speed = (row: Row): string =>
    row.isBaseline ? 'the baseline' : (row.versus?.text.replace(/ \(.*/, '') ?? 'no verdict');
  const steps = better.map((row) => `${row.label} (${fixed(row.quality.psnrDb, 1)} dB, ${speed(row)})`);
  return [
    `For a better picture than ${fixed(first.quality.psnrDb, 1)} dB, cheapest first: ${steps.join(', ')}.`,
  ];
}
