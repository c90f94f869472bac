/** Whether a device is fit to measure. It is healthy only if a recent run finished and no problem is known. */
import type { Night } from '../alerts/nights.ts';
import type { Run } from '../record/format.ts';
import type { LabDevice } from '../lab/format.ts';
import type { MeasuredTrial } from '../measures/metrics.ts';
import { plural } from '../text/format.ts';
import { CURRENT_FOR_MS, daysSince, type RefNights } from './refs.ts';

/** From the most urgent to the least. */
export const HEALTH_STATES = [
  'quarantined',
  'offline',
  'absent',
  'failed',
  'unready',
  'warning',
  'unknown',
  'fine',
] as const;

export interface Health {
  state: (typeof HEALTH_STATES)[number];
  /** All that is wrong or unknown, the most urgent first. */
  reasons: string[];
}

export interface SampledRun {
  run: Run;
  failedCellCount: number;
  /** Those of its first cell that has any, oldest first. Cells take turns, so these span the run. */
  trials: MeasuredTrial[];
}

export interface DeviceEvidence {
  id: string;
  /** Its latest, oldest first. */
  runs: SampledRun[];
  refs: RefNights[];
  lab: LabDevice | undefined;
  nowMs: number;
}

type Concern = [state: Health['state'], reason: string];

/** The default protocol waits for the phone to charge below this. */
const LOW_CHARGE_PCT = 25;
/** One lost run or hot trial may be chance. A share above this is reported. */
const HABIT = 0.15;

export function healthOf(evidence: DeviceEvidence): Health {
  const concerns = [ofLab, ofNights, ofCharge, ofLastRun, ofHabits].flatMap((find) => find(evidence));
  concerns.sort(([a], [b]) => HEALTH_STATES.indexOf(a) - HEALTH_STATES.indexOf(b));
  return { state: concerns[0]?.[0] ?? 'fine', reasons: [...new Set(concerns.map(([, reason]) => reason))] };
}

/** The newest reading. An agent reads only an idle phone, so its figure for one in use is from before the run. */
export function chargeOf({ runs, lab }: Pick<DeviceEvidence, 'runs' | 'lab'>): number | null {
  const stored = runs
    .flatMap(({ run, trials }) => run.chargingAtPct ?? trials.at(-1)?.telemetry.after.batteryPct?.value ?? [])
    .at(-1);
  const newest = runs.at(-1);
  const hasNewer =
    newest !== undefined &&
    (newest.run.status === 'running'
      ? newest.trials.length > 0 || newest.run.chargingAtPct !== undefined
      : newest.run.startedAt > (lab?.seenAt ?? ''));
  return (hasNewer ? (stored ?? lab?.batteryPct) : (lab?.batteryPct ?? stored)) ?? null;
}

function ofLab({ lab, runs }: DeviceEvidence): Concern[] {
  if (!lab) return [];
  const { state, problem, failures, seenAt } = lab;
  if (state === 'quarantined') return [[state, problem ?? 'It failed several tries in a row']];
  // A phone that has left the lab can be in use elsewhere, and one that a command holds takes no lab work.
  const hasLeft = runs.some(({ run }) => run.startedAt > seenAt && run.status !== 'interrupted');
  if (state === 'offline') return hasLeft ? [] : [[state, problem ?? 'No agent has it']];
  if (state === 'unready' && runs.at(-1)?.run.status !== 'running')
    return [[state, problem ?? 'It takes no work']];
  return failures > 0 ? [['warning', problem ?? 'Its last try in the lab failed']] : [];
}

function ofNights({ id, runs, refs }: DeviceEvidence): Concern[] {
  const ranSince = (at: string | null, statuses: Run['status'][]): boolean =>
    at !== null && runs.some(({ run }) => run.startedAt >= at && statuses.includes(run.status));
  const entriesOf = ({ entries }: Night): Night['entries'] =>
    entries.filter(({ deviceId }) => deviceId === id);
  return refs.flatMap(({ ref, nights, running, last }) =>
    [running ?? [], last].flat().flatMap((night): Concern[] => {
      const wasSeen = ranSince(night.startedAt, ['running', 'finished', 'failed']);
      if (!wasSeen && night.absent.some(({ deviceId }) => deviceId === id))
        return [['absent', `The last night on ${ref} did not find it`]];
      const wasExpected = nights.some((each) => entriesOf(each).length > 0);
      if (!wasSeen && wasExpected && night.state === 'no-data' && night.entries.length === 0)
        return [['unknown', `The last night on ${ref} measured nothing. ${night.problems[0] ?? ''}`.trim()]];
      if (ranSince(night.endedAt, ['finished'])) return [];
      // A run that began is judged by its own status, and a suite that was never reached says nothing about the device.
      return entriesOf(night)
        .filter(({ state, runId, missed }) => state === 'failed' && runId === null && missed.length === 0)
        .map(({ suite, problem }) => [
          ranSince(night.startedAt, ['finished']) ? 'warning' : 'failed',
          `The night on ${ref} could not run ${suite}. ${problem ?? ''}`.trim(),
        ]);
    }),
  );
}

function ofCharge(evidence: DeviceEvidence): Concern[] {
  const [pct, run] = [chargeOf(evidence), evidence.runs.at(-1)?.run];
  if (pct === null) return [];
  if (run?.status === 'running' && run.chargingAtPct !== undefined)
    return [['warning', `Its run is waiting for the battery, which is at ${Math.round(pct)}%`]];
  const leastPct = Math.max(LOW_CHARGE_PCT, Number(run?.protocol?.minChargePct) || 0);
  return pct < leastPct ? [['warning', `Charge was down to ${Math.round(pct)}%`]] : [];
}

/** The last run that finished or failed decides, since a cancelled or unfinished one proves nothing. */
function ofLastRun({ runs, nowMs }: DeviceEvidence): Concern[] {
  const at = runs.findLastIndex(({ run }) => run.status === 'finished' || run.status === 'failed');
  const lastReason = ({ incidents }: Run): string | undefined => incidents?.at(-1)?.reason;
  const since = runs.slice(at + 1).flatMap(({ run }): Concern[] => {
    const reason = run.status === 'interrupted' && lastReason(run);
    return reason ? [['warning', `A run was cut short after this: ${reason}`]] : [];
  });
  if (runs.length === 0) return [['unknown', 'It has no run yet']];
  if (at < 0) {
    const isFirst = runs.length === 1 && runs[0].run.status === 'running';
    return [...since, ['unknown', isFirst ? 'Its first run has not finished' : 'No recent run has finished']];
  }
  const { run, failedCellCount } = runs[at];
  if (run.status === 'failed') return [['failed', lastReason(run) ?? 'It measured no cell'], ...since];
  const endedAt = run.endedAt ?? run.startedAt;
  const isOld = nowMs - Date.parse(endedAt) > CURRENT_FOR_MS;
  const worries = [
    ...(failedCellCount > 0 ? [`${plural(failedCellCount, 'cell')} of its last run failed`] : []),
    // An engine's results always warn that their conditions are unknown.
    ...(run.device.kind === 'imported' ? [] : run.warnings),
  ];
  return [
    ...since,
    ...worries.map((reason): Concern => ['warning', reason]),
    ...(isOld
      ? [['unknown', `No run has finished for ${plural(daysSince(endedAt, nowMs), 'day')}`] as Concern]
      : []),
  ];
}

function ofHabits({ runs }: DeviceEvidence): Concern[] {
  const all = runs.flatMap(({ trials }) => trials);
  const short = all.filter(({ soak }) => !soak);
  const habit = (count: number, of: number, what: string): string[] =>
    count > 1 && count > HABIT * of ? [`${count} of ${of} ${what}`] : [];
  const marked = (kind: string): number =>
    short.filter(({ marks }) => marks?.some((mark) => mark.kind === kind)).length;
  const refused = Object.entries(all.at(-1)?.settings ?? {}).filter(([, { refused }]) => refused !== null);
  return [
    ...habit(runs.filter(({ run }) => run.status === 'failed').length, runs.length, 'recent runs failed'),
    ...habit(marked('throttled'), short.length, 'sampled trials throttled'),
    ...habit(marked('not-cooled'), short.length, 'sampled trials began hot'),
    ...(refused.length > 0 ? [`It refuses to set ${refused.map(([name]) => name).join(', ')}`] : []),
  ].map((reason) => ['warning', reason]);
}
