import { brokenBudgets } from '../../results/summary/budgets.ts';
import type { RunSummary } from '../../results/summary/summary.ts';
import type { Finding, Gate } from '../../results/verdicts/gate.ts';
import { Interrupted } from '../../system/errors.ts';
import { reportError } from './exit.ts';
import { ENVIRONMENT_FAILURE, REGRESSION } from '../run/exit-codes.ts';
import { printable } from '../../system/printable.ts';
import { misspeltBudget } from '../run/budgets.ts';
import type { RunOutcome } from '../run/request.ts';

/**
 * Prints what went wrong on each device, and gives the exit code. A regression outranks another device's failure.
 * `dataFlag` is null where the runs cannot be resumed from here.
 */
export function conclude(outcomes: RunOutcome[], dataFlag: string | null, command = 'run'): number {
  const say = (line: string): void => console.error(printable(line));
  let [found, faultCode] = [false, 0];
  for (const { device, summary, error } of outcomes) {
    const findings = summary ? findingsOf(summary) : [];
    const undecided = linesOf('Undecided', summary?.gate?.undecided);
    const fault = error ?? (summary && misspeltBudget(summary));
    const unfinished = summary && (error !== undefined || summary.stoppedBy === 'deadline');
    if (outcomes.length > 1 && (findings.length + undecided.length > 0 || fault || unfinished))
      say(`On ${device}:`);
    [...findings, ...undecided].forEach(say);
    if (summary?.gate) adviceOn(summary.gate, summary).forEach(say);
    if (undecided.length > 0) faultCode = Math.max(faultCode, ENVIRONMENT_FAILURE);
    found ||= findings.length > 0;
    if (summary?.stoppedBy === 'deadline') say('The deadline ended the run.');
    if (unfinished && dataFlag !== null)
      say(`To carry on: terralab ${command} --resume ${summary.id}${dataFlag}`);
    if (fault) faultCode = Math.max(faultCode, reportError(fault));
  }
  return found && !outcomes.some(({ error }) => error instanceof Interrupted) ? REGRESSION : faultCode;
}

/** Between two configs, "slower" is only a result. Between two builds, it is a regression. */
function findingsOf(summary: RunSummary): string[] {
  const budgets = brokenBudgets(summary).map(({ cell, budget }) => ({ cell, text: `${budget.text}.` }));
  return [...linesOf('Regression', summary.gate?.regressions), ...linesOf('Broken budget', budgets)];
}

function linesOf(label: string, findings: Finding[] = []): string[] {
  return findings.map(({ cell, text }) =>
    cell ? `${label}: ${cell.configName}, ${cell.scenario}, ${cell.mode}: ${text}` : `${label}: ${text}`,
  );
}

function adviceOn({ outcome, changedPictures }: Gate, { stoppedBy, picturesAccepted }: RunSummary): string[] {
  if (outcome === 'undecided' && ['trials', 'max-trials', 'time-limit'].includes(stoppedBy ?? ''))
    return [
      "To allow more trials, give --max-trials. The suite's maxSlowdownPct sets what must be ruled out.",
    ];
  return outcome === 'regressed' && changedPictures.length > 0 && !picturesAccepted
    ? ['If the picture is meant to change, give --accept-pictures.']
    : [];
}
