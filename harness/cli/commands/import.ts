import { type Command, InvalidArgumentError } from 'commander';
import type { Budget } from '../../../results/record/format.ts';
import { readAmount } from '../../../system/amounts.ts';
import type { ImportFlags } from '../import.ts';
import { jsonOption } from './options.ts';
import { dataOption, dbOption } from './store-options.ts';

function parseDate(text: string): number {
  const ms = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?$/.test(text) ? Date.parse(text) : NaN;
  if (Number.isNaN(ms))
    throw new InvalidArgumentError('Give a date such as 2026-05-31 or 2026-05-31T02:00Z.');
  return ms;
}

function parseCommit(text: string): string {
  if (/^[\w.-]{1,64}$/.test(text)) return text;
  throw new InvalidArgumentError("Give a commit's hash or a changelist's number.");
}

function parseBudgets(text: string, earlier: Budget[] = []): Budget[] {
  const given = text.split(',').map((pair): Budget => {
    const [figure, amount = ''] = pair.split('=');
    const limit = readAmount(figure, amount);
    if (typeof limit === 'string') throw new InvalidArgumentError(`${figure}: ${limit}.`);
    return { figure: figure.trim(), bound: 'max', limit };
  });
  return [...earlier, ...given];
}

export function register(program: Command): void {
  program
    .command('import')
    .description("add exported runs, or an engine's own results, to the store")
    .argument('<files...>', 'run files, or results of Unreal, Unity or Macrobenchmark')
    .option('--scenario <name>', "what the results show; of a file's several tests, the one to take")
    .option('--device <name>', 'what they were measured on (default: as the files say)')
    .option('--ref <ref>', 'the branch whose series they join, with --commit')
    .option('--commit <hash>', 'what was built', parseCommit)
    .option(
      '--date <time>',
      "when they were measured (default: as the files say, or the files' own date)",
      parseDate,
    )
    .option('--max <limits>', 'budgets, such as frameMs=17,gpuMs.Terrain=2ms', parseBudgets)
    .addOption(dataOption())
    .addOption(dbOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
The engine results of one call are one run, in which each file or iteration is a trial. --max gives it
budgets, and a broken one exits with 1.

Examples:
  terralab import blend.terralab
  terralab import Profiling/CSV/*.csv --scenario forest --ref main --commit 4be91c0`,
    )
    .action(async (files: string[], flags: ImportFlags) =>
      (await import('../import.ts')).importFiles(files, flags),
    );
}
