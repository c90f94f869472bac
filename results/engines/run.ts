/** Makes one ordinary run of some engine results. */
import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { groupBy } from '../../system/collections.ts';
import { hashOfFile } from '../../system/file-hash.ts';
import { capOf, COMMON_CAPS_HZ } from '../measures/cap.ts';
import { ResultsError } from '../record/errors.ts';
import {
  APP_WORLD,
  cellSchema,
  LIMITS,
  runSchema,
  trialSchema,
  validate,
  type Budget,
  type Cell,
  type Run,
  type RunRecord,
  type Trial,
} from '../record/format.ts';
import { shortHash } from '../series/identity.ts';
import type { Capture } from './capture.ts';
import { readCaptures } from './read.ts';

export interface ImportOptions {
  scenario?: string;
  device?: string;
  /** With `commit`, the run joins the series. */
  ref?: string;
  commit?: string;
  dateMs?: number;
  budgets?: Budget[];
}

const CONFIG = 'default';

/** The one value that all the files give, if any gives one. */
function agreed(values: (string | undefined)[], what: string): string | undefined {
  const [first, other] = new Set(values.filter(Boolean));
  if (other === undefined) return first;
  throw new ResultsError(
    `The files of one call are one run, but these differ in their ${what}: ${first} and ${other}. Import them apart.`,
  );
}

/** The same files and options give the same IDs, and a file that is given twice is one trial. */
export async function runOfFiles(
  files: string[],
  options: ImportOptions,
  isSoftware: (gpu: string) => boolean,
): Promise<RunRecord> {
  const byHash = new Map<string, Capture[]>();
  for (const file of files) {
    const [read, { mtimeMs }] = [await readCaptures(file), await stat(file)];
    byHash.set(
      await hashOfFile(file),
      read.map((capture) => ({ ...capture, dateMs: capture.dateMs ?? mtimeMs })),
    );
  }
  const captures = [...byHash.values()].flat();
  const hex = createHash('sha256')
    .update(JSON.stringify([[...byHash.keys()].sort(), options]))
    .digest('hex');
  const run = validate(
    runSchema,
    runOf(hex.slice(0, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'), captures, options),
    'The run',
  );

  const played = captures.flatMap((capture) =>
    capture.iterations.map((iteration) => ({ iteration, capture })),
  );
  const tests = groupBy(played, ({ iteration }) => iteration.test);
  const { scenario, budgets } = options;
  if (tests.size === 0) throw new ResultsError('The files hold no results.');
  if (tests.size > LIMITS.cellsPerRun || played.length > LIMITS.trialsPerRun)
    throw new ResultsError(
      `A run holds at most ${LIMITS.cellsPerRun} tests and ${LIMITS.trialsPerRun} trials.`,
    );
  if (scenario !== undefined && tests.size > 1 && !tests.has(scenario))
    throw new ResultsError(
      `--scenario must be one of the files' tests, such as ${[...tests.keys()][0]}. Leave it out to import them all.`,
    );

  const chosen = [...tests].filter(
    ([test]) => scenario === undefined || tests.size === 1 || test === scenario,
  );
  const trials: Trial[] = [];
  const cells = chosen.map(([test, own], index): Cell => {
    const name = scenario ?? test ?? 'capture';
    const sizes = own.map(({ capture: { size } }) => size && `${size.widthPx}x${size.heightPx}`);
    const [widthPx, heightPx] = (agreed(sizes, 'resolution') ?? '0x0').split('x').map(Number);
    const id = `${run.id}.${index}`;
    for (const [round, { iteration, capture }] of own.entries()) {
      const trial = {
        ...iteration,
        ...{ id: `${id}.${round}`, cellId: id, round, startedAt: run.startedAt },
        adapter: {
          name: capture.device.gpu ?? 'unknown',
          software: isSoftware(capture.device.gpu ?? ''),
          blockFormat: 'unknown',
          timer: iteration.gpuMsByPass !== null,
        },
        capHz: capture.engine === 'Macrobenchmark' ? undefined : capOf(iteration.frameMs, COMMON_CAPS_HZ),
        ...{ refreshHz: null, pacedHz: null, telemetry: { before: {}, after: {} }, transferredBytes: 0 },
      };
      trials.push(validate(trialSchema, trial, `Trial ${round + 1} of ${name}`));
    }
    const cell = {
      ...{
        id,
        runId: run.id,
        index,
        mode: 'paced',
        configName: CONFIG,
        declaredConfig: {},
        config: {},
        budgets,
      },
      // Captures of one scenario differ in length, so it has none.
      scenario: { name, world: APP_WORLD, widthPx, heightPx, frames: 0, camera: {} },
      declaration: shortHash([run.suite, name]),
      replay: null,
      failure: own.find(({ iteration }) => iteration.failure)?.iteration.failure ?? null,
    };
    return validate(cellSchema, cell, name);
  });
  return { run: { ...run, software: trials.some(({ adapter }) => adapter.software) }, cells, trials };
}

function runOf(id: string, captures: Capture[], { device, ref, commit, dateMs }: ImportOptions): Run {
  const engine = String(
    agreed(
      captures.map((each) => each.engine),
      'engine',
    ),
  );
  const model = agreed(
    captures.map((each) => each.device.name),
    'device',
  );
  const name = device ?? model;
  if (name === undefined)
    throw new ResultsError('The files do not say which device they are from. Name it with --device.');
  const date = new Date(dateMs ?? Math.min(...captures.map((each) => Number(each.dateMs))));
  if (Number.isNaN(date.getTime()))
    throw new ResultsError("The files' date is not a date. Give one with --date.");
  return {
    ...{
      id,
      suite: engine.toLowerCase(),
      startedAt: date.toISOString(),
      endedAt: date.toISOString(),
      status: 'finished',
    },
    build: { version: 'unknown', commit: commit ?? null, dirty: false },
    ...(ref !== undefined && { purpose: 'nightly', ref }),
    device: {
      ...{ id: `imported-${shortHash(name)}`, kind: 'imported', name, browser: engine, standIn: false },
      os: captures.find((each) => each.device.os)?.device.os ?? 'unknown',
    },
    ...{ software: false, baseline: CONFIG, skipped: [] },
    warnings: [
      `${engine} measured this. terralab did not control the heat, the charge, the settings or the order of the trials.`,
      ...new Set(captures.flatMap(({ warnings }) => warnings)),
    ],
  };
}
