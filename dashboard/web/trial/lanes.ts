/** What the timeline draws. Times are in seconds from the start of the first timed frame. */
import { counterOf, figureOf } from '../../../results/figures/catalogue.ts';
import { COUNT, type Figure } from '../../../results/figures/figure.ts';
import { BIG_JANK_MS, isJank } from '../../../results/measures/pacing.ts';
import { throttledSpans } from '../../../results/measures/throttling.ts';
import { frameEndsMs, undisturbedFrames } from '../../../results/measures/timeline.ts';
import type { RawTrial, TrialDetail } from '../../api/trials.ts';
import { indexAt, type Point, type Series } from './decimate.ts';

export interface Line extends Series {
  figure: Figure;
}

export interface Lane {
  title: string;
  unit: string;
  lines: Line[];
  /** Why each of its usual lines is not there. */
  absent: [head: string, reason: string][];
  fromZero: boolean;
}

export interface Band {
  kind: 'throttled' | 'disturbed';
  from: number;
  to: number;
}

export interface Timeline {
  endS: number;
  frames: Lane;
  others: Lane[];
  janks: Point[];
  bigJanks: Point[];
  bands: Band[];
  /** What an engine said as it ran. */
  events: { atS: number; text: string }[];
}

const PASS_PREFIX = 'gpuUs.';

const SAMPLED = [
  { title: 'Temperature', unit: '°C', keys: ['cpuC', 'gpuC', 'skinC', 'batteryC'], fromZero: false },
  { title: 'Clocks', unit: 'MHz', keys: ['cpuMhz', 'gpuMhz'], fromZero: true },
  { title: 'GPU load', unit: '%', keys: ['gpuBusyPct'], fromZero: true },
  { title: 'Power', unit: 'W', keys: ['powerW', 'gpuPowerW'], fromZero: true },
  { title: 'Memory', unit: 'MB', keys: ['pssKb', 'graphicsKb', 'gpuMemoryKb'], fromZero: false },
];

export function timelineOf(trial: TrialDetail['trial'], raw: RawTrial): Timeline {
  const x = frameEndsMs(raw.frameMs).map((ms) => ms / 1000);
  const endS = x.at(-1) ?? 0;
  const perFrame = [
    { figure: figureOf('frameMs'), x, y: raw.frameMs },
    { figure: figureOf('cpuMs'), x, y: raw.cpuMs },
  ];
  // The same frames as the trial's figures count: none in saturated mode, and none that a reading disturbed.
  const counted = trial.metrics.janks === undefined ? [] : undisturbedFrames({ ...trial, ...raw });
  const countedMs = counted.map(({ value }) => value);
  const janks = counted
    .filter(({ value }, index) => isJank(value, index, countedMs))
    .map(({ atMs, value }) => ({ x: atMs / 1000, y: value }));
  const throttled = throttledSpans({ ...trial, ...raw }).map(({ fromMs, toMs }): Band => ({
    kind: 'throttled',
    from: fromMs / 1000,
    to: toMs / 1000,
  }));
  const disturbed = (trial.disturbedFrames ?? []).map(([first, last]): Band => ({
    kind: 'disturbed',
    from: x[first - 1] ?? 0,
    to: x[last] ?? endS,
  }));
  return {
    endS,
    frames: {
      title: 'Frame time',
      unit: 'ms',
      lines: perFrame.filter(({ y }) => y.length === x.length),
      absent: [],
      fromZero: true,
    },
    others: [
      ...passLanes(raw, x),
      ...countLanes(raw, x),
      ...SAMPLED.map(({ keys, ...lane }) => ({ ...lane, ...sampledLines(trial, raw, keys) })),
    ],
    janks: janks.filter(({ y }) => y <= BIG_JANK_MS),
    bigJanks: janks.filter(({ y }) => y > BIG_JANK_MS),
    bands: [...throttled, ...disturbed],
    events: (trial.events ?? []).map(({ atMs, text }) => ({ atS: atMs / 1000, text })),
  };
}

function passLanes({ countsByFrame = {} }: RawTrial, x: number[]): Lane[] {
  const lines = Object.entries(countsByFrame)
    .filter(([key, y]) => y.length === x.length && key.startsWith(PASS_PREFIX))
    .map(([key, y]) => ({
      figure: figureOf(key.replace(PASS_PREFIX, 'gpuMs.')),
      x,
      y: y.map((us) => us / 1000),
    }));
  return [{ title: 'GPU time by pass', unit: 'ms', lines, absent: [], fromZero: true }];
}

function countLanes({ countsByFrame = {} }: RawTrial, x: number[]): Lane[] {
  const lane = {
    title: counterOf('pagesRendered').title,
    unit: 'per frame',
    lines: [],
    absent: [],
    fromZero: true,
  };
  const lanes = Object.entries(countsByFrame)
    .filter(([key, y]) => y.length === x.length && !key.startsWith(PASS_PREFIX))
    .map(([key, y]): Lane => {
      const { title } = counterOf(key);
      return { ...lane, title, lines: [{ figure: { ...counterOf(key), ...COUNT, head: title }, x, y }] };
    });
  if (lanes.some(({ title }) => title === lane.title)) return lanes;
  return [
    { ...lane, absent: [[lane.title, 'the page reported none, as it does without a virtual texture']] },
    ...lanes,
  ];
}

function sampled({ samples = [] }: RawTrial, key: string, scale: number): Series {
  const read = samples.filter(({ values }) => Object.hasOwn(values, key)).sort((a, b) => a.atMs - b.atMs);
  return { x: read.map(({ atMs }) => atMs / 1000), y: read.map(({ values }) => values[key] * scale) };
}

function sampledLines(
  { telemetry }: TrialDetail['trial'],
  raw: RawTrial,
  keys: string[],
): Pick<Lane, 'lines' | 'absent'> {
  const all = keys.map(figureOf).map((figure) => ({ figure, ...sampled(raw, figure.key, figure.scale) }));
  // Only a desktop's NVIDIA card has a power reading of its own, so no other device lacks it.
  const isExpected = ({ key }: Figure): boolean => key !== 'gpuPowerW' || key in telemetry.before;
  const why = ({ key }: Figure): string => {
    const reading = telemetry.after[key] ?? telemetry.before[key];
    if (!reading) return 'the device did not report it';
    return reading.value === null
      ? reading.reason
      : 'it was read only outside the timed frames; see the readings below';
  };
  return {
    lines: all.filter(({ x }) => x.length > 0),
    absent: all
      .filter(({ x, figure }) => x.length === 0 && isExpected(figure))
      .map(({ figure }) => [figure.head, why(figure)]),
  };
}

/** The index of the highest point within `reachS` of a time, so that a thin spike is easy to point at. */
export function peakNear({ x, y }: Series, atS: number, reachS: number): number {
  let peak = Math.min(indexAt(x, atS), x.length - 1);
  for (let index = indexAt(x, atS - reachS); x[index] <= atS + reachS; index++) {
    if (y[index] > y[peak]) peak = index;
  }
  return peak;
}
