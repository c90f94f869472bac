import { missesOf, type Maxima } from '../../../results/ranking/limits.ts';
import { deviceLabel } from '../../../results/record/device-name.ts';
import { figuresOf } from '../../../results/summary/budgets.ts';
import type { CellSummary } from '../../../results/summary/format.ts';
import { summariseCells } from '../../../results/summary/summary.ts';
import type { SwitchValues } from '../../../runtime/measure/protocol.ts';
import { formatSwitches } from '../../../scenarios/switches.ts';
import { InputError } from '../../../system/errors.ts';
import { PageError } from '../../subjects/program.ts';
import type { LiveCell } from '../cells.ts';
import type { Prepared } from '../prepare.ts';
import { amendRecipe } from '../recipe.ts';
import { replayAll } from '../replay.ts';
import { measureCell } from '../trial.ts';
import type { Candidate, Figures } from './guide.ts';
import type { Bench } from './search.ts';
import type { Surveyed, Surveyor } from './surveyor.ts';

/** Measures a search's configs on a device. Each timed config is a cell of the run, and a finalist is a second one. */

export const CONFIRMED = ' (confirmed)';
/** Fresh trials for a finalist. It gets more only while its interval straddles a limit. */
const CONFIRMING = { least: 3, most: 8 };

function settingsOf(config: SwitchValues): string[] {
  return formatSwitches(config).split(',');
}

export class DeviceBench implements Bench {
  surveysAtOnce = 1;
  /** Whether the deadline has cut the search short. */
  isLate = false;
  readonly #prepared: Prepared;
  readonly #limits: Maxima;
  readonly #surveyor: Surveyor;
  readonly #surveys: Record<string, Surveyed>;
  /** Settings that the device has refused, such as `precision=half`. */
  readonly #refused = new Set<string>();
  #longestStepMs = 0;

  constructor(
    prepared: Prepared,
    limits: Maxima,
    surveyor: Surveyor,
    surveys: Record<string, Surveyed> = {},
  ) {
    this.#prepared = prepared;
    this.#limits = limits;
    this.#surveyor = surveyor;
    this.#surveys = { ...surveys };
    surveyor.recall(surveys);
  }

  get #cells(): LiveCell[] {
    return this.#prepared.batches[0];
  }

  async survey(candidates: Candidate[]): Promise<(Figures | null)[]> {
    const { context, build, layOut } = this.#prepared;
    const easel = await this.#surveyor.easelFor(context, build);
    this.surveysAtOnce = easel.device.untimedPages ?? 1;
    const known = Object.keys(this.#surveys).length;
    const startMs = Date.now();
    const outcomes = await Promise.allSettled(
      candidates.map(async (candidate, index) => {
        const { name, config } = candidate;
        if (this.#isRefused(candidate)) return null;
        if (!this.#surveys[name]) await context.journal.step(`Survey ${known + index + 1}: ${name}`);
        const found = await this.#surveyor.survey(context, easel, layOut({ name, declared: config }));
        if (found instanceof PageError) return this.#giveUp(candidate, found.message);
        const { counters, quality } = (this.#surveys[name] = found).replay;
        return quality.flip ? { ...counters, ...quality } : null;
      }),
    );
    if (Object.keys(this.#surveys).length > known) {
      this.#longestStepMs = Math.max(known > 0 ? Date.now() - startMs : 0, this.#longestStepMs);
      await amendRecipe(context.store, context.journal.run, { surveys: this.#surveys });
      await context.journal.save();
    }
    return outcomes.map((outcome) => {
      if (outcome.status === 'rejected') throw outcome.reason;
      return outcome.value;
    });
  }

  async time(candidate: Candidate): Promise<Figures | null> {
    if (this.#isRefused(candidate)) return null;
    const { context } = this.#prepared;
    const { replay, by } = this.#surveys[candidate.name];
    if (by !== deviceLabel(context.device.info))
      context.journal.warn(
        `The counters and pictures of the configs that were not confirmed were drawn by ${by}.`,
      );
    const live = this.#cellFor(candidate, candidate.name);
    live.cell.replay ??= replay;
    await this.#trial(live, 0);
    if (live.cell.failure !== null) return this.#giveUp(candidate, live.cell.failure);
    const summary = this.#summaryOf(live);
    const unread = Object.keys(this.#limits).find(
      (figure) => typeof figuresOf(summary).get(figure) !== 'number',
    );
    if (unread && summary.trialCount > 0)
      throw new InputError(
        `--max: ${unread} cannot be measured here: ${summary.missing[unread] ?? 'there is no such figure'}.`,
      );
    return summary.trialCount > 0 ? Object.fromEntries(figuresOf(summary)) : null;
  }

  async confirm(candidate: Candidate): Promise<boolean> {
    const { context } = this.#prepared;
    const live = this.#cellFor(candidate, candidate.name + CONFIRMED);
    for (let round = 0; round < CONFIRMING.least; round++) live.due.add(round);
    await replayAll(context, [live], [live]);
    for (let round = 0; round < CONFIRMING.most && live.cell.replay && live.cell.failure === null; round++) {
      if (!live.done.has(round) && !this.#fits([live], 0)) break;
      await this.#trial(live, round);
      if (round + 1 < CONFIRMING.least) continue;
      const summary = this.#summaryOf(live);
      const misses = missesOf(summary, this.#limits);
      if (misses.length === 0) return !summary.throttling;
      if (misses.some(({ figure, limit }) => (figuresOf(summary).get(figure) ?? Infinity) > limit)) break;
    }
    return false;
  }

  async hasTime(): Promise<boolean> {
    const last = this.#cells.findLast(({ done }) => done.size > 0);
    // A finalist's replay counts as two more trials.
    return !last || this.#fits(Array(CONFIRMING.least + 3).fill(last), this.#longestStepMs);
  }

  #fits(cells: LiveCell[], spareMs: number): boolean {
    const { deadline, timetable } = this.#prepared.context;
    const fits = !deadline || timetable.fits(cells, deadline.getTime() - spareMs);
    this.isLate ||= !fits;
    return fits;
  }

  #cellFor({ config }: Candidate, name: string): LiveCell {
    const known = this.#cells.find(({ cell }) => cell.configName === name);
    if (known) return known;
    const live = this.#prepared.layOut({ name, declared: config });
    live.cell.index = this.#cells.length;
    this.#cells.push(live);
    return live;
  }

  async #trial(live: LiveCell, round: number): Promise<void> {
    const { context } = this.#prepared;
    live.due.add(round);
    if (live.done.has(round)) return;
    const [{ cell: baseline }] = this.#cells.filter(({ cell }) => cell.replay);
    live.cell.baselineId = baseline.id;
    await context.store.saveCell(live.cell);
    await measureCell(context, live, round, this.#cells);
  }

  #summaryOf({ cell, trials }: LiveCell): CellSummary {
    return summariseCells({ run: this.#prepared.context.journal.run, cells: [cell], trials }, new Map())[0];
  }

  #isRefused({ config }: Candidate): boolean {
    return settingsOf(config).some((setting) => this.#refused.has(setting));
  }

  #giveUp({ name, config }: Candidate, reason: string): null {
    // A setting that the device cannot run is named once, however many configs have it.
    const refused = settingsOf(config).find((setting) => reason.includes(`cannot run ${setting}`));
    if (refused) this.#refused.add(refused);
    this.#prepared.context.journal.skip(refused ?? name, reason);
    return null;
  }
}
