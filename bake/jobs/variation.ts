import { compressChain } from '../materials/compress/index.ts';
import { recolour } from '../materials/recolour.ts';
import type { JobOf } from './job.ts';

export default function work({ raw, format, sizePx, material }: JobOf<'variation'>): Uint8Array {
  return compressChain(recolour(raw, material), 'colour', format, sizePx);
}
