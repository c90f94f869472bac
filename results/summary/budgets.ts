import { PASS_PREFIX } from '../figures/catalogue.ts';
import type { Budget, Trial } from '../record/format.ts';
import type { BudgetResult, CellSummary, RunSummary } from './format.ts';

type Figures = Pick<CellSummary, 'metrics' | 'counters' | 'quality' | 'missing' | 'failure'>;

/** Every figure of a cell that a budget can name. */
export function figuresOf({ metrics, counters, quality }: Figures): Map<string, number | null> {
  const figures = new Map<string, number | null>(Object.entries(counters));
  for (const [key, value] of [...Object.entries(quality), ...Object.entries(metrics)])
    if (value === null || typeof value === 'number') figures.set(key, value);
  figures.delete('gpuMsByPass');
  for (const [key, value] of Object.entries(metrics.appFigures ?? {})) figures.set(key, value);
  for (const [pass, ms] of Object.entries(metrics.gpuMsByPass ?? {})) figures.set(PASS_PREFIX + pass, ms);
  return figures;
}

/** A counter must keep to its budget in the timed frames of each of the cell's `trials`, as well as in the replay. */
export function checkBudgets(
  budgets: Budget[],
  cell: Figures,
  trials: Pick<Trial, 'work'>[] = [],
): BudgetResult[] {
  if (budgets.length === 0) return [];
  const figures = figuresOf(cell);
  return budgets.map((budget): BudgetResult => {
    const { figure, bound, limit } = budget;
    const value = cell.failure === null ? (figures.get(figure) ?? null) : null;
    const allowed = `${bound === 'max' ? 'at most' : 'at least'} ${limit}`;
    if (value === null) {
      const text = `${figure} (${allowed}) was not measured: ${whyUnmeasured(figure, cell)}`;
      return { ...budget, value, status: 'unmeasured', text };
    }
    const keeps = (amount: number): boolean => (bound === 'max' ? amount <= limit : amount >= limit);
    const timed = trials.flatMap(({ work }) => work?.[figure]?.mean ?? []);
    const worst = keeps(value) && !timed.every(keeps) ? Math[bound](...timed) : value;
    const where = worst === value ? '' : " in a trial's timed frames";
    const text = `${figure} is ${roundApart(worst, limit)}${where}; the budget is ${allowed}`;
    return { ...budget, value: worst, status: keeps(worst) ? 'met' : 'broken', text };
  });
}

/** Three digits, or as many more as it takes to stay on the same side of the limit. */
function roundApart(value: number, limit: number): number {
  const roundings = [3, 4, 5, 6].map((digits) =>
    Math.abs(value) < 10 ** digits ? Number(value.toPrecision(digits)) : Math.round(value),
  );
  return roundings.find((rounded) => Math.sign(rounded - limit) === Math.sign(value - limit)) ?? value;
}

function whyUnmeasured(figure: string, { failure, missing }: Figures): string {
  if (failure !== null) return 'the cell failed';
  const keys = [figure, figure.startsWith(PASS_PREFIX) ? 'gpuMsByPass' : 'counters'];
  const key = keys.find((each) => Object.hasOwn(missing, each));
  return key === undefined ? 'the cell has no such figure' : missing[key];
}

export function brokenBudgets({
  cells,
}: Pick<RunSummary, 'cells'>): { cell: CellSummary; budget: BudgetResult }[] {
  return cells.flatMap((cell) =>
    cell.budgets.filter(({ status }) => status === 'broken').map((budget) => ({ cell, budget })),
  );
}

/** Budgets on a figure that no cell has, though each could have reported it: most likely a misspelling. */
export function unknownFigures({ cells }: Pick<RunSummary, 'cells'>): string[] {
  if (cells.some((cell) => cell.picture === null)) return [];
  const known = new Set(cells.flatMap((cell) => [...figuresOf(cell).keys(), ...Object.keys(cell.missing)]));
  const timed = cells.some((cell) => cell.metrics.gpuMsByPass !== null);
  const named = new Set(cells.flatMap((cell) => cell.budgets.map(({ figure }) => figure)));
  return [...named].filter((figure) => !known.has(figure) && (timed || !figure.startsWith(PASS_PREFIX)));
}
