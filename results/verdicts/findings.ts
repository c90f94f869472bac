/** Compares one cell of a newer build with the same cell of the older, for the gate. */
import { figureOf } from '../figures/catalogue.ts';
import { showValue } from '../figures/show.ts';
import { isExact } from '../figures/followed.ts';
import { failureOf } from '../record/standing.ts';
import { sumOfSquares } from '../statistics/describe.ts';
import { hasWorsened, varyingChanges, type CostChange, type Pair } from './costs.ts';
import { describeError, newErrors } from './errors.ts';
import { isPictureRegression, pictureBetweenBuilds, type PictureChange } from './picture.ts';
import { meanFrameMs, samplesOf, SHORTEST_WINDOW_MS, whyUnfit, windowMsOf, type Side } from './side.ts';
import type { Versus } from './format.ts';
import { moveInWords, percentInWords, pictureInWords } from './words.ts';

export const MAX_SLOWDOWN = 0.1;
/** A change in CPU or GPU time of less than this share of the frame is below the cost of timing it. */
const NEGLIGIBLE_SHARE = 0.005;
/** Roughly the critical value of Student's t after many rounds. */
const LATE_T = 3.5;

const NO_SCORES: PictureChange = { verdict: 'unknown', gainDb: null, reason: 'one side has no score' };

export interface Limits {
  sameWithin: number;
  maxSlowdown: number;
  picturesAccepted: boolean;
}

export interface Findings {
  regressions: string[];
  /** What keeps it from passing, with what would settle it. */
  undecided: string[];
  /** What was not seen, though it may pass without. */
  unchecked: string[];
  picture: PictureChange | null;
  /** More trials could change the above. */
  open: boolean;
}

/** `versus` is absent where a side has no times. */
export function findingsOf(pair: Pair, versus: Versus | undefined, limits: Limits): Findings {
  const [before, after] = pair;
  const drawn = pair.every(({ cell }) => cell.replay);
  const picture = versus
    ? (versus.beside.picture ?? NO_SCORES)
    : drawn
      ? pictureBetweenBuilds(before.cell, after.cell)
      : null;
  const found: Findings = { regressions: [], undecided: [], unchecked: [], picture, open: false };

  const failure = failureOf(after.cell);
  if (failure !== null && failureOf(before.cell) === null) found.regressions.push(`now fails: ${failure}`);
  found.regressions.push(
    ...newErrors(before.errors, after.errors).map((error) => `new ${describeError(error)}`),
  );
  if (picture && isPictureRegression(picture) && !limits.picturesAccepted)
    found.regressions.push(`draws ${pictureInWords(picture)}${picture.reason ? `: ${picture.reason}` : ''}`);
  else if (picture?.verdict === 'unknown')
    found.unchecked.push(`the pictures could not be compared: ${picture.reason}`);
  else if (picture?.reason && !isPictureRegression(picture))
    found.unchecked.push(`the pictures were compared in part: ${picture.reason}`);
  for (const error of before.errors ? [] : (after.errors ?? []))
    found.unchecked.push(
      `the older side's errors were not watched, so this may be a new ${describeError(error)}`,
    );
  // The times of a build that draws something else are not worth more trials.
  const isBroken = found.regressions.length > 0;

  if (versus) {
    judgeSpeed(pair, versus, limits, found);
    if (versus.between === 'builds') judgeCosts(pair, versus, limits, found);
    else found.unchecked.push('the device or the switches differ, so no cost but the frame time was judged');
  } else if (!isBroken) found.undecided.push(whyNotJudged(pair));
  return {
    ...found,
    open: found.open && !isBroken,
    undecided: found.regressions.length > 0 ? [] : found.undecided,
  };
}

function judgeSpeed(pair: Pair, versus: Versus, { maxSlowdown }: Limits, found: Findings): void {
  const { verdict, interval, pinned, text } = versus;
  found.open = verdict === null || verdict === 'not-enough-data';
  if (verdict === 'slower') return void found.regressions.push(text);
  if (verdict === 'too-short') {
    const times = Math.ceil((2 * SHORTEST_WINDOW_MS) / Math.min(...pair.map(windowMsOf)));
    return void found.undecided.push(`${text}; make the scenario ${times} times as long`);
  }
  if (interval === null) return void found.undecided.push('a verdict needs two trials on each side');
  if (pinned === 'both' || pinned === 'cell') {
    if (1 / versus.ratio > 1 + maxSlowdown)
      found.undecided.push(
        'the newer side was paced at a lower rate; give both the same display and targetHz',
      );
    return void found.unchecked.push('frames kept up with the paced rate, which hides their cost on the GPU');
  }
  if (1 / interval[0] <= 1 + maxSlowdown) return;
  found.open = true;
  const remedy = remedyFor(pair, 'frameMs', 1 / versus.ratio, 1 + maxSlowdown);
  found.undecided.push(`a slowdown of ${percentInWords(maxSlowdown)} is not ruled out: ${text}; ${remedy}`);
}

function judgeCosts(pair: Pair, { beside }: Versus, limits: Limits, found: Findings): void {
  const { sameWithin, maxSlowdown } = limits;
  if (pair.some((side) => windowMsOf(side) < SHORTEST_WINDOW_MS))
    found.unchecked.push('the trials were too short to judge CPU time, memory or energy');
  for (const [metric, change] of Object.entries(varyingChanges(pair, maxSlowdown)))
    if (hasWorsened(metric, change))
      found.unchecked.push(`${moveInWords(metric, change)}, in a count that varies too much to judge`);
  const frameMs = meanFrameMs(pair[0]);
  for (const [metric, change] of Object.entries(beside.costs)) {
    if (isExact(metric)) {
      if (hasWorsened(metric, change)) found.regressions.push(moveInWords(metric, change));
      continue;
    }
    const { from, ratio, interval } = change;
    if (!interval || ratio === null) continue;
    const isTime = metric === 'cpuMs' || /^(gpu|app)Ms\./.test(metric);
    const negligible = isTime ? (NEGLIGIBLE_SHARE * frameMs) / from : 0;
    if (hasWorsened(metric, change) && ratio > 1 + Math.max(sameWithin, negligible)) {
      found.regressions.push(moveInWords(metric, change));
    } else if (interval[1] > 1 + Math.max(maxSlowdown, negligible)) {
      found.open = true;
      // A paced frame hides CPU time, so the rise that would slow the frame by the limit must be ruled out too.
      const mostCpu = metric === 'cpuMs' ? 1 + maxSlowdown * Math.max(1, frameMs / from) : Infinity;
      const doubt = riseNotRuledOut(metric, change, maxSlowdown);
      if (interval[1] > mostCpu)
        found.undecided.push(`${doubt}; ${remedyFor(pair, 'cpuMs', ratio, mostCpu)}`);
      else if (found.regressions.length === 0) found.unchecked.push(doubt);
    }
  }
}

function riseNotRuledOut(metric: string, { from, to }: CostChange, maxSlowdown: number): string {
  const measured = [from, to].map((value) => showValue(metric, value)).join(', then ');
  return `a rise of ${percentInWords(maxSlowdown)} in ${figureOf(metric).name} is not ruled out (${measured})`;
}

/** How many trials would put the interval on one side of `limit`, or clear of no change, at the noise so far. */
function remedyFor(pair: Pair, metric: 'frameMs' | 'cpuMs', ratio: number, limit: number): string {
  const variances = pair.map(({ trials }) => {
    const logs = trials.flatMap(({ metrics }) => (metrics[metric] ? [Math.log(metrics[metric])] : []));
    return sumOfSquares(logs) / (logs.length - 1);
  });
  const margin = Math.max(Math.log(limit / ratio), Math.log(ratio));
  const needed = (LATE_T ** 2 * (variances[0] + variances[1])) / margin ** 2;
  const taken = Math.max(...pair.map(({ trials }) => samplesOf(trials).length));
  return `about ${Math.ceil(Math.max(needed, 1.5 * taken, 5))} trials a side should settle it, or a quieter device`;
}

function whyNotJudged([before, after]: Pair): string {
  const describe = (side: Side, which: string): string[] => {
    const [reason, failure] = [whyUnfit(side), failureOf(side.cell)];
    const state = reason === 'not measured' ? 'was not measured' : reason;
    return reason ? [`the ${which} side ${state}${failure === null ? '' : `: ${failure}`}`] : [];
  };
  return describe(after, 'newer')[0] ?? describe(before, 'older')[0];
}
