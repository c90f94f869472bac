import { findDrift, type Drift, type KnownWork } from '../../results/measures/drift.ts';
import { knownValues } from '../../results/measures/telemetry.ts';
import { canShowThrottling, lastingThrottling } from '../../results/measures/throttling.ts';
import type { CoolDown, Mark, Trial } from '../../results/record/format.ts';
import { sum } from '../../results/statistics/describe.ts';
import { plural } from '../../results/text/format.ts';
import type { TrialResult } from '../../runtime/measure/protocol.ts';
import type { ProbeResults } from '../probes/session.ts';
import type { TrialStart } from './conditions/index.ts';
import { gaugeSlowdown } from './conditions/rest.ts';

/** Panels' rates lie further apart than this: 144 and 165 Hz are the closest in common use. */
const SAME_REFRESH_WITHIN = 0.1;

const HARMLESS: Mark['kind'][] = ['not-cooled', 'waited', 'missing-frames', 'mean-only', 'cut-short'];
const EXCLUDE_A_SOAK: Mark['kind'][] = ['lost-foreground', 'other-work', 'battery-saver'];

export interface Evidence {
  result: TrialResult;
  soak: boolean;
  start: TrialStart;
  probed: ProbeResults;
  /** On the frames' clock. */
  samples: Trial['samples'];
  /** Absent where slower frames say nothing about heat: on a desktop, or with a software GPU. */
  knownWork?: KnownWork;
  /** The median of the run's earlier paced trials, or NaN. */
  usualRefreshHz: number;
  /** How its work differed from the cell's. */
  otherWork: string | null;
  /** What the subject says of its own frames. */
  ownMarks?: Mark[];
}

/** A soak measures throttling, so it is not left out for that. A warm start or a pause leaves no trial out. */
export function judgeTrial(evidence: Evidence): { marks: Mark[]; excluded: boolean } {
  const { result, soak, start, probed } = evidence;
  const { coolDown } = start;
  const details: [Mark['kind'], string | null][] = [
    ['not-cooled', coolDown?.cooled === false ? whyNotCooled(coolDown) : null],
    ['lost-foreground', probed.foregroundProblem ?? (result.lostForeground ? 'the page was hidden' : null)],
    ['refresh-changed', refreshChange(evidence)],
    ['other-work', evidence.otherWork],
    ['waited', waitsOf(result)],
    ['battery-saver', valuesOf(probed, 'batterySaver').includes(1) ? 'Battery Saver came on' : null],
  ];
  const marks: Mark[] = details.flatMap(([kind, detail]) => (detail === null ? [] : [{ kind, detail }]));
  marks.push(...(evidence.ownMarks ?? []));
  // A hidden page, another refresh rate, other work or Battery Saver would explain slower frames.
  const explained = marks.some(({ kind }) => !HARMLESS.includes(kind));
  const throttled = throttlingRead(evidence) ?? (explained ? null : drift(evidence));
  if (throttled) marks.push({ kind: 'throttled', ...throttled });
  const excluded = marks.some(({ kind }) =>
    soak ? EXCLUDE_A_SOAK.includes(kind) : !HARMLESS.includes(kind),
  );
  return { marks, excluded };
}

function waitsOf({ waitsMs = [] }: TrialResult): string | null {
  if (waitsMs.length === 0) return null;
  return `it made ${plural(waitsMs.length, 'pause')} for tiles, ${Math.round(sum(waitsMs))} ms in all, which no frame's time includes`;
}

function throttlingRead({ probed, start }: Evidence): { detail: string } | null {
  const status = Math.max(0, ...valuesOf(probed, 'thermalStatus'));
  if (status > 0) return { detail: `the thermal status reached ${status}` };
  const slowdown = gaugeSlowdown(knownValues(probed.after), start.coolLimits ?? {});
  if (slowdown) return { detail: slowdown };
  const readings = [...probed.samples.map((sample) => sample.readings), probed.after].map(knownValues);
  const detail = lastingThrottling(readings.filter(canShowThrottling), start.coolLimits ?? {}).findLast(
    Boolean,
  );
  return detail ? { detail } : null;
}

function drift({ result, samples, knownWork }: Evidence): Drift | null {
  return knownWork ? findDrift({ frameMs: result.frameMs, samples }, knownWork) : null;
}

function valuesOf({ samples, after }: ProbeResults, key: string): number[] {
  return [...samples.map(({ readings }) => readings), after].flatMap((each) => each[key]?.value ?? []);
}

function whyNotCooled({ waitedMs, reachedC, targetC }: CoolDown): string {
  const state =
    reachedC !== null && targetC !== null && reachedC > targetC
      ? `still at ${reachedC.toFixed(1)} °C, not ${targetC.toFixed(1)} °C,`
      : 'still throttling, unsteady or unread';
  return `${state} after ${Math.round(waitedMs / 1000)} s`;
}

function refreshChange({ result, probed, usualRefreshHz }: Evidence): string | null {
  const { refreshHz, refreshHzAfter, adapter } = result;
  if (!refreshHz) return null;
  const panelChange = changeIn(valuesOf(probed, 'displayHz'));
  if (panelChange) return `the display went ${panelChange}`;
  // With a software GPU, the page's idle rate shows only how busy the CPU is.
  if (adapter.software) return null;
  const [within, since] = [
    changeIn([refreshHz, refreshHzAfter ?? NaN]),
    changeIn([usualRefreshHz, refreshHz]),
  ];
  if (within) return `the display went ${within}`;
  return since && `since earlier trials, the display went ${since}`;
}

function changeIn([firstHz, ...laterHz]: number[]): string | null {
  const otherHz = laterHz.find((hz) => Math.abs(Math.log(hz / firstHz)) > SAME_REFRESH_WITHIN);
  return otherHz === undefined ? null : `from ${firstHz.toFixed(0)} to ${otherHz.toFixed(0)} Hz`;
}
