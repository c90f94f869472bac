// Bayesian linear regression, updated one observation at a time: Bishop, "Pattern Recognition and Machine Learning", 3.3.

import { sum } from './describe.ts';

/** A value as a sum of the effects that apply to it. Each has a normal prior about 0, and is learned from observations. */
export class Effects {
  private readonly means: Float64Array;
  private readonly covariances: Float64Array[];
  private readonly noiseVariance: number;

  constructor(priorSpreads: number[], noise: number) {
    this.means = new Float64Array(priorSpreads.length);
    this.covariances = priorSpreads.map((spread, effect) => {
      const row = new Float64Array(priorSpreads.length);
      row[effect] = spread ** 2;
      return row;
    });
    this.noiseVariance = noise ** 2;
  }

  /** What the next observation with these effects should be, and its standard deviation. */
  predict(effects: number[]): { mean: number; spread: number } {
    let mean = 0;
    let variance = this.noiseVariance;
    for (let index = 0; index < effects.length; index++) {
      const row = this.covariances[effects[index]];
      mean += this.means[effects[index]];
      variance += row[effects[index]];
      for (let other = 0; other < index; other++) variance += 2 * row[effects[other]];
    }
    return { mean, spread: Math.sqrt(variance) };
  }

  observe(effects: number[], value: number): void {
    const { mean, spread } = this.predict(effects);
    const shared = this.covariances.map((row) => sum(effects.map((effect) => row[effect])));
    this.covariances.forEach((row, effect) => {
      const gain = shared[effect] / spread ** 2;
      this.means[effect] += gain * (value - mean);
      for (let other = 0; other < row.length; other++) row[other] -= gain * shared[other];
    });
  }
}
