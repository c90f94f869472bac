import { InvalidArgumentError, Option, type Command } from 'commander';
import type { MeasuredRun } from '../../../results/measures/metrics.ts';
import type { Maxima } from '../../../results/ranking/limits.ts';
import type { Document, Pictures } from '../../../results/reports/document.ts';
import type { Gate } from '../../../results/verdicts/gate.ts';
import { groupBy } from '../../../system/collections.ts';
import { InputError } from '../../../system/errors.ts';
import { printJson } from '../terminal.ts';
import { acceptPicturesOption, jsonOption, maxOption } from './options.ts';
import { dataOption, dbOption, inExistingStore } from './store-options.ts';
import type { StoreFlags } from '../../run/store-flags.ts';

interface CompareFlags extends StoreFlags {
  sameWithin?: number;
  maxSlowdown?: number;
  max?: Maxima;
  acceptPictures?: boolean;
  markdown?: boolean;
  json?: boolean;
}

interface Comparison {
  value: object;
  document(pictures: Pictures[]): Document;
  gate: Gate | null;
  brokeBudget: boolean;
}

export function register(program: Command): void {
  program
    .command('compare')
    .description("compare a stored run's configs with its baseline, or two runs")
    .argument('<run>', "a run's ID, the start of it, or latest")
    .argument(
      '[second]',
      'a run to compare with the first; exit 1 if it regressed, 3 if that is not ruled out',
    )
    .option('--same-within <percent>', "what counts as the same speed; by default the suite's, or 3", shareOf)
    .option('--max-slowdown <percent>', "what must be ruled out; by default the suite's, or 10", shareOf)
    .addOption(maxOption())
    .addOption(acceptPicturesOption())
    .addOption(new Option('--markdown', 'print Markdown for a pull request').conflicts('json'))
    .addOption(dataOption())
    .addOption(dbOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nWith --max it names the best picture within those limits, and exits with 1 if there is none.\n\nExamples:\n  terralab compare latest\n  terralab compare latest --max frameMs=4,gpuBytes=100MB\n  terralab compare 3f2a latest --markdown',
    )
    .action(compare);
}

async function compare(first: string, second: string | undefined, flags: CompareFlags): Promise<void> {
  const { picturePlace, savePictures } = await import('../../../results/reports/picture-files.ts');
  const { ENVIRONMENT_FAILURE, REGRESSION } = await import('../../run/exit-codes.ts');
  if (flags.max && second !== undefined) throw new InputError('--max chooses among the configs of one run.');
  await inExistingStore(flags, async (store) => {
    const run = await store.loadMeasuredRun(first);
    const { value, document, gate, brokeBudget } = await (second === undefined
      ? withinRun(run, flags)
      : betweenRuns(run, await store.loadMeasuredRun(second), flags));
    if (flags.json) printJson(value);
    else
      await print(
        document(await savePictures(store, gate?.changedPictures, picturePlace(flags.data))),
        flags,
      );
    if (brokeBudget || gate?.outcome === 'regressed') process.exitCode = REGRESSION;
    else if (gate?.outcome === 'undecided') process.exitCode = ENVIRONMENT_FAILURE;
  });
}

async function print(document: Document, { markdown }: CompareFlags): Promise<void> {
  if (markdown)
    process.stdout.write((await import('../../../results/reports/markdown.ts')).toMarkdown(document));
  else console.log((await import('../../../results/reports/terminal.ts')).toTerminal(document));
}

async function withinRun({ run, cells, trials }: MeasuredRun, flags: CompareFlags): Promise<Comparison> {
  const { summariseMeasuredRun } = await import('../../../results/summary/summary.ts');
  const { brokenBudgets } = await import('../../../results/summary/budgets.ts');
  const { runDocument } = await import('../../../results/reports/run-document.ts');
  const {
    sameWithin = run.sameWithin,
    maxSlowdown = run.maxSlowdown,
    acceptPictures: picturesAccepted = run.picturesAccepted,
  } = flags;
  const { withChoices } = await import('../../../results/ranking/choice.ts');
  const summary = summariseMeasuredRun({
    run: { ...run, sameWithin, maxSlowdown, picturesAccepted },
    cells,
    trials,
  });
  const value = withChoices(summary, flags.max);
  if (flags.max && value.choices?.length === 0)
    throw new InputError(
      '--max needs configs that have both a time and a picture score, and this run has none.',
    );
  const scenes = groupBy(value.choices ?? [], ({ scenario, mode }) => `${scenario} ${mode}`);
  const lacksChoice = [...scenes.values()].some((choices) => choices.every(({ config }) => !config));
  return {
    value,
    document: (pictures) => runDocument(value, pictures),
    gate: value.gate,
    brokeBudget: brokenBudgets(value).length > 0 || lacksChoice,
  };
}

async function betweenRuns(
  before: MeasuredRun,
  after: MeasuredRun,
  flags: CompareFlags,
): Promise<Comparison> {
  const { compareTwoRuns } = await import('../../library/compare.ts');
  const { runsDocument } = await import('../../../results/reports/runs-document.ts');
  const { sameWithin, maxSlowdown, acceptPictures: picturesAccepted } = flags;
  const value = compareTwoRuns(before, after, { sameWithin, maxSlowdown, picturesAccepted });
  return {
    value,
    document: (pictures) => runsDocument(value, [before, after], pictures),
    gate: value.gate,
    brokeBudget: false,
  };
}

function shareOf(percent: string): number {
  const share = Number(percent.replace(/%$/, '')) / 100;
  if (share >= 0.001 && share <= 1) return share;
  throw new InvalidArgumentError('Expected a percentage from 0.1 to 100, such as 5.');
}
