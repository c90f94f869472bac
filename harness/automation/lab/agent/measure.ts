import { StoreError } from '../../../../results/record/errors.ts';
import { GitError } from '../../../subjects/builds/git.ts';
import type { Connect } from '../../../devices/connect.ts';
import { DeviceBusyError, DeviceGoneError, DeviceUpdatedError } from '../../../devices/device.ts';
import { EnvironmentError, InputError, messageOf } from '../../../../system/errors.ts';
import { LoadError } from '../../../subjects/program.ts';
import { SelfTestError } from '../../../run/prepare.ts';
import { resumeRun, runSuite } from '../../../run/run.ts';
import { selectionOf } from '../../../run/recipe.ts';
import type { RunControls } from '../../../run/request.ts';
import type { TakenJob } from '../jobs.ts';
import { unpackSuite } from '../suites.ts';
import { decode, type Work } from '../work.ts';
import { buildNamed } from './builds.ts';
import type { Agent, LocalDevice } from './context.ts';

export interface Measurement {
  error?: unknown;
  /** The error may be transient. */
  retriable?: boolean;
  /** It counts towards the device's quarantine. */
  deviceAtFault?: boolean;
  /** It has a run, which must stay on this device. */
  begun: boolean;
}

/** Resumes the job's run in `controls.store`, or begins one. */
export async function measure(
  agent: Agent,
  device: LocalDevice,
  job: TakenJob,
  controls: RunControls,
): Promise<Measurement> {
  let connectError: unknown;
  const connect: Connect = (options) =>
    device.connect(options).catch((error: unknown) => Promise.reject((connectError = error)));
  const error = await run(agent, connect, job, controls).catch((thrown: unknown) => thrown);
  const [latest] = await controls.store.listRuns({ limit: 1 });
  const begun = latest !== undefined;
  const isAny = (...kinds: (new (...args: never[]) => Error)[]): boolean =>
    kinds.some((kind) => error instanceof kind);
  if (error === undefined) return { begun };
  // After an update, the next try finds that the run cannot be resumed, and begins a new one.
  if (isAny(DeviceBusyError, DeviceUpdatedError, StoreError, GitError))
    return { error, begun, retriable: true };
  const lost = error === connectError || isAny(DeviceGoneError, LoadError, SelfTestError);
  // Crashes and hangs, which the run has already retried, leave incidents. A wrong picture leaves none.
  const crashed = latest?.status === 'failed' && latest.incidents !== undefined && latest.failedCellCount > 0;
  return { error, begun, retriable: lost, deviceAtFault: lost || crashed };
}

/** Gives the run's error, if it had one. */
async function run(agent: Agent, connect: Connect, job: TakenJob, given: RunControls): Promise<unknown> {
  const [earlier] = await given.store.listRuns({ limit: 1 });
  if (earlier?.stoppedBy)
    return earlier.status === 'finished' && earlier.failedCellCount === 0
      ? undefined
      : new EnvironmentError('The run ended with cells that failed or had no time.');

  const work = decode<Work>(job.work);
  const { purpose, ref, deadline, priorities } = work;
  const controls = { ...given, deadline: deadline === undefined ? undefined : new Date(deadline) };
  const suite = await unpackSuite(agent.queue.store, work);
  const isApp = suite.app !== undefined;
  const against = work.against && (await buildNamed(agent, work.against, controls, isApp));
  const build = await buildNamed(agent, work.build, controls, isApp);
  const device = { name: job.deviceId, connect };
  if (earlier) {
    const { summary, error } = await resumeRun(earlier.id, controls, device);
    if (summary || !(error instanceof InputError)) return error;
    controls.progress.note(`${messageOf(error)} A new run begins.`);
  }
  const selection = priorities && selectionOf(priorities);
  const [{ error }] = await runSuite({
    ...controls,
    ...selection,
    suite,
    build,
    against,
    purpose,
    ref,
    devices: [device],
  });
  return error;
}
