/** A run from start to end. Its steps are in prepare.ts, rounds.ts and trial.ts. */
import { randomUUID } from 'node:crypto';
import { withChoices } from '../../results/ranking/choice.ts';
import type { Run } from '../../results/record/format.ts';
import { runDocument } from '../../results/reports/run-document.ts';
import { tuningDocument, tuningOf } from '../../results/reports/tuning.ts';
import { summariseMeasuredRun } from '../../results/summary/summary.ts';
import { messageOf } from '../../system/errors.ts';
import { prefixed } from '../../system/progress.ts';
import { deviceConnector, lastingName } from '../devices/connect.ts';
import { subjectOf } from '../subjects/index.ts';
import { timeoutsFor } from '../subjects/program.ts';
import { Session } from '../subjects/session.ts';
import type { SubjectBuild } from '../subjects/subject.ts';
import { BuildWatch } from './build-watch.ts';
import type { LiveCell } from './cells.ts';
import { withRunClaim } from './claim.ts';
import { finish, shortfall } from './finish.ts';
import { prepare, type Prepared, type Task } from './prepare.ts';
import { loadEarlier, selectionOf, type Earlier } from './recipe.ts';
import type { RunControls, RunOutcome, RunRequest } from './request.ts';
import { runRounds } from './rounds.ts';
import { runSearch } from './search/index.ts';
import { Surveyor } from './search/surveyor.ts';

type Target = RunRequest['devices'][number];

/** Runs a suite into the store, on every device at once. It rejects only if a build cannot be served. */
export function runSuite(request: RunRequest): Promise<RunOutcome[]> {
  return runOnAll(request);
}

/** Completes a stored run with the suite and builds that it began with, on the device that it began on. */
export async function resumeRun(
  reference: string,
  controls: RunControls,
  device?: Target,
): Promise<RunOutcome> {
  const { run } = await controls.store.loadMeasuredRun(reference);
  // It is read again under the claim, since another process may add trials until then.
  return withRunClaim(run.id, controls, async (claimed) =>
    resumeClaimed(await loadEarlier(claimed.store, run.id), claimed, device),
  );
}

async function resumeClaimed(earlier: Earlier, controls: RunControls, device?: Target): Promise<RunOutcome> {
  const { suite, build, against, priorities, device: name } = earlier.recipe;
  const request = {
    ...controls,
    suite,
    build,
    against,
    devices: [device ?? { name, connect: deviceConnector(lastingName(earlier.run.device, name)) }],
    ...selectionOf(priorities),
  };
  return (await runOnAll(request, earlier))[0];
}

async function runOnAll(
  { devices, watch, ...request }: RunRequest,
  earlier?: Earlier,
): Promise<RunOutcome[]> {
  const { suite, against, build, progress } = request;
  const subject = subjectOf(suite);
  const builds: SubjectBuild[] = [];
  const surveyor = new Surveyor();
  try {
    if (against) {
      subject.checkComparable?.();
      const label = against.label === build?.label ? `${against.label} (base)` : against.label;
      builds.push(await subject.open({ ...against, label }, request));
    }
    builds.push(await subject.open(build, request));
    const runs = new Map<string, Promise<RunOutcome>>();
    const start = (device: Target): void => {
      if (runs.has(device.name)) return;
      const task = {
        ...request,
        runId: earlier?.run.id ?? randomUUID(),
        progress: devices.length > 1 || runs.size > 0 ? prefixed(progress, device.name) : progress,
        deviceName: device.name,
        subject,
        builds,
        earlier,
      };
      const failed = (error: unknown): RunOutcome => ({ device: device.name, summary: null, error });
      const claimed = (): Promise<RunOutcome> =>
        withRunClaim(task.runId, task, (own) => runOn(device, own, surveyor)).catch(failed);
      runs.set(device.name, earlier ? runOn(device, task, surveyor) : claimed());
    };
    const stopWatching = await watch?.(start);
    devices.forEach(start);
    let outcomes: RunOutcome[] = [];
    while (outcomes.length < runs.size) outcomes = await Promise.all(runs.values());
    stopWatching?.();
    return outcomes;
  } finally {
    await Promise.all([surveyor, ...builds].map((each) => each.close()));
  }
}

async function runOn({ name, connect }: Target, task: Task, surveyor: Surveyor): Promise<RunOutcome> {
  const { runId, store, signal, progress, builds, suite, earlier } = task;
  const watch = new BuildWatch(builds);
  const timeouts = timeoutsFor(suite.protocol.hangLimit * 1000);
  const session = new Session({
    connect,
    signal,
    progress,
    timeouts,
    needs: task.subject.needs,
    afterEach: () => watch.check(),
  });
  const outcome: RunOutcome = { device: name, summary: null };
  try {
    if (earlier) await watch.resume(earlier);
    const prepared = await prepare(task, session);
    outcome.error = await measure(prepared, watch, () =>
      suite.search ? runSearch(prepared, surveyor, earlier) : runRounds(prepared.context, prepared.batches),
    );
    const summary = (outcome.summary = withChoices(summariseMeasuredRun(await store.loadMeasuredRun(runId))));
    const tuning = suite.search && tuningOf(summary);
    await prepared.context.device.showReport?.(tuning ? tuningDocument(tuning) : runDocument(summary));
  } catch (error) {
    // An error that follows an interruption is caused by it.
    outcome.error ??= signal.aborted ? signal.reason : error;
  }
  await session.close().catch((error: unknown) => (outcome.error ??= error));
  return outcome;
}

/** Never throws. It gives the run's first error, if it had one, and whatever was finished is in the store. */
async function measure(
  { context, batches }: Prepared,
  watch: BuildWatch,
  play: () => Promise<Run['stoppedBy']>,
): Promise<unknown> {
  const { journal, signal } = context;
  const { run } = journal;
  const supported = (): LiveCell[] => batches.flat().filter(({ due }) => due.size > 0);
  let error: unknown;
  try {
    await watch.saveIn(context);
    run.stoppedBy = await play();
    run.status = supported().some(({ cell, done }) => cell.failure === null && done.size > 0)
      ? 'finished'
      : 'failed';
    // A search expects some of the configs that it tries to fail.
    error = context.suite.search && run.status === 'finished' ? undefined : shortfall(run, supported());
  } catch (thrown) {
    run.status = signal.aborted ? 'interrupted' : 'failed';
    error = signal.aborted ? signal.reason : thrown;
    if (!signal.aborted) journal.incident(messageOf(thrown));
  }
  await finish(context, supported()).catch((thrown: unknown) => (error ??= thrown));
  return error;
}
