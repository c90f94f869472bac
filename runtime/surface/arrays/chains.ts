import { chainBytes, MAX_MATERIALS, type MaterialMap, SIZE_STEPS } from '../format.ts';
import type { MaterialSet, SizedMaterial } from '../materials.ts';

export type Chains = Record<MaterialMap, Uint8Array>;

/** The mip chains that are in main memory, each from the largest size that has been asked for. */
export class MaterialChains {
  /** By material. `SIZE_STEPS` for one that is not here at all. */
  readonly finestSteps = new Uint8Array(MAX_MATERIALS).fill(SIZE_STEPS);
  private readonly set: MaterialSet;
  private readonly chains: Chains[] = [];

  constructor(set: MaterialSet) {
    this.set = set;
  }

  get bytes(): number {
    return this.chains.reduce((sum, { colour }) => sum + colour.length * this.set.maps.length, 0);
  }

  of(material: number): Chains {
    return this.chains[material];
  }

  /** Takes the step wanted for each material, `SIZE_STEPS` for none. A material's maps appear together. */
  async load(steps: ArrayLike<number>): Promise<void> {
    const { set, finestSteps } = this;
    const missing = set.materials.flatMap(({ id }): SizedMaterial[] =>
      steps[id] < finestSteps[id] ? [{ material: id, step: steps[id] }] : [],
    );
    const arriving: Chains[] = [];
    await set.eachImage(missing, ({ material, map, step }, chain) => {
      const chains = Object.assign((arriving[material] ??= {} as Chains), { [map]: chain });
      if (set.maps.some((each) => !(each in chains))) return;
      this.chains[material] = chains;
      finestSteps[material] = step;
    });
  }

  /** Keeps only the smallest size of a material. */
  reduce(material: number): void {
    const steps = SIZE_STEPS - 1 - this.finestSteps[material];
    if (steps <= 0) return;
    const chains = this.chains[material];
    for (const map of this.set.maps)
      chains[map] = chains[map].slice(-chainBytes(this.set.sizePx >> (SIZE_STEPS - 1), this.set.format));
    this.finestSteps[material] += steps;
  }
}
