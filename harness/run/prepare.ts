/** The second step of a run: connect, self-test, load the worlds and lay out the cells. Only then is it stored. */
import type { DeviceInfo, Run } from '../../results/record/format.ts';
import { fitSuite } from '../../scenarios/by-device.ts';
import type { NamedConfig } from '../../scenarios/configs.ts';
import type { Session } from '../subjects/session.ts';
import { EnvironmentError, InputError } from '../../system/errors.ts';
import { PageError } from '../subjects/program.ts';
import { kindOf } from '../devices/connect.ts';
import type { Subject, SubjectBuild } from '../subjects/subject.ts';
import { withRetries } from './retry.ts';
import { groupCells, keyOf, layOutCells, prepareStages, type LiveCell } from './cells.ts';
import { Conditions } from './conditions/index.ts';
import type { RunContext } from './context.ts';
import { classify } from './device-class.ts';
import { Journal } from './journal.ts';
import { footprintOf } from './needs.ts';
import { adopt, checkUnchanged, saveRecipe, type Earlier } from './recipe.ts';
import { cellKeyText } from '../../results/record/cell-key.ts';
import type { RunRequest } from './request.ts';
import type { SuiteCell } from './request.ts';
import { Timetable } from './timetable.ts';

export class SelfTestError extends EnvironmentError {}

/** One device's share of a request. The last build is the one under test. */
export interface Task extends Omit<RunRequest, 'devices'> {
  runId: string;
  deviceName: string;
  subject: Subject;
  builds: SubjectBuild[];
  earlier?: Earlier;
}

export interface Prepared {
  context: RunContext;
  /** The cells, in batches. Each batch gets its minimum number of trials before the next starts. */
  batches: LiveCell[][];
  build: SubjectBuild;
  /** For a search: one more cell, of the suite's first scenario and mode. */
  layOut(config: NamedConfig): LiveCell;
}

export async function prepare(task: Task, session: Session): Promise<Prepared> {
  const { suite, subject, builds, earlier, store, signal, progress, deadline, build, against } = task;
  // Generating a terrain takes seconds, so the browser starts meanwhile. Errors are thrown where it is awaited.
  const staging = prepareStages(suite, builds);
  staging.catch(() => {});
  progress.step(subject.needs === 'browser' ? 'Starting the browser' : 'Connecting');
  const device = await session.device();
  const kind = kindOf(device.info);
  if (!kind.has.includes(subject.needs))
    throw new InputError(
      `The suite needs a device with a ${subject.needs}, and ${device.info.name} has none. Name another with --device, such as android.`,
    );
  if (earlier) checkUnchanged(earlier, device.info, builds);
  await device.requireRoom?.(footprintOf(fitSuite(suite, 'phone'), builds.length));

  const journal = new Journal(
    earlier ? reopened(earlier.run) : newRun(task, device.info),
    store,
    progress,
    device.showProgress,
  );
  const { run, warn, charging } = journal;
  const timetable = new Timetable(suite, kind);
  const conditions = new Conditions({ device, protocol: suite.protocol, signal, progress, warn, charging });
  const context = {
    store,
    signal,
    progress,
    deadline,
    suite,
    subject,
    session,
    device,
    conditions,
    journal,
    timetable,
    canHold: false,
  };
  // Learning the idle temperature takes minutes, so a bad world is reported before that.
  if (conditions.cools) await staging;
  await conditions.prepare();

  const selfTest = await withRetries(context, `Self-test on ${device.info.name}`, () =>
    session.runJob({ kind: 'self-test' }, builds[builds.length - 1].selfTest),
  );
  if (selfTest instanceof PageError) throw new SelfTestError(`The self-test failed: ${selfTest.message}`);
  const { configs, skipped, warnings, lacks } = subject.admit(selfTest);
  for (const { configName, reason } of skipped) journal.skip(configName, reason);
  [...warnings, ...builds.flatMap((each) => each.warnings)].forEach(warn);
  const canHold = conditions.cools && (await allCanHold(context, builds));
  run.lacks = lacks;
  run.software ||= configs.some(({ adapter }) => adapter.software === true);
  if (suite.byDevice) run.deviceClass ??= await classify(device, selfTest, run.software);
  const fitted = run.deviceClass ? fitSuite(suite, run.deviceClass) : suite;
  progress.step('Preparing the world');
  const [unfitted] = await Promise.all([staging, ...builds.map((each) => each.prepare?.(suite, configs))]);
  const stages = fitted === suite ? unfitted : await prepareStages(fitted, builds);

  const select = (key: SuiteCell): boolean => task.select?.(key) ?? true;
  const cells = layOutCells(journal, suite, stages, configs, select);
  if (cells.length === 0)
    throw new EnvironmentError('None of the chosen cells can run on this device and build.');
  const layOut = (config: NamedConfig): LiveCell =>
    layOutCells(journal, suite, stages, subject.admit(selfTest, [config]).configs, () => true)[0];
  for (const { configName: name, declaredConfig: declared } of suite.search ? (earlier?.cells ?? []) : [])
    if (name !== cells[0].cell.configName) cells.push(layOut({ name, declared }));
  if (earlier) adopt(earlier, cells);
  const keys = cells.map(({ cell }) => keyOf(cell));
  const priorities = Object.fromEntries(keys.map((key) => [cellKeyText(key), task.priority?.(key) ?? null]));
  const pages = builds.map((each) => each.fingerprint());
  run.recipe = await saveRecipe(store, {
    suite,
    device: task.deviceName,
    build,
    against,
    pages,
    priorities,
    surveys: earlier?.recipe.surveys,
  });
  await journal.open(() => timetable.count(cells, deadline));

  const rank = (group: LiveCell[]): number =>
    Math.max(...group.map(({ cell }) => priorities[cellKeyText(keyOf(cell))] ?? 0));
  const batches = task.priority ? groupCells(cells, 'mode').sort((a, b) => rank(b) - rank(a) || 0) : [cells];
  return {
    context: { ...context, suite: fitted, canHold },
    batches,
    build: builds[builds.length - 1],
    layOut,
  };
}

async function allCanHold(context: RunContext, builds: SubjectBuild[]): Promise<boolean> {
  for (const { label, selfTest } of builds) {
    const ask = (): Promise<boolean> => context.session.launch(selfTest, (instance) => instance.canHold());
    if ((await withRetries(context, `Loading ${label}`, ask)) !== true) return false;
  }
  return true;
}

function newRun({ runId, suite, builds, purpose = 'experiment', ref }: Task, device: DeviceInfo): Run {
  return {
    id: runId,
    suite: suite.name,
    startedAt: new Date().toISOString(),
    endedAt: null,
    status: 'running',
    build: builds[builds.length - 1].info(),
    ...(builds.length > 1 && { builds: builds.map((each) => ({ ...each.info(), label: each.label })) }),
    purpose,
    ref,
    protocol: suite.protocol,
    sameWithin: suite.sameWithin,
    maxSlowdown: suite.maxSlowdown,
    picturesAccepted: suite.picturesAccepted,
    device,
    software: false,
    baseline: suite.baseline,
    skipped: [],
    warnings: [],
  };
}

function reopened(run: Run): Run {
  return { ...run, status: 'running', endedAt: null, stoppedBy: undefined };
}
