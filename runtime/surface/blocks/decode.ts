import type { BlockFormat } from '../../gpu/formats.ts';
import { decodeAstc } from './astc/decode.ts';
import { decodeBc3 } from './bc3.ts';
import { decodeEtc2 } from './etc2.ts';

const DECODERS = { bc: decodeBc3, astc: decodeAstc, etc2: decodeEtc2 };

/** Writes the block at `byteOffset` to `rgba` as 16 row-major texels. */
export function decodeBlock(
  format: BlockFormat,
  bytes: Uint8Array,
  byteOffset: number,
  rgba: Uint8Array,
): void {
  DECODERS[format](new DataView(bytes.buffer, bytes.byteOffset + byteOffset), rgba);
}
