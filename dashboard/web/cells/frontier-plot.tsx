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
import { colour } from '../theme.ts';
import { pointLabels } from './point-labels.ts';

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
  const heights = rows.map((row) => pointOf(row).y);
  const limitLine = limits.frameMs
    ? [Math.min(...heights), Math.max(...heights)].map((y) => ({ x: limits.frameMs, y }))
    : [];
  const line = { showLine: true, pointRadius: 0, pointHoverRadius: 0, borderWidth: 1.5 };
  const configure = (): ChartConfiguration<'scatter'> => ({
    type: 'scatter',
    data: {
      datasets: [
        {
          data: ordered.map(pointOf),
          pointRadius: ordered.map((row) => (row === chosen ? 7 : 4)),
          borderWidth: 2,
          borderColor: ordered.map((row) => colour(isOver(row) ? 'bar-baseline' : 'series-1')),
          backgroundColor: ordered.map((row) => colour(isOver(row) ? 'card' : 'series-1')),
        },
        { ...line, data: best.map(pointOf), borderDash: [4, 4], borderColor: colour('series-1', 0.6) },
        { ...line, data: limitLine, borderColor: colour('bar-baseline') },
      ],
    },
    options: {
      layout: { padding: { top: 8, right: 8 } },
      scales: {
        x: {
          beginAtZero: true,
          grace: '8%',
          title: { display: true, text: 'ms a frame' },
          ticks: { maxTicksLimit: 8 },
        },
        y: {
          reverse: score === 'flip',
          grace: '8%',
          title: { display: true, text: figureOf(score).head },
          ticks: { maxTicksLimit: 6 },
        },
      },
      plugins: {
        tooltip: {
          displayColors: false,
          filter: ({ datasetIndex }) => datasetIndex === 0,
          callbacks: {
            label: ({ dataIndex }) => {
              const { label, metrics, counters, quality } = ordered[dataIndex];
              return [
                label,
                `${figure(metrics.frameMs)} ms, ${showValue('gpuBytes', counters.gpuBytes)}, ${scoreInWords(quality)}`,
              ];
            },
          },
        },
      },
    },
    plugins: [pointLabels([isOver(chosen) ? 'nearest' : 'chosen'])],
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
