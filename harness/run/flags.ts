import { MODES } from '../../runtime/measure/protocol.ts';
import { blendsFromFlags } from '../../scenarios/blends.ts';
import { oneOf, readSeconds, size, trials } from '../../scenarios/input/fields.ts';
import { parseFlag } from '../../scenarios/input/flag.ts';
import { quote } from '../../scenarios/input/wording.ts';
import { loadSuite, ownBlendsOf, type Suite } from '../../scenarios/suite.ts';
import { parseSet } from '../../scenarios/switches.ts';
import { worldFromFlag } from '../../scenarios/world.ts';
import { InputError } from '../../system/errors.ts';
import type { SideFlags } from '../subjects/sides.ts';

export interface SuiteFlags {
  set?: string[];
  blend?: string[];
  world?: string;
  size?: string;
  trials?: string;
  maxTrials?: string;
  mode?: string;
  aa?: boolean;
  acceptPictures?: boolean;
  against?: string;
}

export interface StartFlags extends SuiteFlags, SideFlags {
  device: string;
}

const LONGEST_DEADLINE_S = 7 * 24 * 3600;

export function suiteFromFlags(reference: string, flags: SuiteFlags): Suite {
  const count = (flag: string, given?: string): number | undefined =>
    given === undefined ? undefined : parseFlag(flag, trials, given);
  const { blends, set } = blendsFromFlags(flags);
  const suite = loadSuite(reference, {
    blends,
    set: parseSet(set, [...ownBlendsOf(reference), ...blends.map(({ name }) => name)]),
    world: flags.world === undefined ? undefined : worldFromFlag(flags.world),
    size: flags.size === undefined ? undefined : parseFlag('--size', size, flags.size),
    trials: count('--trials', flags.trials),
    maxTrials: count('--max-trials', flags.maxTrials),
    mode: flags.mode === undefined ? undefined : parseFlag('--mode', oneOf(MODES), flags.mode),
  });
  if (flags.against !== undefined) checkEnoughTrials(suite);
  if (flags.acceptPictures) suite.picturesAccepted = true;
  return flags.aa ? againstItself(suite) : suite;
}

/** One trial has no spread, so no slowdown of any size could be told from noise. */
export function checkEnoughTrials({ maxTrials }: Suite): void {
  if (maxTrials < 2)
    throw new InputError(
      `--against needs at least 2 trials of each build to tell a slowdown from noise, and this run allows ${maxTrials}. Raise --trials or --max-trials, or "trials" or "maxTrials" in the suite.`,
    );
}

export function changesSuite(flags: SuiteFlags): boolean {
  const { set, blend, world, size, trials, maxTrials, mode, aa, acceptPictures } = flags;
  return [set, blend, world, size, trials, maxTrials, mode, aa, acceptPictures].some(
    (flag) => flag !== undefined,
  );
}

/** An A/A test: each config meets a copy of itself, so any "faster" or "slower" is false. */
function againstItself(suite: Suite): Suite {
  const taken = new Set(suite.configs.map(({ name }) => name));
  const configs = suite.configs.flatMap((config) => {
    let name = config.name;
    while (taken.has(name)) name += ' again';
    taken.add(name);
    const original = { ...config, baseline: config.name };
    return [original, { ...original, name }];
  });
  return { ...suite, configs };
}

/** A length of time with its unit, or the next time that the local clock shows HH:MM. */
export function deadlineFromFlag(given: string, now = new Date()): Date {
  const clock = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(given.trim());
  if (clock) {
    const on = (days: number): Date =>
      new Date(now.getFullYear(), now.getMonth(), now.getDate() + days, Number(clock[1]), Number(clock[2]));
    return on(0) > now ? on(0) : on(1);
  }
  const seconds = /[a-z]$/.test(given.trim()) ? readSeconds(given.trim()) : NaN;
  if (seconds > 0 && seconds <= LONGEST_DEADLINE_S) return new Date(now.getTime() + seconds * 1000);
  throw new InputError(
    `--deadline: ${quote(given)} is neither a length of time up to a week, such as 45m or 6h, nor a time of day, such as 06:30.`,
  );
}
