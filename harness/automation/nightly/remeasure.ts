/** Confirms or refutes a suspected step by measuring the last good build against tonight's, on the same device. */
import type { Move, Remeasurement } from '../../../results/alerts/format.ts';
import { weightOf } from '../../../results/alerts/outline.ts';
import { shortCommit } from '../../../results/alerts/words.ts';
import { groupBy, uniqueBy } from '../../../system/collections.ts';
import { buildRef } from '../../subjects/builds/index.ts';
import { buildKindOf } from '../../subjects/index.ts';
import type { DeviceTarget } from '../../devices/connect.ts';
import { messageOf } from '../../../system/errors.ts';
import { prefixed } from '../../../system/progress.ts';
import { methodWarning } from '../../../results/verdicts/differences.ts';
import { gapOf, type Gap } from '../../../results/verdicts/gap.ts';
import type { NightSetup, NightContext } from './context.ts';
import { measurePair, PAIR_TRIALS } from './pair.ts';
import { noteUnsettled } from './uncompared.ts';

/** One cause moves many cells, and a few are enough to test it. */
const CELLS_PER_DEVICE = 5;
const DEADLINE_SHARE = 0.95;

export async function remeasure(
  context: NightContext,
  setup: NightSetup,
  moves: Move[],
): Promise<Map<Move, Remeasurement>> {
  const { night, options } = context;
  const results = await Promise.all(
    setup.devices.map(async (device) => {
      const deviceId = night.entries.find((entry) => entry.device === device.name && entry.runId)?.deviceId;
      const own = moves
        .filter((move) => move.deviceId === deviceId)
        .sort((a, b) => weightOf(b) - weightOf(a));
      const trackIds = [...new Set(own.map((move) => move.trackId))].slice(0, CELLS_PER_DEVICE);
      const chosen = own.filter((move) => trackIds.includes(move.trackId));
      const found = [];
      for (const batch of groupBy(
        chosen,
        ({ before, after }) => `${before.commit} ${after.suite}`,
      ).values()) {
        try {
          found.push(...(await measureBatch(context, setup, device, batch)));
        } catch (error) {
          const what = `${batch[0].deviceName} against ${shortCommit(batch[0].before.commit)}`;
          night.problems.push(`A suspected step could not be measured again on ${what}: ${messageOf(error)}`);
        }
      }
      noteUnsettled(night, own, new Map(found));
      return found;
    }),
  );
  options.signal.throwIfAborted();
  return new Map(results.flat());
}

/** The moves share a suite and a last good commit. */
async function measureBatch(
  context: NightContext,
  setup: NightSetup,
  device: DeviceTarget,
  moves: Move[],
): Promise<[Move, Remeasurement][]> {
  const { store, signal, options, timeAt } = context;
  const [{ before, after }] = moves;
  const suite = setup.suites.find(({ name }) => name === after.suite);
  if (!suite || before.commit === setup.build.commit) return [];
  const deadline = timeAt(DEADLINE_SHARE);
  if (Date.now() >= deadline.getTime()) throw new Error('the time limit came first.');
  const progress = prefixed(options.progress, device.name);
  progress.note(`Measuring a suspected step again, against ${shortCommit(before.commit)}.`);
  const { buildCommand: command, cacheDir } = options;

  const { measured, error } = await measurePair({
    ...{ store, signal, progress, deadline },
    suite: {
      ...suite,
      trials: Math.max(suite.trials, PAIR_TRIALS.least),
      maxTrials: Math.max(suite.maxTrials, PAIR_TRIALS.most),
    },
    devices: [device],
    runner: options.runnerFor?.(context),
    purpose: 'confirm',
    older: await buildRef(options.repository, before.commit, {
      command,
      ...buildKindOf(setup.suites),
      cacheDir,
      signal,
      progress,
    }),
    newer: setup.build,
    cells: uniqueBy(moves, (move) => move.trackId),
  });
  // Such a gap can neither confirm a step nor refute it.
  const otherMethod = methodWarning(measured?.trials ?? []);
  if (otherMethod) throw new Error(otherMethod);
  const results = moves.flatMap((move): [Move, Remeasurement][] => {
    const gap = measured && gapOf(measured, move, move.metric, moves.length);
    if (!measured || !gap || typeof gap === 'string') return [];
    return [[move, { outcome: outcomeOf(gap, move), change: Math.expm1(gap.size), runId: measured.run.id }]];
  });
  if (results.length === 0 && error) throw error;
  return results;
}

export function outcomeOf(gap: Gap, { from, to }: Pick<Move, 'from' | 'to'>): Remeasurement['outcome'] {
  if (gap.real && gap.size > 0) return 'confirmed';
  return gap.high < Math.log(to / from) / 2 ? 'refuted' : 'unsettled';
}
