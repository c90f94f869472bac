/** Alerts in plain words. The text is the users' own, so each kind of output must escape it. */
import { figureOf } from '../figures/catalogue.ts';
import { capitalised } from '../figures/figure.ts';
import { showChange, showStep, showValue } from '../figures/show.ts';
import { plural } from '../text/format.ts';
import type { EnvironmentChange } from '../series/format.ts';
import { describeError } from '../verdicts/errors.ts';
import { CAUTIONS, type Alert, type AlertEvent, type CommitRange, type Move } from './format.ts';
import type { CellKey } from '../record/format.ts';

const LISTED = 8;
export const ENVIRONMENT_NAMES = {
  browser: 'Browser',
  driver: 'GPU driver',
  os: 'System',
  method: 'Timing method',
  scale: 'Reference picture',
  textureFormat: 'Texture format',
};

export const EVENT_NAMES: Record<AlertEvent['action'], string> = {
  acknowledge: 'Acknowledged',
  accept: 'Accepted as the new level',
  noise: 'Marked as noise',
  reopen: 'Reopened',
  recover: 'Recovered',
  dismiss: 'Dismissed',
};

/** A step in a check has no size, so it is described in words. */
const CHECK_STEPS = new Map([
  ['wrongPicture', { worse: 'wrong picture', better: 'picture right again' }],
  ['failed', { worse: 'cell fails', better: 'cell runs again' }],
  ['pageErrors', { worse: 'new page error', better: 'page error gone' }],
  ['picture', { worse: 'picture changed', better: 'picture changed' }],
  ['world', { worse: 'world changed', better: 'world changed' }],
]);

type Step = Pick<Move, 'metric' | 'worse' | 'change'> & Partial<Pick<Move, 'from' | 'to'>>;

export function shortCommit(commit: string): string {
  return commit.slice(0, 10);
}

export function describeRange({ good, bad }: CommitRange): string {
  return good === bad ? `${shortCommit(bad)} (no new commit)` : `${shortCommit(good)}..${shortCommit(bad)}`;
}

export function describeCell({ scenario, mode, configName }: CellKey): string {
  return `${scenario} · ${mode} · ${configName}`;
}

/** For use within a sentence: "frame time +14%". */
export function describeChange({ metric, worse, change, from, to }: Step): string {
  const check = CHECK_STEPS.get(metric);
  if (check) return worse ? check.worse : check.better;
  const { name, unit, better } = figureOf(metric);
  if (from !== undefined && to !== undefined) return `${name} ${showStep(metric, { from, to, change })}`;
  // A percentage change of decibels means nothing.
  if (unit === 'dB') return `${name} ${worse === (better === 'higher') ? 'down' : 'up'}`;
  return `${name} ${showChange(change)}`;
}

/** For the start of a sentence. A page's own counter keeps its spelling. */
export function headingOfChange(step: Step): string {
  const { name, title } = figureOf(step.metric);
  const text = describeChange(step);
  return CHECK_STEPS.has(step.metric) ? capitalised(text) : title + text.slice(name.length);
}

/** "7.20 ms → 8.19 ms". A check has no levels. */
export function describeLevels({ metric, from, to }: Pick<Move, 'metric' | 'from' | 'to'>): string | null {
  return CHECK_STEPS.has(metric) ? null : `${showValue(metric, from)} → ${showValue(metric, to)}`;
}

export function titleOf(headline: Move, deviceCount: number): string {
  const others = deviceCount > 1 ? `, with steps on ${plural(deviceCount - 1, 'more device')}` : '';
  return `${headingOfChange(headline)} on ${headline.deviceName}${others}`;
}

export function describeEnvironment({ what, from, to }: EnvironmentChange): string {
  return `${ENVIRONMENT_NAMES[what]}: ${from} → ${to}`;
}

/** With the metric's key, which `bisect --metric` takes. */
export function describeMove(move: Move): string {
  const { deviceName, metric, remeasured, recovered } = move;
  const levels = describeLevels(move);
  const again =
    remeasured && `, ${remeasured.outcome} at ${showChange(remeasured.change)} when measured again`;
  const end = recovered && `, recovered at ${shortCommit(recovered.commit)}`;
  return `${deviceName} · ${describeCell(move)}: ${describeChange(move)}${levels ? ` (${levels})` : ''}${again ?? ''}${end ?? ''} [${metric}]`;
}

/** The lines that follow an alert's title. */
export function describeAlert(alert: Alert): string[] {
  const moved = (label: string, worse: boolean): string[] => {
    const changes = alert.metrics.filter((metric) => metric.worse === worse).map(describeChange);
    return changes.length > 0 ? [`${label}: ${listed(changes).join(', ')}`] : [];
  };
  const cleared = alert.cause === 'environment' ? '; the code is not the cause' : '';
  return [
    `Commits: ${describeRange(alert.commits)}${cleared}`,
    `Devices: ${listed(alert.devices.map(({ name }) => name)).join(', ')}`,
    ...moved('Worse', true),
    ...moved('Better', false),
    ...listed((alert.errors ?? []).map((error) => `New ${describeError(error).replace(/\s+/g, ' ')}`)),
    ...(alert.cautions ?? []).map((caution) => CAUTIONS[caution]),
    ...listed(
      alert.environmentChanges.map(
        ({ what, from, to, deviceName }) =>
          `${ENVIRONMENT_NAMES[what]} changed on ${deviceName}: ${from} → ${to}`,
      ),
    ),
    ...(alert.bisection ? [`Bisected: ${alert.bisection.text}`] : []),
  ];
}

export function listed(items: string[]): string[] {
  return items.length > LISTED ? [...items.slice(0, LISTED), `and ${items.length - LISTED} more`] : items;
}
