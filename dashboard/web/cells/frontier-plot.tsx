import type { ChartConfiguration } from 'chart.js';
import type { JSX } from 'preact';
import { figureOf } from '../../../results/figures/catalogue.ts';
import { scoreInWords, showValue } from '../../../results/figures/show.ts';
import { frontierOf } from '../../../results/ranking/choice.ts';
import type { Maxima } from '../../../results/ranking/limits.ts';
import type { Row } from '../../../results/ranking/rows.ts';
import { figuresOf } from '../../../results/summary/budgets.ts';
import { figure } from '../../../results/text/format.ts';
import { Plot } from '../parts/chart.tsx';
import { costChart } from './cost-chart.ts';

/** Time against FLIP. Only the chosen config is named, since a search has dozens with long names. */
export function FrontierPlot({
  rows,
  chosen,
  limits,
}: {
  rows: Row[];
  chosen: Row;
  limits: Maxima;
}): JSX.Element {
  const score = rows.every(({ quality }) => typeof quality.flip === 'number') ? 'flip' : 'psnrDb';
  const best = frontierOf(rows);
  const pointOf = ({ metrics, quality }: Row): { x: number; y: number } => ({
    x: Number(metrics.frameMs),
    y: Number(quality[score]),
  });
  const ordered = [chosen, ...rows.filter((row) => row !== chosen)];
  const isOver = (row: Row): boolean =>
    Object.entries(limits).some(([key, limit]) => (figuresOf(row).get(key) ?? Infinity) > limit);
  const configure = (): ChartConfiguration<'scatter'> =>
    costChart({
      points: ordered.map((row) => ({
        ...pointOf(row),
        isFilled: !isOver(row),
        radiusPx: row === chosen ? 7 : 4,
        details: [
          row.label,
          `${figure(row.metrics.frameMs)} ms, ${showValue('gpuBytes', row.counters.gpuBytes)}, ${scoreInWords(row.quality)}`,
        ],
      })),
      labels: [isOver(chosen) ? 'nearest' : 'chosen'],
      frontier: best.map(pointOf),
      mostCost: limits.frameMs,
      costTitle: 'ms a frame',
      scoreTitle: figureOf(score).head,
      scoreAxis: { reverse: score === 'flip' },
    });
  return (
    <Plot
      label={`The frontier, quickest first: ${best.map(({ label }) => label).join('; ')}.`}
      heightPx={280}
      configure={configure}
      deps={[JSON.stringify([limits, chosen.id, rows.map(pointOf)])]}
      caption="Up and to the left is better. The dashed line is the frontier, and a hollow point is over a limit."
    />
  );
}
