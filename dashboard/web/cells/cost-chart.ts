import type { ChartConfiguration, ChartDataset, LinearScaleOptions } from 'chart.js';
import { colour } from '../theme.ts';
import { pointLabels } from './point-labels.ts';

interface Point {
  x: number;
  y: number;
}

export interface CostPoint extends Point {
  isFilled: boolean;
  radiusPx: number;
  /** The lines of its tooltip. */
  details: string[];
}

export interface CostChart {
  points: CostPoint[];
  /** Of the first points. */
  labels: string[];
  frontier: Point[];
  /** Drawn as an upright line. */
  mostCost?: number;
  costTitle: string;
  scoreTitle: string;
  scoreAxis: Partial<Pick<LinearScaleOptions, 'reverse' | 'suggestedMin' | 'suggestedMax'>>;
}

const plain = ({ x, y }: Point): Point => ({ x, y });

function line(points: Point[], borderColor: string): ChartDataset<'scatter'> {
  const look = { showLine: true, pointRadius: 0, pointHoverRadius: 0, borderWidth: 1.5, borderColor };
  return { data: points.map(plain), ...look };
}

/** Cost across, and the picture's score upwards. */
export function costChart(chart: CostChart): ChartConfiguration<'scatter'> {
  const { points, mostCost } = chart;
  const scores = points.map(({ y }) => y);
  // A far limit would squeeze the points together.
  const isNear = mostCost !== undefined && points.some(({ x }) => 2 * x >= mostCost);
  const limit = isNear ? [Math.min(...scores), Math.max(...scores)].map((y) => ({ x: mostCost, y })) : [];
  return {
    type: 'scatter',
    data: {
      datasets: [
        {
          data: points.map(plain),
          pointRadius: points.map(({ radiusPx }) => radiusPx),
          pointHoverRadius: points.map(({ radiusPx }) => radiusPx + 2),
          borderWidth: 2,
          borderColor: points.map(({ isFilled }) => colour(isFilled ? 'series-1' : 'bar-baseline')),
          backgroundColor: points.map(({ isFilled }) => colour(isFilled ? 'series-1' : 'card')),
        },
        { ...line(chart.frontier, colour('series-1', 0.6)), borderDash: [4, 4] },
        line(limit, colour('bar-baseline')),
      ],
    },
    options: {
      layout: { padding: { top: 8, right: 8 } },
      scales: {
        x: {
          beginAtZero: true,
          grace: '8%',
          title: { display: true, text: chart.costTitle },
          ticks: { maxTicksLimit: 8 },
        },
        y: {
          ...chart.scoreAxis,
          grace: '8%',
          title: { display: true, text: chart.scoreTitle },
          ticks: { maxTicksLimit: 6 },
        },
      },
      plugins: {
        tooltip: {
          displayColors: false,
          filter: ({ datasetIndex }) => datasetIndex === 0,
          callbacks: { label: ({ dataIndex }) => points[dataIndex].details },
        },
      },
    },
    plugins: [pointLabels(chart.labels)],
  };
}
