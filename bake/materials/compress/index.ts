import { BLOCK_FORMATS, type BlockFormat, type ImageFormat } from '../../../runtime/gpu/formats.ts';
import { type MaterialMap, mipChain } from '../../../runtime/surface/format.ts';
import { ASTCENC_VERSION, encodeAstc } from './astcenc.ts';
import { encodeBc3 } from './bc3.ts';
import type { Channels } from './block.ts';
import { encodeEtc2 } from './etc2.ts';

const ENCODERS: Record<BlockFormat, (blocks: Uint32Array, channels: Channels) => Uint8Array> = {
  bc: encodeBc3,
  astc: encodeAstc,
  etc2: encodeEtc2,
};

export const CHANNELS_OF: Record<MaterialMap, Channels> = {
  colour: { red: 0.33, green: 0.4, blue: 0.27, isSrgb: true },
  // The normal's z shares its indices with roughness, and errors in it show far more.
  normal: { red: 0.1, green: 0.9, blue: 0, isSrgb: false },
};

export const ENCODABLE_FORMATS = BLOCK_FORMATS.filter(
  (format) => format !== 'astc' || ASTCENC_VERSION !== null,
);

/** Compresses square RGBA images, one after another. A side is a multiple of 4, or else is repeated to fill a block. */
export function compress(format: BlockFormat, images: Uint8Array[], map: MaterialMap): Uint8Array {
  const blocks = new Uint32Array(images.reduce((texels, { length }) => texels + Math.max(length / 4, 16), 0));
  let to = 0;
  for (const { buffer, byteOffset, length } of images) {
    const texels = new Uint32Array(buffer, byteOffset, length / 4);
    const sizePx = Math.sqrt(texels.length) | 0;
    for (let i = 0; sizePx < 4 && i < 16; i++)
      blocks[to++] = texels[((i >> 2) % sizePx) * sizePx + (i % sizePx)];
    for (let z = 0; z + 4 <= sizePx; z += 4) {
      for (let corner = z * sizePx; corner < (z + 1) * sizePx; corner += 4) {
        for (let row = 0, at = corner; row < 4; row++, at += sizePx, to += 4) {
          blocks[to] = texels[at];
          blocks[to + 1] = texels[at + 1];
          blocks[to + 2] = texels[at + 2];
          blocks[to + 3] = texels[at + 3];
        }
      }
    }
  }
  return ENCODERS[format](blocks, CHANNELS_OF[map]);
}

/** The levels of a raw mip chain. */
export function levelsOf(raw: Uint8Array, sizePx: number): Uint8Array[] {
  return mipChain(sizePx, 'raw').map(({ byteOffset, byteLength }) =>
    raw.subarray(byteOffset, byteOffset + byteLength),
  );
}

/** A raw mip chain in any format. */
export function compressChain(
  raw: Uint8Array,
  map: MaterialMap,
  format: ImageFormat,
  sizePx: number,
): Uint8Array {
  return format === 'raw' ? raw : compress(format, levelsOf(raw, sizePx), map);
}
