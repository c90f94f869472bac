import { PAINTED_SIZE_PX } from '../../runtime/surface/format.ts';
import { rawChain } from '../materials/mips.ts';
import { paintMaterial } from '../materials/paint.ts';
import type { JobOf } from './job.ts';

/** The raw mip chain of each map in turn. */
export default function work({ material, texels }: JobOf<'material'>): Uint8Array {
  const { colour, normal } = texels
    ? { colour: texels.subarray(0, texels.length / 2), normal: texels.subarray(texels.length / 2) }
    : paintMaterial(material, PAINTED_SIZE_PX);
  return Buffer.concat([rawChain(colour, 'colour'), rawChain(normal, 'normal')]);
}
