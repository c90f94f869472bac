import { isHeld } from '../verdicts/side.ts';
import { checkBudgets } from './budgets.ts';
import type { CellSummary, RunSummary } from './format.ts';
import { groupBy, uniqueBy } from '../../system/collections.ts';
import type { Cell, RunRecord } from '../record/format.ts';
import { FORMAT_VERSION } from '../record/format.ts';
import { cellMetrics, LIMITED_METRICS, measureTrial, whyMissing } from '../measures/metrics.ts';
import type { MeasuredRun, MeasuredTrial } from '../measures/metrics.ts';
import { prunedWarning } from '../text/pruned.ts';
import {
  baselineIds,
  caveatsOf,
  countedTrials,
  failureOf,
  keepsThrottling,
  throttledTrials,
} from '../record/standing.ts';
import { geometricMeanInterval } from '../statistics/describe.ts';
import { summariseTelemetry } from '../measures/telemetry.ts';
import { methodWarning } from '../verdicts/differences.ts';
import { errorsOf } from '../verdicts/errors.ts';
import { gateOfRun, isPinned, judgeCells, samplesOf, type Versus } from '../verdicts/versus.ts';

export type { CellSummary, RunSummary };

interface CellTrials {
  cell: Cell;
  /** Those behind its figures. */
  trials: MeasuredTrial[];
  all: MeasuredTrial[];
  throttling: boolean;
}

export function summariseRun({ run, cells, trials }: RunRecord): RunSummary {
  const modes = new Map(cells.map((cell) => [cell.id, cell.mode]));
  const measured = trials.map((trial) => measureTrial(trial, modes.get(trial.cellId) ?? 'saturated'));
  return summariseMeasuredRun({ run, cells, trials: measured });
}

/** The same summary from stored metrics, without reading any raw frames. */
export function summariseMeasuredRun({ run, cells, trials }: MeasuredRun): RunSummary {
  const adapters = uniqueBy(
    trials.map((trial) => trial.adapter),
    (adapter) => JSON.stringify([adapter.name, adapter.software, adapter.blockFormat, adapter.timer]),
  );
  const verdicts = judgeCells({ run, cells, trials });
  const software = run.software || adapters.some((adapter) => adapter.software);
  const added = [methodWarning(trials), run.prunedAt && prunedWarning(run.prunedAt)];
  return {
    formatVersion: FORMAT_VERSION,
    ...run,
    software,
    standIn: run.device.standIn,
    warnings: [...run.warnings, ...added.flatMap((warning) => warning || [])],
    caveats: caveatsOf({ ...run, software }),
    adapters,
    gate: gateOfRun({ run, cells, trials }, verdicts),
    cells: summariseCells({ run, cells, trials }, verdicts),
  };
}

/** Cells that are not `shown` are left out. */
export function summariseCells(
  { run, cells, trials }: MeasuredRun,
  verdicts: ReturnType<typeof judgeCells>,
  shown = cells,
): CellSummary[] {
  const byCell = groupBy(trials, (trial) => trial.cellId);
  const entries = shown
    .toSorted((a, b) => a.index - b.index)
    .map((cell) => sortTrials(cell, byCell.get(cell.id) ?? []));
  const byId = new Map(entries.map((entry) => [entry.cell.id, entry]));
  const baselines = baselineIds(run, cells);
  return entries.map((entry) => {
    const baseline = byId.get(baselines.get(entry.cell.id) ?? '');
    const versus = verdicts.get(entry.cell.id) ?? 'not measured';
    return summariseCell(entry, baseline, versus);
  });
}

function sortTrials(cell: Cell, all: MeasuredTrial[]): CellTrials {
  const throttling = keepsThrottling(all);
  return { cell, all, throttling, trials: throttling ? throttledTrials(all) : countedTrials(all) };
}

function summariseCell(
  entry: CellTrials,
  baseline: CellTrials | undefined,
  versus: Versus | string,
): CellSummary {
  const { cell, trials, all, throttling } = entry;
  const { name, ...scene } = cell.scenario;
  const metrics = cellMetrics(trials);
  const scores = { psnrDb: null, ssim: null, flip: null, shimmer: null, ...cell.replay?.quality };
  const quality = { ...scores, ownPsnrDb: (cell.replay?.ownQuality ?? scores).psnrDb };
  const frameMsInterval = geometricMeanInterval(samplesOf(trials).map((sample) => sample.cost));

  const missing: Record<string, string> = {};
  for (const key of nullKeys(metrics)) missing[key] = whyMissing(key, cell.mode, trials);
  for (const key of nullKeys(quality)) missing[key] = 'no terrain was in view';
  if (cell.replay?.quality.flip === undefined) missing.flip = 'the run was made before FLIP was scored';
  if (cell.replay?.quality.shimmer === undefined) missing.shimmer = 'this page does not score shimmer';
  if (quality.ownPsnrDb === null)
    missing.ownPsnrDb =
      cell.replay?.missing?.psnrDb ?? missing.psnrDb ?? 'a search draws it only for its finalists';
  Object.assign(missing, cell.replay?.missing);
  if (!cell.replay) {
    for (const key of ['counters', 'correctness', 'picture', ...nullKeys(quality)]) {
      missing[key] = 'the untimed replay did not run';
    }
  }
  const errors = errorsOf(cell, all);
  if (!cell.replay?.look) missing.look = 'its picture was not scored against the best of its look';
  if (!errors) missing.errors = "the page's errors were not watched";
  if (!frameMsInterval) missing.frameMsInterval = 'an interval needs two trials';
  if (typeof versus === 'string') missing.versus = versus;
  const figures = {
    metrics,
    quality,
    missing,
    failure: failureOf(cell),
    counters: cell.replay?.counters ?? {},
  };
  const marks = groupBy(
    all.flatMap((trial) => trial.marks ?? []),
    ({ kind }) => kind,
  );

  return {
    id: cell.id,
    scenario: name,
    scene,
    mode: cell.mode,
    configName: cell.configName,
    config: cell.config,
    declaredConfig: cell.declaredConfig,
    build: cell.build,
    isBaseline: entry === baseline,
    baselineId: baseline?.cell.id,
    missedDeadline: cell.missedDeadline ?? false,
    throttling,
    trialCount: trials.length,
    excludedCount: all.length - trials.length,
    marks: Object.fromEntries([...marks].map(([kind, some]) => [kind, some.length])),
    ...figures,
    budgets: checkBudgets(cell.budgets ?? [], figures, all),
    frameMsInterval,
    intervals: { ...intervalsOf(trials), frameMs: frameMsInterval ?? undefined },
    capped: isPinned(trials) || isHeld(trials),
    versus: typeof versus === 'string' ? null : versus,
    look: cell.replay?.look ?? null,
    correctness: cell.replay?.correctness ?? null,
    picture: cell.replay?.picture ?? null,
    errors,
    telemetry: summariseTelemetry(trials),
  };
}

function intervalsOf(trials: MeasuredTrial[]): CellSummary['intervals'] {
  const intervals = LIMITED_METRICS.flatMap((key) => {
    const values = trials.flatMap(({ metrics }) => metrics[key] ?? []);
    const interval = values.every((value) => value > 0) && geometricMeanInterval(values);
    return interval ? [[key, interval]] : [];
  });
  return Object.fromEntries(intervals);
}

function nullKeys(readings: object): string[] {
  return Object.entries(readings).flatMap(([key, value]) => (value === null ? [key] : []));
}
