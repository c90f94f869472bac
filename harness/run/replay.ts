import pLimit from 'p-limit';
import { cellSchema, type Replay } from '../../results/record/format.ts';
import { fixed } from '../../results/text/format.ts';
import type { ReferencePicture } from '../../runtime/measure/protocol.ts';
import { groupBy } from '../../system/collections.ts';
import { PageError, UnsupportedError } from '../subjects/program.ts';
import { withRetries } from './retry.ts';
import { groupCells, labelOf, type LiveCell } from './cells.ts';
import { checkAdapter, checkRecord } from './checks.ts';
import type { RunContext } from './context.ts';
import { replayOf } from './replay-record.ts';

/** By build, scenario, API and look. */
export type References = Map<string, Promise<ReferencePicture[]>>;

/** The cells that share one replay. */
interface SharedReplay {
  group: LiveCell[];
  label: string;
  references: References;
}

/** One replay serves every mode of a scenario and config. A cell that the device cannot run has no round due. */
export async function replayAll(context: RunContext, batch: LiveCell[], all: LiveCell[]): Promise<void> {
  const { journal, conditions } = context;
  const waiting = all.filter(({ cell, due }) => !cell.replay && cell.failure === null && due.size > 0);
  const references: References = new Map();
  const replays = groupCells(waiting, 'configName', 'build')
    .filter((group) => group.some((live) => batch.includes(live)))
    .map((group, index, { length }) => ({
      group,
      references,
      label: `Replay ${index + 1}/${length}: ${labelOf(group[0].cell)}`,
    }));
  await replayTogether(context, replays);

  for (const shared of replays.filter(({ group }) => !group[0].cell.replay)) {
    const { group, label } = shared;
    const [{ cell: first }] = group;
    await conditions.charge();
    const outcome = await withRetries(context, label, () => replayCell(context, group[0], references));
    if (outcome instanceof UnsupportedError) {
      const where = [first.scenario.name, ...(first.build === undefined ? [] : [first.build])].join(' of ');
      journal.skip(first.configName, `in ${where}: ${outcome.message}`);
      for (const { due } of group) due.clear();
    } else await saveReplay(context, shared, outcome);
  }
}

/** Replays are not timed, so a large machine plays several at once. One that fails is left to be tried alone. */
async function replayTogether(context: RunContext, replays: SharedReplay[]): Promise<void> {
  const { device, journal, signal } = context;
  const { untimedPages = 1 } = device;
  if (untimedPages === 1) return;
  const limit = pLimit(untimedPages);
  // The page server has one build at a time.
  for (const together of groupBy(replays, ({ group }) => group[0].program).values()) {
    const plays = together.map((shared) =>
      limit(async () => {
        signal.throwIfAborted();
        await journal.step(shared.label);
        const replay = await replayCell(context, shared.group[0], shared.references).catch(() => undefined);
        if (replay) await saveReplay(context, shared, replay);
      }),
    );
    // If one throws, the others must stop writing before the run is ended.
    await Promise.allSettled(plays);
    await Promise.all(plays);
  }
}

async function saveReplay(
  { store, progress }: RunContext,
  { group, label }: SharedReplay,
  outcome: Replay | PageError,
): Promise<void> {
  const failure =
    outcome instanceof PageError ? `The replay failed: ${outcome.message}` : wrongPicture(outcome);
  for (const { cell } of group) {
    cell.replay = outcome instanceof PageError ? null : outcome;
    cell.failure = failure;
    await store.saveCell(cell);
  }
  if (failure) progress.note(`${label}: ${failure}`);
}

/** Plays a scene untimed for its counters and picture, which also fills the bake cache and the browser's. */
export async function replayCell(
  { subject, session, store, journal }: RunContext,
  { cell, program, scene, adapter }: LiveCell,
  references: References,
  quick = false,
): Promise<Replay> {
  const replay = await replayOf(
    store,
    subject,
    {
      async replay(load) {
        const result = await session.runJob(
          { kind: 'replay', config: cell.config, scene, load, quick },
          program,
        );
        checkAdapter(result.adapter, adapter);
        return result;
      },
      reference(look) {
        const config = { ...look, api: cell.config.api };
        const key = JSON.stringify([cell.build, cell.scenario.name, config]);
        const pictures = references.get(key) ?? session.runJob({ kind: 'reference', config, scene }, program);
        references.set(key, pictures);
        pictures.catch(() => references.delete(key));
        return pictures;
      },
    },
    quick,
  );
  const { leastPsnrDb } = replay.correctness ?? {};
  if (leastPsnrDb)
    journal.warn(
      `The blend ${cell.config.blend} has no CPU twin (mixAt), so its only check is a score of at least ${leastPsnrDb} dB against the reference.`,
    );
  const { canvasPixels = scene.widthPx * scene.heightPx } = replay.counters;
  if (canvasPixels !== scene.widthPx * scene.heightPx)
    journal.warn(
      `The canvas of ${labelOf(cell)} has ${Math.round(canvasPixels)} pixels, not the suite's ${scene.widthPx}x${scene.heightPx}.`,
    );
  return checkRecord(cellSchema.shape.replay.unwrap(), replay);
}

export function wrongPicture({ correctness, ownQuality }: Replay): string | null {
  if (!correctness || correctness.passed) return null;
  const { wrongSamples, samples, meanError, leastPsnrDb } = correctness;
  if (leastPsnrDb)
    return `The picture scores ${fixed(Number(ownQuality?.psnrDb), 1)} dB against the reference, and a blend with no mixAt needs ${leastPsnrDb}.`;
  return `The picture is wrong at ${wrongSamples} of ${samples} sampled pixels, with a mean error of ${meanError.toFixed(1)} in 255.`;
}
