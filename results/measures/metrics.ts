import { groupBy } from '../../system/collections.ts';
import type { Cell, Mode, Run, Trial } from '../record/format.ts';
import { pacing, PACING_METRICS } from './pacing.ts';
import { soak, SOAK_METRICS } from './soak.ts';
import { knownValues, timedMeans, type TimedMeans } from './telemetry.ts';
import { canShowThrottling } from './throttling.ts';
import { undisturbedFrames } from './timeline.ts';
import { geometricMean, mean } from '../statistics/describe.ts';

const ENERGY_METRICS = ['watts', 'mjPerFrame'] as const;
/** Read once the timed frames are over, under the same keys as the telemetry. */
const MEMORY_METRICS = ['pssKb', 'graphicsKb', 'gpuMemoryKb', 'jsHeapKb'] as const;

export const TRIAL_METRICS = [
  'frameMs',
  'cpuMs',
  ...PACING_METRICS,
  ...ENERGY_METRICS,
  ...MEMORY_METRICS,
  ...SOAK_METRICS,
] as const;

type TrialMetric = (typeof TRIAL_METRICS)[number];

/** The noisy figures that can be limited. A summary has each one's interval. */
export const LIMITED_METRICS = [
  'frameMs',
  'cpuMs',
  'p50Ms',
  'p95Ms',
  'p99Ms',
  'watts',
  'mjPerFrame',
  'pssKb',
  'graphicsKb',
  'gpuMemoryKb',
  'jsHeapKb',
] as const;

/** The figures computed from one trial's raw frames and samples. A figure that the trial cannot give is absent. */
export type TrialMetrics = Partial<Record<TrialMetric, number>> & TimedMeans;

/** A trial with its metrics in place of its raw frames and samples. */
export type MeasuredTrial = Omit<Trial, 'frameMs' | 'cpuMs' | 'countsByFrame' | 'samples'> & {
  metrics: TrialMetrics;
};

export interface MeasuredRun {
  run: Run;
  cells: Cell[];
  /** Excluded trials too: `countedTrials` gives those that count. */
  trials: MeasuredTrial[];
}

function hasMeanOnly({ marks = [] }: Pick<Trial, 'marks'>): boolean {
  return marks.some(({ kind }) => kind === 'mean-only');
}

export function measureTrial(whole: Trial, mode: Mode): MeasuredTrial {
  const { frameMs: allFrameMs, cpuMs, ...trial } = whole;
  delete trial.countsByFrame;
  delete trial.samples;
  if (trial.pruned) return { ...trial, metrics: trial.pruned.metrics };
  const frameMs = undisturbedFrames(whole).map(({ value }) => value);
  const metrics: TrialMetrics = timedMeans(whole);
  if (cpuMs.length > 0) metrics.cpuMs = mean(cpuMs);
  if (mean(frameMs) > 0) {
    metrics.frameMs = mean(frameMs);
    // A saturated frame's time is only its share of a batch, so its spread means nothing.
    if (mode === 'paced' && !hasMeanOnly(trial)) Object.assign(metrics, pacing(frameMs, trial));
    if (trial.soak) Object.assign(metrics, soak(whole));
    metrics.watts = metrics['timed.powerW'] ?? NaN;
    metrics.mjPerFrame = metrics.watts * mean(allFrameMs);
  }
  for (const key of MEMORY_METRICS) metrics[key] = trial.telemetry.after[key]?.value ?? undefined;
  const known = Object.entries(metrics).filter(([, value]) => Number.isFinite(value));
  return { ...trial, metrics: Object.fromEntries(known) };
}

/** Across a cell's trials, each of which weighs the same. */
export interface CellMetrics extends Record<TrialMetric, number | null> {
  fps: number | null;
  pacedHz: number | null;
  refreshHz: number | null;
  /** Passes can overlap, so never sum them. */
  gpuMsByPass: Record<string, number> | null;
  /** Only an app has these. */
  appFigures?: Record<string, number>;
}

export function cellMetrics(trials: MeasuredTrial[]): CellMetrics {
  const across = (
    pick: (trial: MeasuredTrial) => number | null | undefined,
    average = mean,
  ): number | null => {
    const values = trials.map(pick).filter((value) => typeof value === 'number');
    return values.length > 0 ? average(values) : null;
  };
  const means = TRIAL_METRICS.map((key) => [key, across((trial) => trial.metrics[key])]);
  // Geometric, so that the ratio of two cells' figures is the ratio that their comparison reports.
  const frameMs = across((trial) => trial.metrics.frameMs, geometricMean);
  const appFigures = meansOf(trials, 'appFigures');
  return {
    ...(Object.fromEntries(means) as Record<TrialMetric, number | null>),
    frameMs,
    fps: frameMs && 1000 / frameMs,
    pacedHz: across((trial) => trial.pacedHz),
    refreshHz: across((trial) => trial.refreshHz),
    gpuMsByPass: meansOf(trials, 'gpuMsByPass'),
    ...(appFigures && { appFigures }),
  };
}

function meansOf(
  trials: MeasuredTrial[],
  field: 'gpuMsByPass' | 'appFigures',
): Record<string, number> | null {
  const timings = trials.flatMap((trial) => Object.entries(trial[field] ?? {}));
  if (timings.length === 0) return null;
  const passes = [...groupBy(timings, ([pass]) => pass)];
  return Object.fromEntries(passes.map(([pass, times]) => [pass, mean(times.map(([, ms]) => ms))]));
}

/** Below this share of its peak, a soak cannot be said to have held its speed. */
const HELD_SHARE = 0.9;

function whyNoThrottleTime(trials: MeasuredTrial[], whyNoStatus: string): string {
  if (trials.some(({ marks }) => marks?.some(({ kind }) => kind === 'throttled')))
    return 'throttling was read only outside the timed frames';
  if (!canShowThrottling(knownValues(trials[0].telemetry.after)))
    return `no thermal status or clock cap could be read (${whyNoStatus})`;
  if (trials.some(({ metrics }) => (metrics.sustainedShare ?? 1) < HELD_SHARE))
    return 'it slowed down, but no reading showed throttling';
  return whyNoStatus
    ? `no clock cap fell, and there is no thermal status (${whyNoStatus})`
    : 'it did not throttle';
}

/** Why a metric is null in a cell whose counted trials these are. */
export function whyMissing(metric: string, mode: Mode, trials: MeasuredTrial[]): string {
  const isAmong = (names: readonly string[]): boolean => names.includes(metric);
  if (trials.length === 0) return 'no trial counted';
  const [{ telemetry, presented, soak: isSoak }] = trials;
  const probeReason = (key: string, otherwise: string): string => {
    const reading = telemetry.after[key] ?? { value: null, reason: 'the device did not report it' };
    return reading.value === null ? reading.reason : otherwise;
  };
  const unsampled = 'too few samples fell within the timed frames';
  if (metric === 'gpuMsByPass') return 'the device gave no GPU timings';
  if (isAmong(MEMORY_METRICS)) return probeReason(metric, unsampled);
  if (isAmong(ENERGY_METRICS)) return probeReason('powerW', unsampled);
  if (isAmong(SOAK_METRICS)) {
    if (!isSoak) return 'measured in a soak only';
    if (metric === 'timeToThrottleS') return whyNoThrottleTime(trials, probeReason('thermalStatus', ''));
    return probeReason(metric === 'memorySlopeKbPerMin' ? 'pssKb' : 'cpuC', unsampled);
  }
  if (mode === 'saturated' && !isAmong(['frameMs', 'fps', 'cpuMs'])) return 'measured in paced mode only';
  if (metric.startsWith('presented'))
    return presented?.intervalsMs === null ? presented.reason : 'the compositor reported no frames';
  if (isAmong(PACING_METRICS) && trials.every(hasMeanOnly)) return 'only the mean frame time is known';
  return trials[0].appFigures ? 'the app did not report it' : 'the page did not report it';
}
