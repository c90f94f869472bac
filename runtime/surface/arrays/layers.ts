import type { Texture, TextureSpec } from '../../gpu/backend.ts';
import { FORMATS } from '../../gpu/formats.ts';
import type { Gpu } from '../../gpu/gpu.ts';
import { type MaterialMap, MAX_MATERIALS, mipChain } from '../format.ts';
import { type MaterialSet, TEXTURE_FORMATS } from '../materials.ts';

export function arraySpec(set: MaterialSet, map: MaterialMap, step: number, layers: number): TextureSpec {
  const sizePx = set.sizePx >> step;
  return {
    purpose: 'materials',
    format: TEXTURE_FORMATS[set.format][map],
    width: sizePx,
    height: sizePx,
    layers,
    mips: mipChain(sizePx).length,
    sampler: { wrap: 'repeat', anisotropy: set.anisotropy },
  };
}

/** Fills a layer from the end of a mip chain, which may begin with larger levels than the array has. */
export function writeLayer(gpu: Gpu, array: Texture, layer: number, chain: Uint8Array): void {
  const mips = mipChain(array.spec.width, FORMATS[array.spec.format].blockPx === 1 ? 'raw' : undefined);
  for (let mip = mips.length - 1, end = chain.length; mip >= 0; end -= mips[mip--].byteLength) {
    const { sizePx, byteLength } = mips[mip];
    const region = { x: 0, y: 0, width: sizePx, height: sizePx, layer, mip };
    gpu.writeTexture(array, region, chain.subarray(end - byteLength, end));
  }
}

/** `materialTable` in materials.wesl. */
export class MaterialTable {
  readonly buffer;
  private readonly gpu: Gpu;
  private readonly floats = new Float32Array(4 * MAX_MATERIALS);
  private readonly bytes = new Uint8Array(this.floats.buffer);

  constructor(gpu: Gpu, { materials }: MaterialSet) {
    this.gpu = gpu;
    this.buffer = gpu.createBuffer('uniform', this.bytes.length);
    for (const { id, repeatM, heightScale, sharpness } of materials)
      this.floats.set([1 / repeatM, heightScale, sharpness], 4 * id);
  }

  /** A material with no place gets the first layer, which a shader may then read with no weight. */
  clearPlaces(): void {
    for (let id = 0; id < MAX_MATERIALS; id++) this.floats[4 * id + 3] = 0;
  }

  /** `ids` are the materials in an array's layers, negative for none. */
  place(array: number, ids: ArrayLike<number>): void {
    for (let layer = 0; layer < ids.length; layer++)
      if (ids[layer] >= 0) this.floats[4 * ids[layer] + 3] = array * MAX_MATERIALS + layer;
  }

  upload(): void {
    this.gpu.writeBuffer(this.buffer, this.bytes);
  }
}
