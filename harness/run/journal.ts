import type { Run } from '../../results/record/format.ts';
import { LIMITS } from '../../results/record/format.ts';
import type { Store } from '../../results/store/store.ts';
import type { Progress } from '../../system/progress.ts';
import type { Device } from '../devices/device.ts';

const CHARGING_STEP = 'Waiting for the battery to charge';

type Counts = Omit<NonNullable<Run['progress']>, 'step'>;

/** Keeps a run's own record, in the terminal and in the store, where a dashboard can follow it. */
export class Journal {
  readonly run: Run;
  readonly #store: Store;
  readonly #progress: Progress;
  readonly #show?: Device['showProgress'];
  #step = '';
  #count?: () => Counts;

  constructor(run: Run, store: Store, progress: Progress, show?: Device['showProgress']) {
    this.#show = show;
    this.run = run;
    this.#store = store;
    this.#progress = progress;
  }

  /** Nothing is stored before this, so a run that cannot begin leaves no trace. */
  open(count: () => Counts): Promise<void> {
    this.#count = count;
    return this.save();
  }

  step(text: string): Promise<void> {
    this.#progress.step((this.#step = text));
    return this.save();
  }

  readonly warn = (text: string): void => {
    if (!this.run.warnings.includes(text)) this.run.warnings.push(text);
  };

  readonly charging = async (levelPct: number | undefined): Promise<void> => {
    if (levelPct !== undefined && this.#step !== CHARGING_STEP) await this.step(CHARGING_STEP);
    if (levelPct === this.run.chargingAtPct) return;
    this.run.chargingAtPct = levelPct;
    await this.save();
  };

  skip(configName: string, reason: string): void {
    const known = this.run.skipped.some((each) => each.configName === configName && each.reason === reason);
    if (!known) this.run.skipped.push({ configName, reason });
  }

  incident(reason: string): void {
    const incident = {
      at: new Date().toISOString(),
      step: this.#step,
      reason: reason.slice(0, LIMITS.textChars),
    };
    this.run.incidents = [...(this.run.incidents ?? []), incident].slice(-LIMITS.mapKeys);
  }

  async save(): Promise<void> {
    this.#show?.({ step: this.#step, trialsDone: 0, trialsPlanned: 0, endsAt: null, ...this.#count?.() });
    if (!this.#count) return;
    this.run.progress = { step: this.#step, ...this.#count() };
    await this.#store.saveRun(this.run);
  }
}
