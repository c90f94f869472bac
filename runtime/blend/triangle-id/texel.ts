import type { TextureFormat } from '../../gpu/formats.ts';
import type { Texels } from '../blend.ts';

export const WEIGHT_STEP = 1 / 14;

/**
 * From its lowest bit, a triangle-ID texel holds the bottom ID, the top ID and three bits of the top's weight. The
 * bottom is the stronger material, so repair, which drops tops, never loses more than half, and the three bits need
 * only span 0 to 1/2. A single material is its own top, with weight 0.
 */
export class TexelLayout {
  readonly format: TextureFormat;
  readonly greatestId: number;
  private readonly idBits: number;
  private readonly bytes: number;

  constructor(idBits: number, bytes: 2 | 4) {
    this.idBits = idBits;
    this.bytes = bytes;
    this.format = bytes === 2 ? 'r16uint' : 'r32uint';
    this.greatestId = (1 << idBits) - 1;
  }

  pack(bottom: number, top: number, weightSteps: number): number {
    return bottom | ((weightSteps > 0 ? top : bottom) << this.idBits) | (weightSteps << (2 * this.idBits));
  }

  bottomOf(texel: number): number {
    return texel & this.greatestId;
  }

  topOf(texel: number): number {
    return (texel >> this.idBits) & this.greatestId;
  }

  topWeightOf(texel: number): number {
    return (texel >> (2 * this.idBits)) * WEIGHT_STEP;
  }

  toTexels(texels: Uint32Array): Texels {
    return this.bytes === 2 ? Uint16Array.from(texels) : texels;
  }
}

export const NARROW_TEXEL = new TexelLayout(5, 2);
export const WIDE_TEXEL = new TexelLayout(8, 4);
