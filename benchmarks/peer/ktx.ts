import type { BlockFormat } from '../../runtime/gpu/formats.ts';
import { mipChain } from '../../runtime/surface/format.ts';

const IDENTIFIER = Buffer.from('\xabKTX 11\xbb\r\n\x1a\n', 'latin1');
const GL_FORMATS: Record<BlockFormat, number> = { bc: 0x83f3, astc: 0x93b0, etc2: 0x9278 };
const GL_RGBA = 0x1908;

const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);

/** A baked mip chain in a KTX 1 container, so that Babylon.js uploads the very same blocks. */
export function ktxOf(chain: Uint8Array, format: BlockFormat, sizePx: number): Buffer {
  const levels = mipChain(sizePx);
  const kind = words(0x04030201, 0, 1, 0, GL_FORMATS[format], GL_RGBA);
  const shape = words(sizePx, sizePx, 0, 0, 1, levels.length, 0);
  const images = levels.flatMap(({ byteOffset, byteLength }) => [
    words(byteLength),
    chain.subarray(byteOffset, byteOffset + byteLength),
  ]);
  return Buffer.concat([IDENTIFIER, kind, shape, ...images]);
}
