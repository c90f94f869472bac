import type { CellKey } from '../../../results/record/format.ts';
import { isCheck, isExact } from '../../../results/figures/followed.ts';
import { describeDevice } from '../../../results/series/names.ts';
import { shortCommit } from '../../../results/alerts/words.ts';
import type { Suite } from '../../../scenarios/suite.ts';
import { BuildError, buildRef } from '../../subjects/builds/index.ts';
import { buildKindOf } from '../../subjects/index.ts';
import type { Connect } from '../../devices/connect.ts';
import { DeviceGoneError } from '../../devices/device.ts';
import { messageOf } from '../../../system/errors.ts';
import { methodWarning } from '../../../results/verdicts/differences.ts';
import { flawOf, gapOf, type Gap } from '../../../results/verdicts/gap.ts';
import { measurePair, PAIR_TRIALS } from '../nightly/pair.ts';
import type { RunControls } from '../../run/request.ts';
import type { Build } from '../../subjects/builds/checkout.ts';
import type { BisectRequest } from './request.ts';
import type { Comparison } from './search.ts';

export interface BisectControls extends RunControls {
  connect: Connect;
  /** For builds. */
  cacheDir?: string;
}

/** Builds two commits and measures them in turns. A broken commit is skipped; a lost device ends the bisection. */
export class Comparer {
  /** Reduced to one cell once a significant gap is found in it. */
  cells: CellKey[];
  deviceName: string;
  /** Set once a noisy metric has been compared across a change of timing method. */
  warning: string | undefined;
  /** Whether the bad end, which is measured first, draws the good end's picture without new errors. */
  #endsAgree: boolean | undefined;
  readonly #request: BisectRequest;
  readonly #controls: BisectControls;

  constructor(request: BisectRequest, controls: BisectControls) {
    this.#request = request;
    this.#controls = controls;
    this.cells = request.cells;
    this.deviceName = request.device;
  }

  build(commit: string): Promise<Build> {
    const { cacheDir, signal, progress } = this.#controls;
    const { repository, buildCommand: command, suite } = this.#request;

    return buildRef(repository, commit, { command, ...buildKindOf([suite]), cacheDir, signal, progress });
  }

  async compare(olderCommit: string, newerCommit: string, effort: number): Promise<Comparison> {
    try {
      return await this.#measure(await this.build(olderCommit), await this.build(newerCommit), effort);
    } catch (error) {
      if (!(error instanceof BuildError)) throw error;
      return { gap: `${shortCommit(error.commit)} does not build: ${error.reason}`, runId: null };
    }
  }

  async #measure(older: Build, newer: Build, effort: number): Promise<Comparison> {
    const { store, signal, progress } = this.#controls;
    const { device, metric, direction } = this.#request;
    let connectError: unknown;
    const connect: Connect = (options) =>
      this.#controls.connect(options).catch((error) => Promise.reject((connectError = error)));
    const { measured, error } = await measurePair({
      ...{ store, signal, progress, older, newer },
      suite: this.#suite(effort),
      devices: [{ name: device, connect }],
      purpose: 'bisect',
      cells: this.cells,
    });
    signal.throwIfAborted();
    if (connectError || error instanceof DeviceGoneError) throw error;
    if (!measured) return { gap: messageOf(error), runId: null };
    this.deviceName = describeDevice(measured.run);
    if (!isExact(metric)) this.warning ??= methodWarning(measured.trials);

    const found = this.cells.map((cell) => ({ cell, gap: gapOf(measured, cell, metric, this.cells.length) }));
    const [most] = found
      .flatMap(({ cell, gap }) => (typeof gap === 'string' ? [] : [{ cell, gap: towards(direction, gap) }]))
      .sort(
        (a, b) =>
          Number(isRise(b.gap)) - Number(isRise(a.gap)) || b.gap.low + b.gap.high - a.gap.low - a.gap.high,
      );
    if (most && isRise(most.gap)) this.cells = [most.cell];
    const flaw = most && !isCheck(metric) ? flawOf(measured, most.cell) : undefined;
    this.#endsAgree ??= flaw === undefined;
    // A commit that was broken for a while may hide the step, or show one of its own.
    if (flaw && this.#endsAgree) return { gap: flaw, runId: measured.run.id };
    return { gap: (most ?? found[0]).gap, runId: measured.run.id };
  }

  #suite(effort: number): Suite {
    const { suite, metric } = this.#request;
    if (isExact(metric)) return { ...suite, trials: 1, maxTrials: 1 };
    const trials = effort * Math.max(suite.trials, PAIR_TRIALS.least);
    return { ...suite, trials, maxTrials: trials };
  }
}

function towards(direction: 1 | -1, gap: Gap): Gap {
  return direction === 1 ? gap : { ...gap, size: -gap.size, low: -gap.high, high: -gap.low };
}

function isRise({ real, size }: Gap): boolean {
  return real && size > 0;
}
