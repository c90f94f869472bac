/** What is stored with a run so that another process can resume it. */
import { hostname } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { cellKeyText } from '../../results/record/cell-key.ts';
import type { DeviceInfo, Replay, Run } from '../../results/record/format.ts';
import type { MeasuredRun } from '../../results/measures/metrics.ts';
import { countedTrials, throttledTrials } from '../../results/record/standing.ts';
import type { Store } from '../../results/store/store.ts';
import type { Suite } from '../../scenarios/suite.ts';
import { hasEnded } from '../../system/processes.ts';
import { InputError } from '../../system/errors.ts';
import { DeviceUpdatedError } from '../devices/device.ts';
import { subjectOf } from '../subjects/index.ts';
import type { SubjectBuild } from '../subjects/subject.ts';
import type { LiveCell } from './cells.ts';
import { wrongPicture } from './replay.ts';
import type { RunRequest } from './request.ts';
import type { Build } from '../subjects/builds/checkout.ts';

export interface Recipe {
  suite: Suite;
  /** A `--device` value. */
  device: string;
  build?: Build;
  against?: Build;
  pages: string[];
  /** The memory of each `PageWatch`. */
  served?: unknown[];
  /** By `cellKeyText` each cell that was selected. All are null in a run without priorities. */
  priorities: Record<string, number | null>;
  /** What a search has found out without timing, by config. */
  surveys?: Record<string, { replay: Replay; by: string }>;
  owner: { host: string; pid: number };
}

export interface Earlier extends MeasuredRun {
  recipe: Recipe;
}

export function selectionOf(priorities: Recipe['priorities']): Pick<RunRequest, 'select' | 'priority'> {
  const ranked = Object.values(priorities).some((priority) => priority !== null);
  return {
    select: (key) => Object.hasOwn(priorities, cellKeyText(key)),
    priority: ranked ? (key) => priorities[cellKeyText(key)] ?? 0 : undefined,
  };
}

export function saveRecipe(store: Store, recipe: Omit<Recipe, 'owner'>): Promise<string> {
  const owner = { host: hostname(), pid: process.pid };
  return store.putBlob(Buffer.from(JSON.stringify({ ...recipe, owner })));
}

export async function amendRecipe(store: Store, run: Run, changes: Partial<Recipe>): Promise<void> {
  const recipe: Recipe = JSON.parse(String(await store.getBlob(run.recipe ?? '')));
  run.recipe = await saveRecipe(store, { ...recipe, ...changes });
}

export async function loadEarlier(store: Store, reference: string): Promise<Earlier> {
  const stored = await store.loadMeasuredRun(reference);
  const { run } = stored;
  const bytes = run.recipe === undefined ? undefined : await store.getBlob(run.recipe);
  if (!bytes) throw cannotResume(run, 'it was measured into another store');
  const recipe: Recipe = JSON.parse(bytes.toString());
  if (run.status === 'running' && !hasEnded(recipe.owner))
    throw cannotResume(run, `process ${recipe.owner.pid} on ${recipe.owner.host} is still measuring it`);
  const suite = subjectOf(recipe.suite).restoreSuite?.() ?? recipe.suite;
  if (typeof suite === 'string') throw cannotResume(run, suite);
  return { ...stored, recipe: { ...recipe, suite } };
}

/** Trials from another device, browser, driver or page must not mix with those already stored. */
export function checkUnchanged({ run, recipe }: Earlier, device: DeviceInfo, builds: SubjectBuild[]): void {
  if (device.id !== run.device.id)
    throw cannotResume(run, `it began on ${run.device.name} (${run.device.id})`);
  for (const key of ['browser', 'os', 'driver'] as const) {
    if (device[key] && run.device[key] && device[key] !== run.device[key])
      throw cannotResume(run, `it began with ${run.device[key]}, and the device now has ${device[key]}`);
  }
  // A monthly system update changes none of those.
  if (DeviceUpdatedError.ended(run)) throw cannotResume(run, 'the device was updated during it');
  if (
    !isDeepStrictEqual(
      builds.map((build) => build.fingerprint()),
      recipe.pages,
    )
  )
    throw cannotResume(run, 'the page has been built again since, from other code');
}

/** Takes over stored cells and trials. Failed cells are tried again unless their picture was wrong, as are excluded rounds. */
export function adopt({ run, cells, trials, recipe }: Earlier, lives: LiveCell[]): void {
  const identity = (cell: LiveCell['cell']): string => cellKeyText(cell) + (cell.build ?? '');
  const byIdentity = new Map(cells.map((cell) => [identity(cell), cell]));
  for (const live of lives) {
    const stored = byIdentity.get(identity(live.cell));
    if (!stored) continue;
    if (!isDeepStrictEqual([stored.scenario, stored.config], [live.cell.scenario, live.cell.config]))
      throw cannotResume(
        run,
        `the world or the config of "${stored.configName}" in ${stored.scenario.name} has changed`,
      );
    live.cell = {
      ...stored,
      failure: stored.replay && wrongPicture(stored.replay),
      missedDeadline: undefined,
    };
    live.trials = trials.filter(({ cellId }) => cellId === stored.id);
    const throttled = throttledTrials(live.trials);
    const latestRound = Math.max(...trials.map(({ round }) => round));
    const lostToHeat = throttled.filter(
      ({ round, attempt = 0 }) => round < latestRound || attempt >= recipe.suite.protocol.retries,
    );
    live.done = new Set([...countedTrials(live.trials), ...lostToHeat].map(({ round }) => round));
  }
}

export function cannotResume(run: Run, reason: string): InputError {
  return new InputError(`Run ${run.id} cannot be resumed: ${reason}.`);
}
