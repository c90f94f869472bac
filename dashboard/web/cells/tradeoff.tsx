import type { ChartConfiguration } from 'chart.js';
import type { JSX } from 'preact';
import { figure, fixed } from '../../../results/reports/layout.ts';
import { Card } from '../parts/card.tsx';
import { Plot } from '../parts/chart.tsx';
import { colour } from '../theme.ts';
import { pointLabels } from './point-labels.ts';
import { contenders, frontier, type Row } from './rows.ts';

const TITLE = 'Cost against picture';
/** A narrower axis would show rounding noise as a better picture. */
const LEAST_SPAN_DB = 2;

export function TradeoffCard({ rows }: { rows: Row[] }): JSX.Element | null {
  const scored = contenders(rows).filter(({ quality }) => quality.psnrDb !== null);
  // Frames that are held to the paced rate all take the same time, so energy is then the cost that differs.
  const capped = scored.filter((row) => row.capped).length > 1;
  if (scored.length < 2 || (capped && scored.some(({ metrics }) => metrics.mjPerFrame === null))) return null;
  const [metric, unit] = capped
    ? (['mjPerFrame', 'mJ a frame'] as const)
    : (['frameMs', 'ms a frame'] as const);
  const points = scored
    .map((row) => ({ ...row, x: Number(row.metrics[metric]), y: Number(row.quality.psnrDb) }))
    .sort((a, b) => a.x - b.x);
  const best = frontier(points, ({ x }) => x);
  const ordered = [...best, ...points.filter((point) => !best.includes(point))];
  const middleDb = (Math.min(...points.map(({ y }) => y)) + Math.max(...points.map(({ y }) => y))) / 2;
  const plain = ({ x, y }: { x: number; y: number }): { x: number; y: number } => ({ x, y });

  const configure = (): ChartConfiguration<'scatter'> => ({
    type: 'scatter',
    data: {
      datasets: [
        {
          data: ordered.map(plain),
          pointRadius: 5,
          pointHoverRadius: 7,
          borderWidth: 2,
          borderColor: ordered.map((point) => colour(best.includes(point) ? 'series-1' : 'bar-baseline')),
          backgroundColor: ordered.map((point) => colour(best.includes(point) ? 'series-1' : 'card')),
        },
        {
          data: best.map(plain),
          showLine: true,
          pointRadius: 0,
          pointHoverRadius: 0,
          borderWidth: 1.5,
          borderDash: [4, 4],
          borderColor: colour('series-1', 0.6),
        },
      ],
    },
    options: {
      layout: { padding: { top: 8, right: 8 } },
      scales: {
        x: {
          beginAtZero: true,
          grace: '8%',
          title: { display: true, text: unit },
          ticks: { maxTicksLimit: 8 },
        },
        y: {
          suggestedMin: middleDb - LEAST_SPAN_DB / 2,
          suggestedMax: middleDb + LEAST_SPAN_DB / 2,
          grace: '8%',
          title: { display: true, text: 'PSNR, dB' },
          ticks: { maxTicksLimit: 6 },
        },
      },
      plugins: {
        tooltip: {
          displayColors: false,
          filter: ({ datasetIndex }) => datasetIndex === 0,
          callbacks: {
            label: ({ dataIndex, parsed }) =>
              `${ordered[dataIndex].label}: ${figure(parsed.x)} ${unit}, ${fixed(parsed.y, 1)} dB`,
          },
        },
      },
    },
    plugins: [pointLabels(ordered.map(({ label }) => label))],
  });
  const tiers = new Set(scored.map(({ config }) => config.tier));
  const caption = `A filled point has a better picture than all that cost less.${tiers.size > 1 ? ' Each is scored against a reference of its own tier.' : ''}`;
  return (
    <Card title={TITLE} note="Up and to the left is better.">
      <Plot
        label={`${TITLE}. The best choices, cheapest first: ${best.map(({ label }) => label).join(', ')}.`}
        heightPx={points.length > 10 ? 380 : 260}
        configure={configure}
        deps={[JSON.stringify(points.map(({ x, y, label }) => [x, y, label]))]}
        caption={caption}
      />
    </Card>
  );
}
