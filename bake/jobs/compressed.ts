import { compressChain } from '../materials/compress/index.ts';
import type { JobOf } from './job.ts';

export default function work({ raw, map, format, sizePx }: JobOf<'compressed'>): Uint8Array {
  return compressChain(raw, map, format, sizePx);
}
