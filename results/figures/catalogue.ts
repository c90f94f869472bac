/** The one place that says what a figure is called, how it is shown and which way is better. */
import { figure, tally } from '../text/format.ts';
import { GPU_MEMORY, TRAFFIC, WORK } from './counters.ts';
import { BYTES, capitalised, define, KIB, measuredIn, MS, type Figure } from './figure.ts';
import { BROWSER_MEMORY, CHECKS, ENERGY, PACING, QUALITY, RATES, SOAK, SPEED } from './metrics.ts';
import { READINGS } from './readings.ts';

export const PASS_PREFIX = 'gpuMs.';

function byKey(...lists: Figure[][]): Map<string, Figure> {
  return new Map(lists.flat().map((each) => [each.key, each]));
}

const COUNTERS = byKey(GPU_MEMORY, TRAFFIC, WORK);
const OTHERS = byKey(SPEED, PACING, RATES, SOAK, ENERGY, BROWSER_MEMORY, QUALITY, CHECKS, READINGS);

const ANY_NUMBER = measuredIn('', (value) =>
  Number.isInteger(value) || Math.abs(value) >= 1000 ? tally(value) : figure(value),
);

/**
 * Takes a key as a budget names it (`drawCalls`, `gpuMs.base`), as a series does (`counters.drawCalls`,
 * `quality.flip`), or a reading's. Any other key is taken for a page's own counter.
 */
export function figureOf(key: string): Figure {
  const [, family, rest] = /^(counters|quality|gpuMs)\.(.+)/s.exec(key) ?? [];
  const [, unit, own] = /^app(Ms|Kb|)\.(.+)/s.exec(key) ?? [];
  if (own) return appFigure(key, unit, own);
  if (family === 'counters') return counterOf(rest);
  if (family === 'gpuMs')
    return define('pass', [key, `GPU time of the ${rest} pass`, '', MS, { head: rest }]);
  return OTHERS.get(family ? rest : key) ?? counterOf(key);
}

/** Nothing says which way an app's plain number is better. */
function appFigure(key: string, unit: string, name: string): Figure {
  const head = key === 'appMs.startUp' ? 'start-up' : name;
  if (unit === 'Ms') return define('metric', [key, `${head} time`, '', MS, { head: capitalised(head) }]);
  return define('metric', [
    key,
    name,
    '',
    unit ? KIB : ANY_NUMBER,
    { title: name, better: unit ? 'lower' : 'none' },
  ]);
}

/** A page's own counter keeps its key for a name, and less of it is better, whatever it is called. */
export function counterOf(key: string): Figure {
  const purpose = /^gpuBytes\.(.+)/s.exec(key)?.[1];
  if (purpose)
    return define('counter', [key, `GPU memory for ${purpose}`, '', BYTES, { head: capitalised(purpose) }]);
  return COUNTERS.get(key) ?? define('counter', [key, key, '', ANY_NUMBER, { title: key }]);
}

/** The counters of each table. Those that the catalogue does not list follow the work, in order of key. */
export function sortCounters(keys: string[]): Record<'memory' | 'traffic' | 'work', Figure[]> {
  const unlisted = keys
    .filter((key) => !COUNTERS.has(key))
    .sort()
    .map(counterOf);
  const isMemory = ({ key }: Figure): boolean => key.startsWith('gpuBytes.');
  return {
    memory: [...GPU_MEMORY, ...unlisted.filter(isMemory)],
    traffic: TRAFFIC,
    work: [...WORK, ...unlisted.filter((each) => !isMemory(each))],
  };
}

export function isWorse(key: string, from: number, to: number): boolean {
  const { better } = figureOf(key);
  return better === 'lower' ? to > from : better === 'higher' && to < from;
}
