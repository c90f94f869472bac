/** Which of a cell's figures are followed, and what a change in each means. */
import { counterOf, figureOf } from './catalogue.ts';
import type { Cell } from '../record/format.ts';
import { cellMetrics, type MeasuredTrial } from '../measures/metrics.ts';
import { countedTrials, failureOf, keepsThrottling } from '../record/standing.ts';

/** Frame cost, energy and memory. The GPU's passes join them. */
const COSTS = ['frameMs', 'cpuMs', 'p95Ms', 'mjPerFrame', 'pssKb', 'graphicsKb', 'gpuMemoryKb'] as const;

/** A smaller change in an exact figure is only rounding, or a buffer that grew by a few bytes. */
const SMALLEST_COUNTER_CHANGE = 0.001;
const SMALLEST_DIFFERENCE: Record<string, number> = {
  'quality.psnrDb': 0.1,
  'quality.ssim': 0.001,
  'quality.flip': 0.001,
  'quality.shimmer': 0.05,
};

/** Whether a build draws what it should, without errors. Any change in these is looked at before the costs. */
const CHECKS = ['wrongPicture', 'failed', 'picture', 'world', 'pageErrors'];

/** As patterns, for messages. */
export const METRIC_NAMES = [
  ...COSTS,
  'gpuMs.PASS',
  'appMs.NAME',
  'appKb.NAME',
  'counters.NAME',
  'quality.psnrDb',
  'quality.ssim',
  'quality.flip',
  'quality.shimmer',
  ...CHECKS,
];

export function isFollowed(metric: string): boolean {
  const isNamed = METRIC_NAMES.includes(metric) || /^(gpuMs|appMs|appKb|counters)\../.test(metric);
  return isNamed && figureOf(metric).better !== 'none';
}

export function isCheck(metric: string): boolean {
  return CHECKS.includes(metric);
}

/** Its values are identifiers, so no change in it is an improvement. */
export function isNumbered(metric: string): boolean {
  return metric === 'picture' || metric === 'world';
}

export function isExact(metric: string): boolean {
  return isCheck(metric) || /^(counters|quality)\./.test(metric);
}

export function exactlyDiffers(metric: string, from: number, to: number): boolean {
  if (isCheck(metric)) return to !== from;
  return Math.abs(to - from) > (SMALLEST_DIFFERENCE[metric] ?? SMALLEST_COUNTER_CHANGE * Math.abs(from));
}

/** The noisy figures of some trials. Positive ones only, since their steps are ratios. */
export function costsOf(trials: MeasuredTrial[]): Record<string, number> {
  const metrics = cellMetrics(trials);
  const costs = [
    ...COSTS.map((name) => [name, metrics[name]] as const),
    ...Object.entries(metrics.gpuMsByPass ?? {}).map(([pass, ms]) => [`gpuMs.${pass}`, ms] as const),
    ...Object.entries(metrics.appFigures ?? {}).filter(([key]) => isFollowed(key)),
  ];
  return Object.fromEntries(
    costs.flatMap(([name, cost]) => (cost !== null && cost > 0 ? [[name, cost]] : [])),
  );
}

/** What a cell's untimed replay found. */
export function exactValuesOf({ replay }: Cell): Record<string, number> {
  if (!replay) return {};
  const values: Record<string, number> = {};
  for (const [name, count] of Object.entries(replay.counters))
    if (counterOf(name).better !== 'none' && !replay.inexact?.includes(name))
      values[`counters.${name}`] = count;
  for (const [name, score] of Object.entries(replay.quality))
    if (score !== null) values[`quality.${name}`] = score;
  return replay.correctness ? { ...values, wrongPicture: Number(!replay.correctness.passed) } : values;
}

/** 1 if the cell failed, and 0 once it has given a trial. A wrong picture has a series of its own. */
export function failedOf(cell: Cell, trials: MeasuredTrial[]): number | undefined {
  if (cell.replay?.correctness?.passed === false) return undefined;
  if (cell.failure !== null) return 1;
  return trials.length > 0 ? 0 : undefined;
}

/** Of a cell that failed, kept throttling or ran out of time, only the replay counts. */
export function valuesOf(cell: Cell, trials: MeasuredTrial[]): Record<string, number> {
  const sound = failureOf(cell) === null && !cell.missedDeadline && !keepsThrottling(trials);
  const failed = failedOf(cell, trials);
  return {
    ...(sound && costsOf(countedTrials(trials))),
    ...exactValuesOf(cell),
    ...(failed !== undefined && { failed }),
  };
}
