/** `run --lab`. */
import { hostname, userInfo } from 'node:os';
import type { LabReceipt } from '../../../results/lab/format.ts';
import { shortId } from '../../../results/text/format.ts';
import type { Suite } from '../../../scenarios/suite.ts';
import { messageOf } from '../../../system/errors.ts';
import { PACKAGE_ROOT } from '../../../system/paths.ts';
import type { RunControls, RunOutcome } from '../../run/request.ts';
import type { StartFlags } from '../../run/flags.ts';
import { checkoutAt } from '../../subjects/builds/working-tree.ts';
import { nameCommit, ownCommit } from './commits.ts';
import { follow, outcomeOf } from './follow.ts';
import { cancelJobs } from './jobs.ts';
import type { Queue } from './queue.ts';
import { submit } from './submit.ts';
import { packSuite } from './suites.ts';

const FOLLOW_EVERY_MS = 1000;

type Controls = Omit<RunControls, 'store'>;

export interface LabFlags {
  select?: string;
  each?: boolean;
}

export async function queueSuite(
  queue: Queue,
  suite: Suite,
  flags: StartFlags & LabFlags,
  { signal, progress, deadline }: Controls,
): Promise<LabReceipt> {
  const root = (suite.app && (await checkoutAt(suite.app.dir))?.location) ?? PACKAGE_ROOT;
  const { repo = root, ref, against, select = '', each = false } = flags;
  const work = {
    ...(await packSuite(queue.store, suite)),
    build: ref === undefined ? await ownCommit(root) : await nameCommit(repo, ref, signal),
    against: against === undefined ? undefined : await nameCommit(repo, against, signal),
    purpose: 'experiment' as const,
    deadline: deadline?.toISOString(),
  };
  signal.throwIfAborted();
  const receipt = await submit(queue, { work, select, each, by: whoAmI() });
  for (const reason of receipt.leftOut) progress.note(`Left out: ${reason}`);
  return receipt;
}

/** Ctrl-C cancels the request. A closed terminal or a stopped service leaves it to run. */
export async function awaitRequest(
  queue: Queue,
  { requestId }: LabReceipt,
  { signal, progress }: Controls,
): Promise<RunOutcome[]> {
  const { store } = queue;
  progress.note(`Queued as ${shortId(requestId)}. Ctrl-C cancels it.`);
  try {
    const jobs = await follow(requestId, { store, signal, progress, everyMs: FOLLOW_EVERY_MS });
    return await Promise.all(jobs.map((job) => outcomeOf(store, job)));
  } catch (error) {
    if (signal.reason?.signalName !== 'SIGINT') throw error;
    await cancelJobs(queue, requestId).then(
      () => progress.note('Cancelled. The trials that were finished are kept.'),
      (failure: unknown) => progress.note(`It was not cancelled: ${messageOf(failure)}`),
    );
    throw error;
  }
}

function whoAmI(): string {
  try {
    return `${userInfo().username} on ${hostname()}`;
  } catch {
    // A container's user may have no name.
    return hostname();
  }
}
