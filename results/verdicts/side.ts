import { groupBy } from '../../system/collections.ts';
import type { Cell, PageErrorReport } from '../record/format.ts';
import type { MeasuredRun, MeasuredTrial } from '../measures/metrics.ts';
import { countedTrials, failureOf, keepsThrottling } from '../record/standing.ts';
import type { Sample } from '../statistics/compare.ts';
import { geometricMean, mean } from '../statistics/describe.ts';
import { errorsOf } from './errors.ts';

/** Paced frames whose mean interval is within this share of the paced one are pinned there. */
const PINNED_WITHIN = 0.02;
/** A fence usually signals a millisecond or two late, which in a shorter trial would hide a gap of a few percent. */
export const SHORTEST_WINDOW_MS = 50;

/** One side of a comparison: a cell, and those of its trials that count. */
export interface Side {
  cell: Cell;
  trials: MeasuredTrial[];
  throttling: boolean;
  errors: PageErrorReport[] | null;
}

export function sidesOf({ cells, trials }: MeasuredRun): Side[] {
  const byCell = groupBy(trials, (trial) => trial.cellId);
  return cells
    .toSorted((a, b) => a.index - b.index)
    .map((cell) => {
      const all = byCell.get(cell.id) ?? [];
      return {
        cell,
        trials: countedTrials(all),
        throttling: keepsThrottling(all),
        errors: errorsOf(cell, all),
      };
    });
}

/** Why a side can have no verdict, if it cannot. */
export function whyUnfit({
  cell,
  trials,
  throttling,
}: Side): 'failed' | 'keeps throttling' | 'not measured' | null {
  if (failureOf(cell) !== null) return 'failed';
  if (throttling) return 'keeps throttling';
  return samplesOf(trials).length === 0 ? 'not measured' : null;
}

export function samplesOf(trials: MeasuredTrial[]): Sample[] {
  return trials
    .map(({ round, metrics }) => ({ round, cost: metrics.frameMs ?? 0 }))
    .filter(({ cost }) => cost > 0);
}

export function isPinned(trials: MeasuredTrial[]): boolean {
  const periodsPerFrame = trials.flatMap(({ pacedHz, metrics }) =>
    pacedHz && metrics.frameMs ? [(metrics.frameMs * pacedHz) / 1000] : [],
  );
  return mean(periodsPerFrame) <= 1 + PINNED_WITHIN;
}

/** An app that sits at some cap may be far faster than it shows. */
export function isHeld(trials: MeasuredTrial[]): boolean {
  return 2 * trials.filter(({ capHz }) => capHz).length > trials.length;
}

export function meanFrameMs({ trials }: Side): number {
  return geometricMean(samplesOf(trials).map(({ cost }) => cost));
}

/** How long one trial's timed frames last. An engine's results have no set length, and no fence to allow for. */
export function windowMsOf(side: Side): number {
  return (side.cell.scenario.frames || Infinity) * meanFrameMs(side);
}
