import { Option, type Command } from 'commander';
import type { Store } from '../../../results/store/store.ts';
import { builtInNames } from '../../../scenarios/library.ts';
import type { Suite } from '../../../scenarios/suite.ts';
import { parseDevice } from '../../devices/connect.ts';
import { InputError, messageOf } from '../../../system/errors.ts';
import type { LabFlags } from '../../automation/lab/request.ts';
import type { RunOutcome } from '../../run/request.ts';
import type { StartFlags } from '../../run/flags.ts';
import { printJson } from '../terminal.ts';
import { printable } from '../../../system/printable.ts';
import {
  acceptPicturesOption,
  blendOption,
  deviceOption,
  jsonOption,
  requireLabFor,
  selectOption,
  setOption,
  worldOption,
} from './options.ts';
import { dataOption, dbOption, storeArguments } from './store-options.ts';
import { OUTAGE_LIMIT_MS, type StoreFlags } from '../../run/store-flags.ts';

interface RunFlags extends StartFlags, StoreFlags, LabFlags {
  lab?: boolean;
  detach?: boolean;
  deadline?: string;
  resume?: string;
  plan?: boolean;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command('run')
    .description('measure a suite on a device, store the trials and print the comparison')
    .argument('[suite]', `${builtInNames('suite').join(', ')} or a YAML file`)
    .addOption(deviceOption())
    .addOption(setOption())
    .addOption(blendOption())
    .addOption(worldOption())
    .option('--size <WxH>', "in pixels, in place of the suite's")
    .option('--mode <mode>', "paced or saturated, in place of the suite's")
    .addOption(
      new Option('--trials <n>', "exactly this many for each cell, whatever the suite's timeLimit").conflicts(
        'maxTrials',
      ),
    )
    .option(
      '--max-trials <n>',
      "add trials until every verdict is settled, up to this many, whatever the suite's timeLimit",
    )
    .option(
      '--deadline <time>',
      'such as 45m, 6h or 06:30; a round starts only if it should end in time with a tenth to spare, and is then finished',
    )
    .addOption(new Option('--aa', 'compare each config with a copy of itself').conflicts('against'))
    .option(
      '--against <ref>',
      'take turns with the build of this git ref; exit 1 if this one regressed, 3 if that is not ruled out',
    )
    .addOption(acceptPicturesOption())
    .option('--ref <ref>', 'measure the build of this git ref in place of this build')
    .option(
      '--repo <repo>',
      "the folder or URL that has those refs; by default terralab's own, or for your page this one",
    )
    .option('--build-command <command>', 'builds each side of --against, or --ref')
    .addOption(
      new Option('--resume <run>', 'finish a run: its ID, the start of it, or latest').conflicts('plan'),
    )
    .option('--plan', 'print the trials, hours, charge and megabytes, and start nothing')
    .addOption(
      new Option('--lab', "queue it for a lab's devices").conflicts([
        'device',
        'resume',
        'buildCommand',
        'data',
      ]),
    )
    .addOption(selectOption())
    .option('--each', 'with --lab, on every device that matches, and not on one')
    .option('--detach', "with --lab, print the request's ID and return once it is queued")
    .addOption(dataOption())
    .addOption(dbOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
--device android runs every attached phone at once. --against needs at least two trials. --resume
keeps the run's settings, and needs the same device, browser, driver, system and page. --json prints
the summary or the plan; for several phones, {runs, failures}.

Examples:
  terralab run quick
  terralab run phone --device android --deadline 06:30
  terralab run nightly --device android --plan
  terralab run blend --against origin/main
  terralab run blend --lab --select soc=tensor
  terralab run --resume latest`,
    )
    .action(run);
}

async function run(reference: string | undefined, flags: RunFlags, command: Command): Promise<void> {
  const { deadlineFromFlag, suiteFromFlags } = await import('../../run/flags.ts');
  const suite = reference === undefined ? undefined : suiteFromFlags(reference, flags);
  const deadline = flags.deadline === undefined ? undefined : deadlineFromFlag(flags.deadline);
  const { resume } = flags;
  if (!suite && resume === undefined)
    throw new InputError('Name a suite, as in "terralab run quick", or give --resume.');
  if (flags.acceptPictures && flags.against === undefined && resume === undefined)
    throw new InputError('--accept-pictures goes with --against.');
  const device = parseDevice(flags.device);
  requireLabFor(flags, 'select', 'each', 'detach');
  if (suite && flags.plan) {
    const { planSuite } = await import('../../run/plan.ts');
    const { formatPlan } = await import('../plan.ts');
    const kind = flags.lab ? 'android' : device.kind.name;
    const plan = planSuite(suite, { kind, builds: flags.against === undefined ? 1 : 2, deadline });
    return flags.json ? printJson(plan) : console.log(printable(formatPlan(plan)));
  }
  if (suite && flags.lab) return runInLab(suite, flags, deadline);

  const { resumeFromFlags, startRuns } = await import('../start-run.ts');
  const { openExistingStore, openStore } = await import('../../../results/store/store.ts');
  const { withProgress } = await import('../with-session.ts');
  const { conclude } = await import('../conclude.ts');
  const location = { dataDir: flags.data, db: flags.db, outageLimitMs: OUTAGE_LIMIT_MS };
  const store = await (resume === undefined ? openStore : openExistingStore)(location);
  try {
    const outcomes = await withProgress(async (controls) =>
      suite && resume === undefined
        ? startRuns(suite, flags, { ...controls, store, deadline })
        : [await resumeFromFlags(resume ?? '', suite, flags, { ...controls, store, deadline })],
    );
    await print(store, outcomes, flags);
    process.exitCode = conclude(outcomes, storeArguments(command));
  } finally {
    await store.close();
  }
}

async function runInLab(suite: Suite, flags: RunFlags, deadline?: Date): Promise<void> {
  const { withLab } = await import('../../automation/lab/database.ts');
  const { awaitRequest, queueSuite } = await import('../../automation/lab/request.ts');
  const { withProgress } = await import('../with-session.ts');
  const { conclude } = await import('../conclude.ts');
  await withLab(flags, async (queue) => {
    const ended = await withProgress(async (controls) => {
      const receipt = await queueSuite(queue, suite, flags, { ...controls, deadline });
      return flags.detach ? receipt : awaitRequest(queue, receipt, controls);
    });
    if (!Array.isArray(ended)) return flags.json ? printJson(ended) : console.log(ended.requestId);
    await print(queue.store, ended, flags);
    process.exitCode = conclude(ended, null);
  });
}

async function print(store: Store, outcomes: RunOutcome[], { json, each, data }: RunFlags): Promise<void> {
  const runs = outcomes.flatMap(({ summary }) => summary ?? []);
  const { formatComparison } = await import('../../../results/reports/terminal.ts');
  if (json && (each || outcomes.length > 1)) {
    const failures = outcomes.flatMap(({ device, error }) =>
      error ? [{ device, error: messageOf(error) }] : [],
    );
    printJson({ runs, failures });
  } else if (runs.length > 0) {
    if (json) return printJson(runs[0]);
    const { picturePlace, savePictures } = await import('../../../results/reports/picture-files.ts');
    const reports = [];
    for (const run of runs)
      reports.push(
        formatComparison(run, await savePictures(store, run.gate?.changedPictures, picturePlace(data))),
      );
    console.log(reports.join('\n\n'));
  }
}
