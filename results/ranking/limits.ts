import { readAmount } from '../../system/amounts.ts';
import { figureOf } from '../figures/catalogue.ts';
import { showValue } from '../figures/show.ts';
import { LIMITED_METRICS } from '../measures/metrics.ts';
import { sum } from '../statistics/describe.ts';
import { figuresOf } from '../summary/budgets.ts';
import type { CellSummary } from '../summary/format.ts';
import { list } from './words.ts';

/** Upper limits on a config's costs, and whether a cell keeps within them. */

export type Maxima = Record<string, number>;

const LIMITED_EXACT = [
  'gpuBytes',
  'trafficBytesEstimate',
  'uploadedBytes',
  'drawCalls',
  'triangles',
  'fetchesPerPixel',
  'shimmer',
];

export function isNoisy(figure: string): boolean {
  return (LIMITED_METRICS as readonly string[]).includes(figure);
}

/** Reads `frameMs=4,gpuBytes=100MB`. Text that is not that gives the reason. */
export function readLimits(text: string): Maxima | string {
  const limits: Maxima = {};
  for (const term of text.split(',')) {
    const [, figure, amount] = /^\s*([^=]*?)\s*=(.*)$/s.exec(term) ?? [];
    const allowed = [...LIMITED_METRICS, ...LIMITED_EXACT];
    if (figure === undefined)
      return `${JSON.stringify(term)} is not FIGURE=LIMIT, such as frameMs=4 or gpuBytes=100MB`;
    if (!allowed.includes(figure))
      return `${JSON.stringify(figure)} cannot be limited. Allowed: ${allowed.join(', ')}`;
    const limit = readAmount(figure, amount);
    if (typeof limit === 'string') return `${figure}: ${limit}`;
    if (limit <= 0) return `${figure} must be above 0`;
    limits[figure] = limit;
  }
  return limits;
}

export function describeLimits(limits: Maxima): string {
  return list(
    Object.entries(limits).map(([figure, limit]) => `${figureOf(figure).name} ${showValue(figure, limit)}`),
  );
}

export interface Miss {
  figure: string;
  limit: number;
  /** The top of its interval, or without one its value. Null if it was not measured. */
  reaches: number | null;
  text: string;
}

/** A noisy figure is within its limit only if the whole of its interval is. */
export function missesOf(cell: CellSummary, limits: Maxima): Miss[] {
  const figures = figuresOf(cell);
  return Object.entries(limits).flatMap(([figure, limit]): Miss[] => {
    const { name } = figureOf(figure);
    const value = figures.get(figure) ?? null;
    const top = isNoisy(figure) ? cell.intervals[figure]?.[1] : value;
    const miss = (text: string): Miss[] => [{ figure, limit, reaches: top ?? value, text }];
    if (value === null)
      return miss(`its ${name} is unknown (${cell.missing[figure] ?? 'it has no such figure'})`);
    const over = (amount: number): string =>
      `${showValue(figure, amount)}, ${showValue(figure, amount - limit)} over the limit`;
    if (value > limit) return miss(`its ${name} is ${over(value)}`);
    if (typeof top !== 'number')
      return miss(`its ${name} is ${showValue(figure, value)}, but one trial gives no interval`);
    return top > limit ? miss(`its ${name} is ${showValue(figure, value)}, but could be ${over(top)}`) : [];
  });
}

/** The sum of the logs of the ratios by which limits are passed. */
export function excessOf(misses: Miss[]): number {
  return sum(
    misses.map(({ reaches, limit }) =>
      reaches === null ? Infinity : Math.max(Math.log(reaches / limit), 0),
    ),
  );
}
