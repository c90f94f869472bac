import type { Chart, ChartConfiguration, ChartDataset, Plugin } from 'chart.js';
import { colour, seriesToken } from '../theme.ts';
import { decimate, type Point } from './decimate.ts';
import type { Lane, Timeline } from './lanes.ts';

/** Every lane's plot starts and ends at the same place, which puts them on one axis. */
export const MARGINS_PX = { left: 42, right: 14 };
/** Fewer samples than this in a line are each shown as a dot. */
const FEW_POINTS = 40;

export function clock(seconds: number, decimals: number): string {
  const rounded = Number(seconds.toFixed(decimals));
  return `${Math.floor(rounded / 60)}:${(rounded % 60).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, '0')}`;
}

const TICK_STEPS_S = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800];
const TICK_GAP_PX = 64;

function tickStepS(spanS: number, widthPx: number): number {
  return TICK_STEPS_S.find((step) => (step / spanS) * widthPx >= TICK_GAP_PX) ?? spanS;
}

export function laneChart(
  lane: Lane,
  timeline: Timeline,
  showsTimes: boolean,
): ChartConfiguration<'line', Point[]> {
  const isFrames = lane === timeline.frames;
  const lines = lane.lines.map(({ x }, index): ChartDataset<'line', Point[]> => ({
    data: [],
    borderColor: colour(seriesToken(index)),
    backgroundColor: colour(seriesToken(index)),
    borderWidth: x.length === timeline.frames.lines[0].x.length ? 1 : 1.5,
    borderJoinStyle: 'bevel',
    pointRadius: x.length < FEW_POINTS ? 2 : 0,
    order: 1,
  }));
  const marker = (
    data: Point[],
    pointStyle: 'triangle' | 'rectRot',
    token: string,
  ): ChartDataset<'line', Point[]> => ({
    data,
    pointStyle,
    showLine: false,
    pointRadius: 5,
    pointBorderWidth: 0,
    backgroundColor: colour(token),
  });
  const markers = isFrames
    ? [marker(timeline.janks, 'triangle', 'bar-slower'), marker(timeline.bigJanks, 'rectRot', 'error')]
    : [];
  // Only the frames' scale follows the view. The others hold still, so that a slope means the same anywhere.
  const values = isFrames
    ? []
    : lane.lines.flatMap((line) => decimate(line, [0, timeline.endS + 1], 1).map(({ y }) => y));
  let stepS = 1;
  return {
    type: 'line',
    data: { datasets: [...lines, ...markers] },
    options: {
      parsing: false,
      normalized: true,
      spanGaps: true,
      layout: {
        autoPadding: false,
        padding: { top: 8, bottom: showsTimes ? 0 : 8, right: MARGINS_PX.right },
      },
      plugins: { tooltip: { enabled: false } },
      hover: { mode: undefined },
      scales: {
        x: {
          type: 'linear',
          grid: { drawTicks: showsTimes, tickLength: 4 },
          ticks: {
            display: showsTimes,
            autoSkip: false,
            callback: (value) => clock(Number(value), stepS >= 1 ? 0 : stepS >= 0.1 ? 1 : 2),
          },
          afterBuildTicks(scale) {
            stepS = tickStepS(scale.max - scale.min, scale.chart.width - MARGINS_PX.left);
            const first = Math.ceil(scale.min / stepS);
            scale.ticks = Array.from({ length: Math.floor(scale.max / stepS) - first + 1 }, (_, index) => ({
              value: (first + index) * stepS,
            }));
          },
          afterFit: (scale) => void Object.assign(scale, { paddingLeft: 0, paddingRight: 0 }),
        },
        y: {
          beginAtZero: lane.fromZero,
          ...(values.length > 0 && { suggestedMin: Math.min(...values), suggestedMax: Math.max(...values) }),
          ticks: { maxTicksLimit: isFrames ? 6 : 4, padding: 6, format: { useGrouping: false } },
          grid: { drawTicks: false },
          afterFit: (scale) => void (scale.width = MARGINS_PX.left),
        },
      },
    },
    plugins: [decimation(lane), shading(timeline), eventLines(timeline, isFrames)],
  };
}

/** Chart.js is only ever handed the points in view, at two to a pixel. */
function decimation({ lines }: Lane): Plugin<'line'> {
  return {
    id: 'spikeKeepingDecimation',
    beforeUpdate(chart: Chart<'line'>) {
      const { min, max } = chart.config.options?.scales?.x ?? {};
      for (const [index, line] of lines.entries())
        chart.data.datasets[index].data = decimate(
          line,
          [Number(min), Number(max)],
          chart.width - MARGINS_PX.left,
        );
    },
  };
}

function shading({ bands }: Timeline): Plugin<'line'> {
  const fills = { throttled: colour('bar-slower', 0.14), disturbed: colour('bar-baseline', 0.35) };
  return {
    id: 'shading',
    beforeDatasetsDraw({ ctx, scales: { x }, chartArea }) {
      ctx.save();
      for (const { kind, from, to } of bands.filter((band) => band.to > x.min && band.from < x.max)) {
        const [left, right] = [Math.max(from, x.min), Math.min(to, x.max)].map((atS) =>
          x.getPixelForValue(atS),
        );
        ctx.fillStyle = fills[kind];
        ctx.fillRect(left, chartArea.top, Math.max(1, right - left), chartArea.height);
      }
      ctx.restore();
    },
  };
}

const EVENT_LABEL_CHARS = 24;

/** A label that would cover the one before it is left out, until the view is zoomed in. */
function eventLines({ events }: Timeline, isLabelled: boolean): Plugin<'line'> {
  return {
    id: 'events',
    afterDatasetsDraw({ ctx, scales: { x }, chartArea }) {
      ctx.save();
      let freePx = 0;
      for (const { atS, text } of events.filter((event) => event.atS >= x.min && event.atS <= x.max)) {
        const [atPx, label] = [x.getPixelForValue(atS), text.slice(0, EVENT_LABEL_CHARS)];
        ctx.fillStyle = colour('bar-baseline');
        ctx.fillRect(atPx, chartArea.top, 1, chartArea.height);
        if (!isLabelled || atPx < freePx) continue;
        ctx.fillStyle = colour('ink');
        ctx.fillText(label, atPx + 4, chartArea.top + 10);
        freePx = atPx + ctx.measureText(label).width + 10;
      }
      ctx.restore();
    },
  };
}
