import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { reviewSeries } from '../../results/alerts/review.ts';
import { isGzip } from '../../results/archive/decode.ts';
import { importRun, type Imported, readArchive } from '../../results/archive/import.ts';
import { findRun } from '../../results/database/read.ts';
import { type ImportOptions, runOfFiles } from '../../results/engines/run.ts';
import type { Budget, RunRecord } from '../../results/record/format.ts';
import { copyOf } from '../../results/store/merge/copy.ts';
import { withStore } from '../../results/store/store.ts';
import { brokenBudgets } from '../../results/summary/budgets.ts';
import { summariseRun } from '../../results/summary/summary.ts';
import { plural, shortId } from '../../results/text/format.ts';
import { isSoftware } from '../../runtime/gpu/adapter.ts';
import { InputError } from '../../system/errors.ts';
import { printable } from '../../system/printable.ts';
import { BAD_INPUT, REGRESSION } from '../run/exit-codes.ts';
import type { StoreFlags } from '../run/store-flags.ts';
import { printJson, printNote } from './terminal.ts';

export interface ImportFlags extends StoreFlags, Omit<ImportOptions, 'dateMs' | 'budgets'> {
  date?: number;
  max?: Budget[];
  json?: boolean;
}

const OUTCOMES = { added: 'Imported', updated: 'Updated', unchanged: 'Already had' };

/** One that cannot be read, or is named as a run file, gets the run file's message. */
async function isRunFile(file: string): Promise<boolean> {
  return file.endsWith('.terralab') || buffer(createReadStream(file, { end: 3 })).then(isGzip, () => true);
}

/** One bad file stops them all before the store is touched. */
export async function importFiles(files: string[], flags: ImportFlags): Promise<void> {
  const { scenario, device, ref, commit, date: dateMs, max: budgets, json } = flags;
  const options = { scenario, device, ref, commit, dateMs, budgets };
  if ((ref === undefined) !== (commit === undefined)) throw new InputError('--ref and --commit go together.');
  const [runFiles, engineFiles]: string[][] = [[], []];
  for (const file of files) ((await isRunFile(file)) ? runFiles : engineFiles).push(file);

  // Only the first is kept in memory meanwhile.
  const first = runFiles.length > 0 ? await readArchive(runFiles[0]) : undefined;
  for (const file of runFiles.slice(1)) await readArchive(file);
  if (first && Object.values(options).some((value) => value !== undefined))
    throw new InputError(
      `${runFiles[0]} is a run file, which takes none of the options for an engine's results.`,
    );
  const record = engineFiles.length > 0 ? await runOfFiles(engineFiles, options, isSoftware) : undefined;

  const imported: Imported[] = [];
  const tell = (run: Imported): void => {
    imported.push(run);
    if (!json) console.log(printable(describe(run)));
  };
  await withStore({ dataDir: flags.data, db: flags.db }, async (store) => {
    for (const file of runFiles) tell(await importRun(store, file, file === runFiles[0] ? first : undefined));
    if (!record) return;
    const { run, cells, trials } = record;
    const file = engineFiles.join(', ');
    // A copy of a file has another date, and another order of the files gives other rounds.
    if (await store.query((db) => findRun(db, run.id)))
      tell({
        id: run.id,
        outcome: 'unchanged',
        cells: cells.length,
        trials: trials.length,
        file,
        suite: run.suite,
      });
    else tell(await importRun(store, file, copyOf(record, [])));
    const alerts = ref === undefined ? [] : await reviewSeries(store, { deviceId: run.device.id });
    if (alerts.length > 0)
      printNote(`${plural(alerts.length, 'alert')} raised or changed. See "terralab alerts".`);
  });
  if (json) printJson(imported);
  if (record) judge(record);
}

function judge(record: RunRecord): void {
  const summary = summariseRun(record);
  for (const warning of summary.warnings) printNote(warning);
  if (summary.cells.some(({ trialCount }) => trialCount === 1))
    printNote(
      'A lone trial gives no verdict, though it is a point in a series. Import several files in one call.',
    );
  const budgets = summary.cells.flatMap((cell) =>
    cell.budgets.filter(({ status }) => status !== 'met').map((budget) => ({ cell, budget })),
  );
  for (const { cell, budget } of budgets)
    console.error(printable(`Budget of ${cell.scenario}: ${budget.text}.`));
  if (brokenBudgets(summary).length > 0) process.exitCode = REGRESSION;
  // Such as a misspelt figure, which must not pass.
  else if (budgets.length > 0) process.exitCode = BAD_INPUT;
}

function describe({ outcome, id, suite, cells, trials, file }: Imported): string {
  const contents = `${suite}, ${plural(cells, 'cell')}, ${plural(trials, 'trial')}`;
  return `${OUTCOMES[outcome]} run ${shortId(id)} from ${file} (${contents}).`;
}
