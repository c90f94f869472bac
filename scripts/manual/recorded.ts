/** Tables of the runs in results/recorded, with the figures that `terralab compare` gives. */
import { join } from 'node:path';
import { readArchive } from '../../results/archive/import.ts';
import { figureOf } from '../../results/figures/catalogue.ts';
import { showNumber } from '../../results/figures/show.ts';
import { summariseRun, type CellSummary } from '../../results/summary/summary.ts';
import { PACKAGE_ROOT } from '../../system/paths.ts';
import { code, table } from './markdown.ts';

function speed({ versus }: CellSummary): string {
  if (!versus) return '';
  const shown = (ratio: number): string => ratio.toFixed(versus.ratio < 1.1 ? 3 : 2);
  return `${shown(versus.ratio)}×${versus.interval ? ` (${versus.interval.map(shown).join('–')})` : ''}`;
}

function headOf(key: string): string {
  const { kind, head, brief } = figureOf(key);
  return kind === 'pass' ? `${code(head)} pass ms` : brief;
}

function valueOf({ metrics, counters, quality }: CellSummary, key: string): string {
  const passes = Object.entries(metrics.gpuMsByPass ?? {}).map(([pass, ms]) => [`gpuMs.${pass}`, ms]);
  const value = { ...metrics, ...counters, ...quality, ...Object.fromEntries(passes) }[key];
  return showNumber(key, value);
}

/** `rows` is `SCENARIO` for all its configs, or `SCENARIO:CONFIG,…`. A column is `speed` or a figure's key. */
export async function recorded(file: string, rows: string, ...columns: string[]): Promise<string> {
  const [scenario, ...configs] = rows.split(/[:,]/);
  const copy = await readArchive(join(PACKAGE_ROOT, 'results/recorded', `${file}.terralab`));
  const trials = [];
  for await (const entry of copy.entries()) if (entry.kind === 'trial') trials.push(entry.trial);
  const { cells } = summariseRun({ ...copy, trials });
  // A name that no cell has stands for all its points of a matrix.
  const isCalled = ({ configName }: CellSummary, name: string): boolean =>
    (cells.some((cell) => cell.configName === name) ? configName : configName.split(' ')[0]) === name;
  return table(
    [code(scenario), ...columns.map((key) => (key === 'speed' ? 'Speed' : headOf(key)))],
    cells
      .filter((cell) => cell.scenario === scenario)
      .filter((cell) => configs.length === 0 || configs.some((name) => isCalled(cell, name)))
      .map((cell) => [
        cell.configName,
        ...columns.map((key) => (key === 'speed' ? speed(cell) : valueOf(cell, key))),
      ]),
  );
}
