// Constrained expected improvement: Gardner and others, "Bayesian Optimization with Inequality Constraints", 2014.

import jStat from 'jstat';
import { isNoisy, type Maxima } from '../../../results/ranking/limits.ts';
import { differingSwitches } from '../../../results/ranking/switch-worth.ts';
import type { SwitchValues } from '../../../results/record/format.ts';
import { sum } from '../../../results/statistics/describe.ts';
import { Effects } from '../../../results/statistics/effects.ts';
import type { SearchSpace } from '../../../scenarios/search-space.ts';
import { joinName, withDefaults } from '../../../scenarios/switches.ts';

/** In logs: the spread of a figure's level, of a switch's effect, and of how a structural switch changes that. */
const PRIOR = { level: 20, effect: 0.35, cross: 0.15 };
/** A picture's score varies less from switch to switch than a cost does. */
const PICTURE_PRIOR_SHARE = 0.5;
/** What the effects cannot explain, in logs. */
const NOISE = { picture: 0.01, exact: 0.04, timed: 0.04 };
/** A gain in FLIP of less than this share is not worth a trial. */
const LEAST_GAIN = 0.004;
/** How sure the mean of a few fresh trials must be to stay within a limit. */
const TRIAL_NOISE = 0.005;

export type Figures = Record<string, number | null | undefined>;

export interface Candidate {
  name: string;
  config: SwitchValues;
  effects: number[];
  /** Once it has been surveyed: its exact figures. Once it has been timed: all of them. */
  figures?: Figures;
  isTimed?: boolean;
  /** It cannot run, or fresh trials did not bear it out. */
  isOut?: boolean;
}

/** Learns what each switch does to the picture and to each limited figure, and says which configs are worth trying. */
export class Guide {
  readonly candidates: Candidate[];
  private readonly limits: Maxima;
  private readonly models: Record<string, Effects>;

  /** `startName` is that of the first config. The others are named by how they differ from it. */
  constructor({ configs, structural, pictureless }: SearchSpace, limits: Maxima, startName: string) {
    const names = new Map<string, number>([['', 0]]);
    const indexOf = (name: string): number => names.get(name) ?? names.set(name, names.size).size - 1;
    const start = withDefaults(configs[0]);
    this.candidates = configs.map((config) => {
      const settings = Object.entries(config).map(([key, value]) => `${key}=${value}`);
      const contexts = structural.map((key) => `${key}=${config[key] ?? ''}`);
      const crosses = contexts.flatMap((context) => settings.map((setting) => `${setting} ${context}`));
      const own = withDefaults(config);
      const changes = differingSwitches(start, own).map((key) => [key, own[key]]);
      const name = joinName(startName, Object.fromEntries(changes));
      return { name, config, effects: ['', ...settings, ...crosses].map(indexOf) };
    });
    const spreads = [...names.keys()].map((name) =>
      name === '' ? PRIOR.level : name.includes(' ') ? PRIOR.cross : PRIOR.effect,
    );
    const pictureSpreads = [...names.keys()].map((name, index) =>
      pictureless.includes(name.split('=')[0]) ? 0 : spreads[index] * PICTURE_PRIOR_SHARE,
    );
    this.limits = limits;
    this.models = { flip: new Effects(pictureSpreads, NOISE.picture) };
    for (const figure of Object.keys(limits))
      this.models[figure] = new Effects(spreads, isNoisy(figure) ? NOISE.timed : NOISE.exact);
  }

  learn(candidate: Candidate, figures: Figures, isTimed: boolean): void {
    for (const [figure, model] of Object.entries(this.models)) {
      const value = figures[figure];
      if (value && !candidate.figures?.[figure]) model.observe(candidate.effects, Math.log(value));
    }
    candidate.figures = { ...candidate.figures, ...figures };
    candidate.isTimed ||= isTimed;
  }

  /** The timed configs that seem to fit, best picture first, and the cheaper first of two alike. */
  leaders(): Candidate[] {
    const rounded = ({ figures }: Candidate): number => Math.round(Math.log(Number(figures?.flip)) / 1e-4);
    return this.candidates
      .filter((each) => each.isTimed && !each.isOut && this.excessOf(each) === 0)
      .sort((a, b) => rounded(a) - rounded(b) || Number(a.figures?.frameMs) - Number(b.figures?.frameMs));
  }

  /** The untimed configs that promise most, best first. None once nothing promises enough. */
  prospects(): Candidate[] {
    const [leader] = this.leaders();
    const bestLog = leader && Math.log(Number(leader.figures?.flip));
    const scored = this.candidates.flatMap((candidate) => {
      if (candidate.isTimed || candidate.isOut) return [];
      const logWorth =
        this.logChanceToFit(candidate) + (leader ? Math.log(this.expectedGain(candidate, bestLog)) : 0);
      return logWorth > (leader ? Math.log(LEAST_GAIN / 4) : -Infinity) ? [{ candidate, logWorth }] : [];
    });
    scored.sort((a, b) => b.logWorth - a.logWorth);
    return scored.map(({ candidate }) => candidate);
  }

  /** The sum of the logs by which its known figures pass their limits. */
  excessOf({ figures = {} }: Candidate): number {
    const logs = Object.entries(this.limits).map(
      ([figure, limit]) => Math.log((figures[figure] ?? 0) / limit) + (isNoisy(figure) ? TRIAL_NOISE : 0),
    );
    return sum(logs.map((log) => Math.max(log, 0)));
  }

  private expectedGain({ figures, effects }: Candidate, bestLog: number): number {
    const target = bestLog - LEAST_GAIN;
    if (figures?.flip) return Math.max(target - Math.log(figures.flip), 0);
    const { mean, spread } = this.models.flip.predict(effects);
    const z = (target - mean) / spread;
    return Math.max(
      spread * (z * jStat.normal.cdf(z, 0, 1) + Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI)),
      0,
    );
  }

  private logChanceToFit(candidate: Candidate): number {
    if (this.excessOf(candidate) > 0) return -Infinity;
    let total = 0;
    for (const [figure, limit] of Object.entries(this.limits)) {
      if (typeof candidate.figures?.[figure] === 'number') continue;
      const { mean, spread } = this.models[figure].predict(candidate.effects);
      const z = (Math.log(limit) - mean) / spread;
      // Far out, the tail's own shape keeps the order that its rounded value would lose.
      total +=
        z > -5 ? Math.log(jStat.normal.cdf(z, 0, 1)) : (-z * z) / 2 - Math.log(-z * Math.sqrt(2 * Math.PI));
    }
    return total;
  }
}
