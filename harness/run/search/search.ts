import { differingSwitches } from '../../../results/ranking/switch-worth.ts';
import type { Candidate, Figures, Guide } from './guide.ts';

/** The steps of a search. It knows nothing of devices or stores. */

/** Surveys before a trial is spent, unless the best prospect has been surveyed already. */
const SURVEYS_PER_TRIAL = 8;
/** Trials that find nothing within the limits before the search gives up. */
const HOPELESS_TRIALS = 12;
const MOST_FINALISTS = 3;

export interface Bench {
  /** How many configs it can survey at once. */
  surveysAtOnce: number;
  /** The exact figures, or null if the config cannot be drawn. */
  survey(candidates: Candidate[]): Promise<(Figures | null)[]>;
  /** One trial's figures, or null if it failed. */
  time(candidate: Candidate): Promise<Figures | null>;
  /** Whether fresh trials show it to be within the limits. */
  confirm(candidate: Candidate): Promise<boolean>;
  /** Whether there is time for one more config, and then for confirming the winner. */
  hasTime(): Promise<boolean>;
}

export class Search {
  private readonly guide: Guide;
  private readonly bench: Bench;

  constructor(guide: Guide, bench: Bench) {
    this.guide = guide;
    this.bench = bench;
  }

  /** `mostTrials` is for the search alone. The winner's neighbours and its confirmation come on top. */
  async run(mostTrials: number, ownBlends: string[] = []): Promise<Candidate | undefined> {
    const { guide, bench } = this;
    const [start] = guide.candidates;
    const trials = (): number => guide.candidates.filter(({ isTimed }) => isTimed).length;
    await this.measure(start);
    while (trials() < (guide.leaders().length > 0 ? mostTrials : Math.min(mostTrials, HOPELESS_TRIALS))) {
      const next = (await bench.hasTime()) && (await this.nextToTime(mostTrials));
      if (!next) break;
      await this.measure(next);
    }

    const [leader] = guide.leaders();
    for (const neighbour of leader ? this.neighboursOf(leader, ownBlends) : [])
      if (await bench.hasTime()) await this.measure(neighbour);
    if (!leader) await this.measureNearest();

    for (const finalist of guide.leaders().slice(0, MOST_FINALISTS)) {
      if (await bench.confirm(finalist)) return finalist;
      finalist.isOut = true;
    }
    return undefined;
  }

  /** Surveys until the best prospect is one whose picture and memory are known. */
  private async nextToTime(mostTrials: number): Promise<Candidate | undefined> {
    const { guide, bench } = this;
    const surveys = (): number => guide.candidates.filter(({ figures, isOut }) => figures || isOut).length;
    const patience = surveys() + 2 * SURVEYS_PER_TRIAL;
    for (;;) {
      const prospects = guide.prospects();
      const known = prospects.find(({ figures }) => figures);
      const canSurvey = surveys() < mostTrials * SURVEYS_PER_TRIAL && (await bench.hasTime());
      if (known === prospects[0] || !canSurvey || (known && surveys() >= patience)) return known;
      await this.survey(prospects.filter(({ figures }) => !figures).slice(0, bench.surveysAtOnce));
    }
  }

  /** For each switch that it sets, the nearest config without that setting; and the nearest with each own blend. */
  private neighboursOf({ config }: Candidate, ownBlends: string[]): Candidate[] {
    const usable = this.guide.candidates.filter(({ isOut }) => !isOut);
    const usualBlend = config.blend === 'splat' ? 'triangle-id' : 'splat';
    const changes = [
      ...Object.keys(config).map((key) => ({ key, value: key === 'blend' ? usualBlend : undefined })),
      ...ownBlends.map((value) => ({ key: 'blend', value })),
    ];
    const neighbours = changes.flatMap(({ key, value }) => {
      const without = usable.filter((other) => other.config[key] === value);
      const distances = without.map((other) => differingSwitches(config, other.config).length);
      const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
      return without[distances.indexOf(least)] ?? [];
    });
    return [...new Set(neighbours)];
  }

  /** So that the nearest can be named, even if its memory alone rules it out. */
  private async measureNearest(): Promise<void> {
    const { guide } = this;
    const untimed = guide.candidates.filter(({ figures, isTimed, isOut }) => figures && !isTimed && !isOut);
    const [nearest] = untimed.sort((a, b) => guide.excessOf(a) - guide.excessOf(b));
    if (nearest && (await this.bench.hasTime())) await this.measure(nearest);
  }

  private async survey(candidates: Candidate[]): Promise<void> {
    const unknown = candidates.filter(({ figures, isOut }) => !figures && !isOut);
    const found = await this.bench.survey(unknown);
    unknown.forEach((candidate, index) => this.note(candidate, found[index], false));
  }

  private async measure(candidate: Candidate): Promise<void> {
    await this.survey([candidate]);
    if (!candidate.isOut && !candidate.isTimed) this.note(candidate, await this.bench.time(candidate), true);
  }

  private note(candidate: Candidate, figures: Figures | null, isTimed: boolean): void {
    if (figures) this.guide.learn(candidate, figures, isTimed);
    else candidate.isOut = true;
  }
}
