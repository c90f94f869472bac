import { constants, deflateRawSync } from 'node:zlib';
import { encoderOf, encodeTile, REGIONAL_PREFIX } from '../../runtime/blend/encode.ts';
import { indexById } from '../../runtime/surface/format.ts';
import { regionalPaint } from '../world/provinces.ts';
import type { JobOf } from './job.ts';

/** Compressed, as it is kept. */
export default function work({ encoding, paint, materials, poi, address }: JobOf<'control'>): Uint8Array {
  const isRegional = encoding.startsWith(REGIONAL_PREFIX);
  const blend = encoderOf(isRegional ? encoding.slice(REGIONAL_PREFIX.length) : encoding);
  const painted = { ...(isRegional ? regionalPaint(paint, poi, address) : paint), level: address.level };
  return deflateRawSync(encodeTile(blend, painted, indexById(materials)), { level: constants.Z_BEST_SPEED });
}
