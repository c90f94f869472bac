/** One cell against its baseline: its speed, and what else changed. */
import type { TrialMetrics } from '../measures/metrics.ts';
import type { Rule, SpeedComparison } from '../statistics/compare.ts';
import type { Interval } from '../statistics/describe.ts';
import { countChange, countChanges, noisyChanges } from './costs.ts';
import type { Comparer, CostChanges, Pair } from './costs.ts';
import { newErrors } from './errors.ts';
import type { Beside, Speed, Versus } from './format.ts';
import { isPictureRegression, pictureBetweenBuilds, pictureBetweenConfigs } from './picture.ts';
import { isHeld, isPinned, samplesOf, SHORTEST_WINDOW_MS, windowMsOf } from './side.ts';
import { besideInWords, speedInWords } from './words.ts';

/** The costs that are judged between two configs, besides their speed. Between builds, every cost that a series follows is judged. */
const COSTS_OF_CONFIGS: (keyof TrialMetrics)[] = ['cpuMs', 'pssKb', 'mjPerFrame'];
/** The longest that a fence is assumed to signal late. */
const LONGEST_FENCE_DELAY_MS = 5;

export interface Terms extends Rule {
  /** Whether a pair is one cell in two builds. */
  isAcrossBuilds(pair: Pair): boolean;
  picturesAccepted?: boolean;
}

export function judge(pairs: Pair[], compare: Comparer, terms: Terms): Versus[] {
  const { sameWithin, comparisons, isAcrossBuilds, picturesAccepted } = terms;
  const rule = { sameWithin, comparisons };
  const speeds = compare(({ trials }) => samplesOf(trials), rule);
  const noisy = noisyChanges(pairs, compare, rule, pairs.some(isAcrossBuilds) ? undefined : COSTS_OF_CONFIGS);
  return pairs.map((pair, index) => {
    const between = isAcrossBuilds(pair) ? 'builds' : 'configs';
    const windowMs = Math.min(...pair.map(windowMsOf));
    const isTimed = windowMs >= SHORTEST_WINDOW_MS;
    const beside = besideOf(pair, between, isTimed ? noisy[index] : {}, sameWithin);
    const otherPicture = between === 'builds' && !picturesAccepted && isPictureRegression(beside.picture);
    const otherWork = otherPicture || beside.newErrors.length > 0;

    const found = allowForCap(speeds[index], pinnedSide(pair, speeds[index]));
    const speed = isTimed ? found : allowForShortWindow(found, windowMs);
    if (otherWork && speed.verdict === 'faster') speed.verdict = 'withheld';
    const [text, rest] = [speedInWords(speed, sameWithin, windowMs), besideInWords(beside, !otherWork)];
    const sentence = rest ? `${text}, with ${rest}` : text;
    return { ...speed, baselineId: pair[0].cell.id, between, beside, text, sentence };
  });
}

function besideOf(pair: Pair, between: Versus['between'], noisy: CostChanges, sameWithin: number): Beside {
  const [before, after] = pair.map(({ cell }) => cell);
  const [from, to] = [before, after].map(({ replay }) => replay?.counters.gpuBytes);
  return {
    picture: (between === 'builds' ? pictureBetweenBuilds : pictureBetweenConfigs)(before, after),
    gpuBytes: from && to ? countChange(from, to, sameWithin) : null,
    memory: noisy.pssKb ?? null,
    energy: noisy.mjPerFrame ?? null,
    costs: between === 'builds' ? { ...noisy, ...countChanges(pair, sameWithin) } : noisy,
    newErrors: newErrors(pair[0].errors, pair[1].errors),
  };
}

function allowForCap(comparison: SpeedComparison, pinned: Speed['pinned']): Speed {
  // A side that wins even while pinned would only win by more if uncapped, so that verdict stands.
  const winner = comparison.ratio > 1 ? 'cell' : 'baseline';
  const decisive = comparison.verdict === 'faster' || comparison.verdict === 'slower';
  if (pinned === null || (decisive && pinned === winner)) return { ...comparison, pinned };
  // Against one pinned side, more trials can still show that the other falls behind.
  const open = comparison.verdict === null || (comparison.verdict === 'not-enough-data' && pinned === winner);
  return { ...comparison, verdict: open ? comparison.verdict : 'capped', pinned };
}

/** Only a gap that the fence's delay could not make is a verdict, and its interval takes that delay in. */
function allowForShortWindow(speed: Speed, windowMs: number): Speed {
  const slack = 1 + LONGEST_FENCE_DELAY_MS / windowMs;
  const [low, high] = speed.interval ?? [0, Infinity];
  const interval: Interval = [low / slack, high * slack];
  const stands = speed.verdict === 'faster' ? interval[0] > 1 : speed.verdict === 'slower' && interval[1] < 1;
  if (stands) return { ...speed, interval };
  // More trials may yet show such a gap, but never that the two are the same.
  const mayStand = speed.verdict !== 'capped' && Math.max(speed.ratio, 1 / speed.ratio) > slack ** 2;
  return mayStand && speed.interval
    ? { ...speed, interval, verdict: 'not-enough-data' }
    : { ...speed, interval: null, verdict: speed.verdict === null ? null : 'too-short' };
}

function pinnedSide(pair: Pair, { verdict }: SpeedComparison): Speed['pinned'] {
  // An app that falls from one cap to a lower one is slower, but two at one cap are never the same.
  if (verdict === 'same' && pair.some(({ trials }) => isHeld(trials))) return 'both';
  const [baseline, cell] = pair.map(({ trials }) => isPinned(trials));
  if (baseline) return cell ? 'both' : 'baseline';
  return cell ? 'cell' : null;
}
