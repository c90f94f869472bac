/** Unreal's CSV profiler. Rows widen as stats appear, so the whole header is repeated at the end, before the metadata. */
import { parse } from 'csv-parse/sync';
import { ResultsError } from '../record/errors.ts';
import { LIMITS, type Trial } from '../record/format.ts';
import type { Capture } from './capture.ts';

/** Reads the file from its start at each call. */
export type Lines = () => AsyncIterable<string>;

const METADATA = /^"?\[(HasHeaderRowAtEnd|platform)\]"?,/i;
const COUNTS = ['RHI/DrawCalls', 'RHI/PrimitivesDrawn'];
const EVENT_CHARS = 200;
const CUT_SHORT = 'the capture has no closing rows, so the game probably crashed or was killed';

function fieldsOf(line: string): string[] {
  return line.includes('"') ? parse(line, { relax_quotes: true })[0] : line.split(',');
}

export function isUnrealHeader(line: string): boolean {
  return /(^|,)"?FrameTime"?(,|$)/.test(line) && /(^|,)"?(EVENTS|GameThreadTime)"?(,|$)/.test(line);
}

/** The figure that a column gives, if any. */
function figureOf(column: string): string | undefined {
  if (column === 'GPUTime') return 'gpuMs.total';
  if (column.startsWith('GPU/')) return column === 'GPU/Total' ? undefined : `gpuMs.${column.slice(4)}`;
  if (/^\w+ThreadTime$/.test(column)) return `appMs.${column.replace(/Time$/, '')}`;
  return COUNTS.includes(column) ? `app.${column.slice(4)}` : undefined;
}

/** The last header, the metadata, and the number of the last line that is a whole frame. */
async function outline(lines: Lines): Promise<{ columns: string[]; metadata?: string; lastRow: number }> {
  let [header, row, last, metadata]: [string, number, number, string?] = ['', 0, 0];
  for await (const line of lines()) {
    row++;
    if (METADATA.test(line)) metadata = line;
    else if (metadata !== undefined || !/[^\s,]/.test(line)) continue;
    else if (line.includes('FrameTime') && isUnrealHeader(line))
      header = line.length < header.length ? header : line;
    else last = row;
  }
  // Without the metadata, the last row may end in the middle of a number.
  return { columns: fieldsOf(header), metadata, lastRow: metadata === undefined ? last - 1 : last };
}

export async function readUnreal(lines: Lines): Promise<Capture> {
  const { columns, metadata, lastRow } = await outline(lines);
  const wanted = columns.flatMap((name, at) => {
    const figure = figureOf(name);
    return figure ? [{ figure, at, sum: 0 }] : [];
  });
  const [frameAt, cpuAt, gpuAt, eventsAt] = ['FrameTime', 'GameThreadTime', 'GPUTime', 'EVENTS'].map((name) =>
    columns.indexOf(name),
  );
  const [frameMs, cpuMs, gpuUs]: number[][] = [[], [], []];
  const events: NonNullable<Trial['events']> = [];
  let [row, atMs] = [0, 0];

  for await (const line of lines()) {
    if (++row > lastRow) break;
    if (!/[^\s,]/.test(line) || (line.includes('FrameTime') && isUnrealHeader(line))) continue;
    if (frameMs.length === LIMITS.framesPerTrial)
      throw new ResultsError(`it has over ${LIMITS.framesPerTrial} frames, which is the limit.`);
    const fields = fieldsOf(line);
    // A stat that has not appeared yet took no time.
    const read = (at: number): number => {
      const value = Number(fields[at] ?? 0);
      if (value >= 0 && value < Infinity && (value > 0 || at !== frameAt || fields[at])) return value;
      throw new ResultsError(`line ${row} has no usable number under ${columns[at]}.`);
    };
    for (const column of wanted) column.sum += read(column.at);
    if (cpuAt >= 0) cpuMs.push(read(cpuAt));
    if (gpuAt >= 0) gpuUs.push(Math.round(1000 * read(gpuAt)));
    for (const event of fields[eventsAt] ? fields[eventsAt].split(';') : [])
      if (event && events.length < LIMITS.eventsPerTrial)
        // A slice would keep the whole chunk of the file alive.
        events.push({
          atMs,
          text: Buffer.from(event.replace(/##[\d.]+$/, '').slice(0, EVENT_CHARS)).toString(),
        });
    frameMs.push(read(frameAt));
    atMs += read(frameAt);
  }
  if (atMs === 0) throw new ResultsError('it has no whole frame.');

  const means = wanted
    .filter(({ sum }) => sum > 0)
    .map(({ figure, sum }) => [figure, sum / frameMs.length] as const);
  const passes = means.flatMap(([key, ms]) => (key.startsWith('gpuMs.') ? [[key.slice(6), ms]] : []));
  return {
    engine: 'Unreal',
    ...describe(metadata ?? ''),
    warnings: [
      ...(metadata === undefined ? [`A capture was read as far as it goes: ${CUT_SHORT}.`] : []),
      ...(events.length === LIMITS.eventsPerTrial
        ? [`Only a capture's first ${events.length} events are kept.`]
        : []),
    ],
    iterations: [
      {
        frameMs,
        cpuMs,
        events,
        countsByFrame: gpuUs.some(Boolean) ? { 'gpuUs.total': gpuUs } : undefined,
        gpuMsByPass: passes.length > 0 ? Object.fromEntries(passes) : null,
        appFigures: Object.fromEntries(means.filter(([key]) => key.startsWith('app'))),
        marks: metadata === undefined ? [{ kind: 'cut-short', detail: CUT_SHORT }] : [],
      },
    ],
  };
}

/** Takes these keys alone, since the row also holds the login ID and the command line. */
function describe(metadata: string): Pick<Capture, 'device' | 'dateMs' | 'size'> {
  const row = metadata.replace(/\[commandline\]"?,"[^]*"(?=,|$)/i, '');
  const read = (key: string): string | undefined =>
    new RegExp(`\\[${key}\\]"?,(?:"([^"]*)"|([^,]*))`, 'i').exec(row)?.slice(1).find(Boolean)?.trim();
  // On Android it is the maker, the model and the GPU, and on a desktop the maker and the CPU.
  const [maker, model, gpu] = read('cpu')?.split('|') ?? [];
  const [widthPx, heightPx] = ['resx', 'resy'].map((key) => Number(read(`systemresolution.${key}`)));
  return {
    device: {
      name: [maker, model].join(' ').trim() || undefined,
      os: read('os') ?? read('platform'),
      gpu: gpu ?? read('gpu'),
    },
    dateMs: 1000 * Number(read('starttimestamp')) || undefined,
    size: widthPx > 0 && heightPx > 0 ? { widthPx, heightPx } : undefined,
  };
}
