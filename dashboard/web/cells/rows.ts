/** The parts in this folder show cells side by side, whether of one run or of several. */
import type { Run } from '../../../results/format.ts';
import { SAME_WITHIN } from '../../../results/statistics/compare.ts';
import type { CellSummary } from '../../../results/summary.ts';
import { nameOf } from '../../compare/scenes.ts';

export interface Row extends CellSummary {
  run: Run;
  /** Its config, with the build in a run of several. */
  name: string;
  /** The switches that `bySetting` took out of its name. */
  setting?: string;
  /** What sets it apart from the rows beside it: its name, its run, or both. */
  label: string;
  /** What `versus` compares it with. A baseline has none. */
  reference?: Row;
}

export function rowsOf(runs: (Run & { cells: CellSummary[] })[]): Row[] {
  const rows = runs.flatMap((run) =>
    run.cells.map((cell): Row => ({ ...cell, run, name: nameOf(cell), label: nameOf(cell) })),
  );
  return relabel(rows, (row) => row.label);
}

/** Each reference must be among the rows. */
export function relabel(rows: Row[], labelOf: (row: Row) => string): Row[] {
  const byId = new Map(rows.map((row) => [row.id, { ...row, label: labelOf(row) }]));
  for (const row of byId.values())
    row.reference = row.isBaseline ? undefined : byId.get(row.baselineId ?? '');
  return [...byId.values()];
}

export type Timed = Row & { metrics: { frameMs: number } };

export function isTimed(row: Row): row is Timed {
  return row.failure === null && row.metrics.frameMs !== null;
}

/** What a user could choose, fastest first. The floor draws one material, so it is a yardstick, not a choice. */
export function contenders(rows: Row[]): Timed[] {
  return rows
    .filter(isTimed)
    .filter(({ throttling, config }) => !throttling && config.blend !== 'floor')
    .sort((a, b) => a.metrics.frameMs - b.metrics.frameMs);
}

/** Less than this between two scores is no better picture. */
const BETTER_PICTURE_DB = 0.5;

/**
 * Of rows in order of cost, those that have a better picture than every cheaper one. Beyond the first, a row gives way to
 * a better picture at the same cost, or noise would decide between them.
 */
export function frontier<Each extends Row>(cheapestFirst: Each[], costOf: (row: Each) => number): Each[] {
  let bestDb = -Infinity;
  const steps = cheapestFirst.filter(({ quality: { psnrDb } }) => {
    if (psnrDb === null || psnrDb < bestDb + BETTER_PICTURE_DB) return false;
    bestDb = psnrDb;
    return true;
  });
  for (let index = steps.length - 2; index > 0; index--) {
    const row = steps[index];
    if (costOf(steps[index + 1]) <= costOf(row) * (1 + (row.run.sameWithin ?? SAME_WITHIN)))
      steps.splice(index, 1);
  }
  return steps;
}

export type Tone = 'faster' | 'slower' | 'failed' | 'baseline' | 'neutral';

export function toneOf({ failure, isBaseline, versus }: Row): Tone {
  if (failure !== null) return 'failed';
  if (isBaseline) return 'baseline';
  return versus?.verdict === 'faster' || versus?.verdict === 'slower' ? versus.verdict : 'neutral';
}
