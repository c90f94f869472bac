import { constants, deflateRawSync } from 'node:zlib';
import type { Blend } from '../../runtime/blend/blend.ts';
import { encoderOf, encodeTile, REGIONAL_PREFIX } from '../../runtime/blend/encode.ts';
import { indexById } from '../../runtime/surface/format.ts';
import { withOwnBlend } from '../blends/load.ts';
import { regionalPaint } from '../world/provinces.ts';
import type { JobOf } from './job.ts';

/** Compressed, as it is kept. */
export default async function work({
  encoding,
  own,
  paint,
  materials,
  poi,
  address,
}: JobOf<'control'>): Promise<Uint8Array> {
  const isRegional = encoding.startsWith(REGIONAL_PREFIX);
  const painted = { ...(isRegional ? regionalPaint(paint, poi, address) : paint), level: address.level };
  const encode = (blend: Blend): Uint8Array => encodeTile(blend, painted, indexById(materials));
  const name = isRegional ? encoding.slice(REGIONAL_PREFIX.length) : encoding;
  const bytes = own ? await withOwnBlend(own, encode) : encode(encoderOf(name));
  return deflateRawSync(bytes, { level: constants.Z_BEST_SPEED });
}
