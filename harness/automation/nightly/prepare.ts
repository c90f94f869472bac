/** Reads the suites, fetches and builds the ref, and finds the devices. */
import { resolve } from 'node:path';
import { uniqueBy } from '../../../system/collections.ts';
import { quote } from '../../../scenarios/input/wording.ts';
import { builtInNames } from '../../../scenarios/library.ts';
import { loadSuite, type Suite } from '../../../scenarios/suite.ts';
import { buildRef } from '../../subjects/builds/index.ts';
import { buildKindOf } from '../../subjects/index.ts';
import { Repository } from '../../subjects/builds/repository.ts';
import type { DeviceTarget } from '../../devices/connect.ts';
import { EnvironmentError, InputError } from '../../../system/errors.ts';
import type { NightSetup, NightContext } from './context.ts';

export async function prepareNight(context: NightContext): Promise<NightSetup> {
  const { night, options, signal } = context;
  const { repository: location, buildCommand: command, cacheDir, progress } = options;
  const suites = readSuites(context);
  const repository = await Repository.open(location, { cacheDir, signal });
  progress.step(`Fetching ${night.ref}`);
  // A resumed night keeps its commit, so that all its devices measure the same code.
  night.commit ??= await repository.describe(await repository.fetch(night.ref));
  const { commit } = night.commit;
  const devices = await findAll(context);

  return {
    suites,
    devices,
    build: await buildRef(location, commit, { command, ...buildKindOf(suites), cacheDir, signal, progress }),
  };
}

function readSuites({ night, options }: NightContext): Suite[] {
  const { readSuite = loadSuite } = options;
  const read = options.suites.map((reference) => ({ reference, suite: readSuite(reference) }));
  for (const [at, { reference, suite }] of read.entries()) {
    if (read.slice(0, at).some((other) => other.suite.name === suite.name))
      throw new InputError(`Two suites are called ${quote(suite.name)}. Give one its own name.`);
    const place = builtInNames('suite').includes(reference) ? reference : resolve(reference);
    night.suites = { ...night.suites, [suite.name]: place };
  }
  return read.map(({ suite }) => suite);
}

async function findAll({ night, options }: NightContext): Promise<DeviceTarget[]> {
  const found: DeviceTarget[] = [];
  for (const name of options.devices) {
    try {
      found.push(...(await options.findDevices(name, options.progress.note)));
    } catch (error) {
      if (!(error instanceof EnvironmentError)) throw error;
      night.problems.push(`--device ${name}: ${error.message}`);
    }
  }
  if (found.length > 0) return uniqueBy(found, ({ name }) => name);
  throw new EnvironmentError('There is no device to measure. "--device desktop" measures this machine.');
}
