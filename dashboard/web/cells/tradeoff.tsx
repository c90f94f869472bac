import type { ChartConfiguration } from 'chart.js';
import type { JSX } from 'preact';
import { figureOf } from '../../../results/figures/catalogue.ts';
import { scoreInWords } from '../../../results/figures/show.ts';
import { contenders } from '../../../results/ranking/field.ts';
import { byReference, frontier, whatDiffers } from '../../../results/ranking/frontier.ts';
import type { Row } from '../../../results/ranking/rows.ts';
import { labelsOf, list } from '../../../results/ranking/words.ts';
import { figure } from '../../../results/text/format.ts';
import { Card } from '../parts/card.tsx';
import { Plot } from '../parts/chart.tsx';
import { costChart } from './cost-chart.ts';

const TITLE = 'Cost against picture';
/** A narrower axis would show rounding noise as a better picture. */
const LEAST_SPAN_DB = 2;

/** One chart for each reference, since a score says nothing of another reference's. */
export function TradeoffCard({ rows }: { rows: Row[] }): JSX.Element | null {
  const groups = byReference(contenders(rows));
  const charted = groups
    .filter((peers) => peers.length > 1 && costOf(peers))
    .sort((a, b) => b.length - a.length);
  if (charted.length === 0 && groups.length < 2) return null;
  const differences = whatDiffers(groups);
  const alone = groups.filter((peers) => peers.length === 1).flat();
  const note = [
    charted.length > 0 && 'Up and to the left is better.',
    groups.length > 1 &&
      `Pictures are ranked only against the same reference, and these differ in ${list(differences)}.`,
    charted.length > 0 && alone.length > 0 && `No other shares the reference of ${labelsOf(alone)}.`,
  ];
  return (
    <Card title={TITLE} note={note.filter(Boolean).join(' ')}>
      {charted.map((peers) => (
        <TradeoffPlot key={peers[0].id} scored={peers} />
      ))}
    </Card>
  );
}

/** Frames that are held to the paced rate all take the same time, so energy is then the cost that differs. */
function costOf(peers: Row[]): 'frameMs' | 'mjPerFrame' | null {
  if (peers.filter(({ capped }) => capped).length < 2) return 'frameMs';
  return peers.every(({ metrics }) => metrics.mjPerFrame !== null) ? 'mjPerFrame' : null;
}

function TradeoffPlot({ scored }: { scored: Row[] }): JSX.Element {
  const metric = costOf(scored) ?? 'frameMs';
  const unit = `${figureOf(metric).unit} a frame`;
  const points = scored
    .map((row) => ({ ...row, x: Number(row.metrics[metric]), y: Number(row.quality.psnrDb) }))
    .sort((a, b) => a.x - b.x);
  const best = frontier(points, ({ x }) => x);
  const ordered = [...best, ...points.filter((point) => !best.includes(point))];
  const middleDb = (Math.min(...points.map(({ y }) => y)) + Math.max(...points.map(({ y }) => y))) / 2;
  const configure = (): ChartConfiguration<'scatter'> =>
    costChart({
      points: ordered.map((point) => ({
        ...point,
        isFilled: best.includes(point),
        radiusPx: 5,
        details: [`${point.label}: ${figure(point.x)} ${unit}, ${scoreInWords(point.quality)}`],
      })),
      labels: ordered.map(({ label }) => label),
      frontier: best,
      costTitle: unit,
      scoreTitle: 'PSNR, dB',
      scoreAxis: { suggestedMin: middleDb - LEAST_SPAN_DB / 2, suggestedMax: middleDb + LEAST_SPAN_DB / 2 },
    });
  return (
    <Plot
      label={`${TITLE}. The best choices, cheapest first: ${best.map(({ label }) => label).join(', ')}.`}
      heightPx={points.length > 10 ? 380 : 260}
      configure={configure}
      deps={[JSON.stringify(points.map(({ x, y, label }) => [x, y, label]))]}
      caption="A filled point has a better picture than all that cost less."
    />
  );
}
