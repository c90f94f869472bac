/** Which figures count, and which can be compared. The dashboard's pages use this too. */
import type { Cell, Mode, Run, Scenario, Trial } from './format.ts';

export function caveatsOf(run: Pick<Run, 'software' | 'device' | 'invented'>): string[] {
  const caveats = [];
  if (run.invented)
    caveats.push('Invented history: a generator made up these figures. Nothing was measured.');
  if (run.device.standIn)
    caveats.push('Stand-in phone: a test double ran this. Its figures say nothing about any phone.');
  if (run.software)
    caveats.push('Software GPU: a CPU drew these frames. The times say nothing about any real GPU.');
  return caveats;
}

/** Starts the warning of a run that was exported without some of its cells or trials. */
export const PARTIAL_COPY = 'This copy is incomplete, because the store that it came from was damaged:';

export function isPartialCopy({ warnings }: Pick<Run, 'warnings'>): boolean {
  return warnings.some((warning) => warning.startsWith(PARTIAL_COPY));
}

/** A wrong picture fails a cell, however fast it was. */
export function failureOf({ failure, replay }: Cell): string | null {
  if (failure !== null || !replay?.correctness || replay.correctness.passed) return failure;
  if (replay.correctness.leastPsnrDb)
    return `wrong picture: it scores under ${replay.correctness.leastPsnrDb} dB`;
  return `wrong picture: ${replay.correctness.wrongSamples} of ${replay.correctness.samples} sampled pixels differ`;
}

/** The trials that figures and verdicts may rest on. */
export function countedTrials<Each extends Pick<Trial, 'excluded'>>(trials: Each[]): Each[] {
  return trials.filter(({ excluded }) => !excluded);
}

/** The trials that heat alone spoiled. */
export function throttledTrials<Each extends Pick<Trial, 'excluded' | 'marks'>>(trials: Each[]): Each[] {
  return trials.filter(
    ({ excluded, marks = [] }) =>
      excluded &&
      marks.some(({ kind }) => kind === 'throttled') &&
      !marks.some(
        ({ kind }) => kind === 'lost-foreground' || kind === 'other-work' || kind === 'battery-saver',
      ),
  );
}

/** In at least half of a cell's rounds, no try escaped throttling. The few that did would flatter it. */
export function keepsThrottling(trials: Pick<Trial, 'round' | 'excluded' | 'marks'>[]): boolean {
  const clean = new Set(countedTrials(trials).map(({ round }) => round));
  const lost = new Set(throttledTrials(trials).flatMap(({ round }) => (clean.has(round) ? [] : [round])));
  return lost.size > 0 && lost.size >= clean.size;
}

/** Cells are comparable when they share this key. A world's ID differs between builds, so its name stands for it. */
export function groupKey(scenario: string, scene: Omit<Scenario, 'name'>, mode: Mode): string {
  return JSON.stringify([scenario, scene.world.name, scene.widthPx, scene.heightPx, mode]);
}

/** By each cell's ID, the ID of the cell that it is compared with. */
export function baselineIds(run: Pick<Run, 'baseline'>, cells: Cell[]): Map<string, string | undefined> {
  const groupOf = ({ scenario, mode }: Cell): string => groupKey(scenario.name, scenario, mode);
  const named = cells.filter((cell) => cell.configName === run.baseline).reverse();
  const byGroup = new Map(named.map((cell) => [groupOf(cell), cell.id]));
  return new Map(cells.map((cell) => [cell.id, cell.baselineId ?? byGroup.get(groupOf(cell))]));
}
