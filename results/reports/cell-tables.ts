/** The tables of one scenario and mode. */
import { figuresOf } from '../summary/budgets.ts';
import { figureOf } from '../figures/catalogue.ts';
import { showNumber } from '../figures/show.ts';
import type { CellSummary } from '../summary/summary.ts';
import type { Table } from './document.ts';
import { ABSENT } from '../text/format.ts';
import { versusText } from '../summary/groups.ts';
import { cellName } from '../summary/names.ts';

interface Column {
  head: string;
  show(cell: CellSummary): string;
}

/** A failed cell's times do not count, though its counters and picture may explain the failure. */
function columnOf(key: string): Column {
  const { brief, kind } = figureOf(key);
  return {
    head: brief,
    show: (cell) =>
      kind === 'metric' && cell.failure !== null ? ABSENT : showNumber(key, figuresOf(cell).get(key)),
  };
}

const VERSUS: Column = { head: 'versus baseline', show: versusText };

const SPEED = [
  ...['frameMs', 'fps', 'cpuMs'].map(columnOf),
  VERSUS,
  ...['fetchesPerPixel', 'layersPerPatch', 'drawCalls', 'gpuBytes', 'psnrDb', 'flip', 'shimmer'].map(
    columnOf,
  ),
];

const PACING_AND_COST = [
  'p95Ms',
  'p99Ms',
  'low1Fps',
  'lateFrameShare',
  'janks',
  'pssKb',
  'graphicsKb',
  'watts',
  'mjPerFrame',
].map(columnOf);

const SOAK = [
  'peakFps',
  'sustainedFps',
  'sustainedShare',
  'timeToThrottleS',
  'temperatureRiseC',
  'memorySlopeKbPerMin',
].map(columnOf);

/** A figure that no cell of the run has gets no column, and a table with no figure is left out. */
export function cellTables(group: CellSummary[], all: CellSummary[]): Table[] {
  const among = (cells: CellSummary[]) => (column: Column) =>
    cells.some((cell) => column.show(cell) !== ABSENT);
  return [SPEED, PACING_AND_COST, SOAK]
    .filter((columns) => columns.some(among(group)))
    .map((columns) => columns.filter(among(columns === SPEED ? all : group)))
    .map((columns) => ({
      columns: [
        { head: 'config', kind: 'text' },
        ...columns.map(
          (column) => ({ head: column.head, kind: column === VERSUS ? 'text' : 'figure' }) as const,
        ),
      ],
      rows: group.map((cell) => [cellName(cell), ...columns.map(({ show }) => show(cell))]),
    }));
}
