import type { Texture, TextureSpec } from '../../gpu/backend.ts';
import type { Gpu } from '../../gpu/gpu.ts';
import { MAX_MATERIALS } from '../format.ts';
import type { MaterialSet } from '../materials.ts';
import type { MaterialChains } from './chains.ts';
import { arraySpec, writeLayer } from './layers.ts';

const FREE = -1;
/** A shader must be given something for an array that holds no material. */
const EMPTY: TextureSpec = {
  purpose: 'control',
  format: 'rgba8unorm',
  width: 1,
  height: 1,
  layers: 1,
  sampler: { wrap: 'repeat', anisotropy: 1 },
};

/** Resizing copies every layer, so arrays of smaller layers grow in larger steps. A full-size layer is too dear to spare. */
function capacityFor(layers: number, step: number): number {
  const grain = 1 << step;
  return Math.ceil(layers / grain) * grain;
}

/** The arrays of one size, a texture for each map, and which material is in each layer. */
export class SizedArray {
  readonly step: number;
  /** In the order of the set's maps. */
  readonly textures: Texture[];
  ids = new Int16Array(0);
  layersInUse = 0;
  private readonly gpu: Gpu;
  private readonly set: MaterialSet;
  /** By material: 1 if its layer has been uploaded. */
  private readonly filled = new Uint8Array(MAX_MATERIALS);

  constructor(gpu: Gpu, set: MaterialSet, step: number) {
    this.gpu = gpu;
    this.set = set;
    this.step = step;
    this.textures = set.maps.map(() => gpu.createTexture(EMPTY));
  }

  /** Gives a layer to exactly the materials whose step is its own. Returns whether that resized it. */
  hold(steps: Uint8Array): boolean {
    const { step, filled } = this;
    this.layersInUse = 0;
    for (let id = 0; id < steps.length; id++) {
      if (steps[id] === step) this.layersInUse++;
      else filled[id] = 0;
    }
    for (let layer = 0; layer < this.ids.length; layer++)
      if (this.ids[layer] !== FREE && steps[this.ids[layer]] !== step) this.ids[layer] = FREE;
    const capacity = capacityFor(this.layersInUse, step);
    const resizes = capacity !== this.ids.length;
    if (resizes) this.resize(capacity);

    const { ids } = this;
    for (let id = 0; id < steps.length; id++)
      if (steps[id] === step && !ids.includes(id)) ids[ids.indexOf(FREE)] = id;
    return resizes;
  }

  isFilled(id: number): boolean {
    return this.filled[id] === 1;
  }

  fill(id: number, chains: MaterialChains): void {
    const { gpu, set, textures } = this;
    if (chains.finestSteps[id] > this.step)
      throw new Error(`A frame needs material ${id}, which was not planned for`);
    for (let map = 0; map < textures.length; map++)
      writeLayer(gpu, textures[map], this.ids.indexOf(id), chains.of(id)[set.maps[map]]);
    this.filled[id] = 1;
  }

  /** On a GPU that cannot copy layers, the new arrays start empty. */
  private resize(layers: number): void {
    const { gpu, set, step, textures, ids } = this;
    if (!gpu.copiesLayers) this.filled.fill(0);
    const kept = ids.filter((id) => id !== FREE && this.isFilled(id));
    set.maps.forEach((map, index) => {
      const spec = layers > 0 ? { ...arraySpec(set, map, step, layers), copyable: true } : EMPTY;
      const old = gpu.recreateTexture(textures[index], spec);
      kept.forEach((id, layer) => gpu.copyLayer(old, ids.indexOf(id), textures[index], layer));
    });
    this.ids = new Int16Array(layers).fill(FREE);
    this.ids.set(kept);
  }
}
