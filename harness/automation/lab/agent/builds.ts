import type { NamedCommit } from '../../../../results/lab/format.ts';
import { buildRef } from '../../../subjects/builds/index.ts';
import { Repository } from '../../../subjects/builds/repository.ts';
import { unlessAborted } from '../../../devices/android/waiting.ts';
import { InputError } from '../../../../system/errors.ts';
import type { RunControls } from '../../../run/request.ts';
import type { Build } from '../../../subjects/builds/checkout.ts';
import type { Agent } from './context.ts';

/** Jobs that want one commit at the same time share its build, and its failure. */
export async function buildNamed(
  agent: Agent,
  { commit, label }: NamedCommit,
  { signal, progress }: RunControls,
  isUsers = false,
): Promise<Build> {
  progress.step(`Building ${label}`);
  const key = `${commit} ${isUsers}`;
  const building =
    agent.building.get(key) ??
    fetchAndBuild(agent, commit, isUsers).finally(() => agent.building.delete(key));
  agent.building.set(key, building);
  return { ...(await unlessAborted(building, signal)), label };
}

async function fetchAndBuild(
  { name, repository, buildCommand: command, signal }: Agent,
  commit: string,
  isUsers: boolean,
): Promise<Build> {
  if (await (await Repository.open(repository, { signal })).obtain(commit))
    return buildRef(repository, commit, { command, isUsers, signal });
  throw new InputError(
    `The agent on ${name} cannot fetch the commit ${commit}. Push it to a branch of the lab's repository.`,
  );
}
