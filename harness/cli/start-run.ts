/** From the command line's flags to finished runs. */
import { isDeepStrictEqual } from 'node:util';
import type { Suite } from '../../scenarios/suite.ts';
import { WORKING_LABEL } from '../subjects/builds/index.ts';
import { deviceConnector, findDevices, parseDevice, watchDevices } from '../devices/connect.ts';
import { InputError } from '../../system/errors.ts';
import { changesSuite, type StartFlags } from '../run/flags.ts';
import { resumeRun, runSuite } from '../run/run.ts';
import { loadEarlier } from '../run/recipe.ts';
import type { RunControls, RunOutcome } from '../run/request.ts';
import type { Build } from '../subjects/builds/checkout.ts';
import { buildSides } from '../subjects/sides.ts';

export async function startRuns(
  suite: Suite,
  flags: StartFlags,
  controls: RunControls,
): Promise<RunOutcome[]> {
  const sides = await buildSides(suite, flags, controls);
  return runSuite({
    ...controls,
    ...sides,
    suite,
    devices: await findDevices(flags.device, controls.progress.note, controls.signal),
    watch: watchDevices(flags.device),
  });
}

/** Accepts the original command with `--resume` added, or `--resume` alone. */
export async function resumeFromFlags(
  reference: string,
  suite: Suite | undefined,
  flags: StartFlags,
  controls: RunControls,
): Promise<RunOutcome> {
  const { run, recipe } = await loadEarlier(controls.store, reference);
  const sameSuite = changesSuite(flags)
    ? suite && isDeepStrictEqual(JSON.parse(JSON.stringify(suite)), recipe.suite)
    : !suite || suite.name === run.suite;
  const sameBuild = (ref?: string, build?: Build): boolean =>
    ref === undefined || (build !== undefined && (ref === build.label || ref === build.commit));
  if (!sameSuite || !sameBuild(flags.against, recipe.against) || !sameBuild(flags.ref, recipe.build)) {
    throw new InputError(
      `Run ${run.id} is of the suite "${run.suite}", and began with other settings than these. Give --resume alone to finish it.`,
    );
  }
  if (recipe.against && recipe.build?.label === WORKING_LABEL)
    controls.progress.note('The run carries on with the working tree as it was when the run began.');
  const renamed = parseDevice(flags.device).which !== undefined;
  return resumeRun(
    run.id,
    controls,
    renamed ? { name: flags.device, connect: deviceConnector(flags.device) } : undefined,
  );
}
