/** The names are WebGPU's. `bytes` is for a block of `blockPx` × `blockPx` texels. */
export const FORMATS = {
  rgba8unorm: { bytes: 4, blockPx: 1 },
  'rgba8unorm-srgb': { bytes: 4, blockPx: 1 },
  r8unorm: { bytes: 1, blockPx: 1 },
  rg8unorm: { bytes: 2, blockPx: 1 },
  r32float: { bytes: 4, blockPx: 1 },
  rgba32float: { bytes: 16, blockPx: 1 },
  r8uint: { bytes: 1, blockPx: 1 },
  r16uint: { bytes: 2, blockPx: 1 },
  r32uint: { bytes: 4, blockPx: 1 },
  rgba16uint: { bytes: 8, blockPx: 1 },
  rgba32uint: { bytes: 16, blockPx: 1 },
  depth24plus: { bytes: 4, blockPx: 1 },
  depth16unorm: { bytes: 2, blockPx: 1 },
  'bc1-rgba-unorm-srgb': { bytes: 8, blockPx: 4 },
  'bc3-rgba-unorm': { bytes: 16, blockPx: 4 },
  'bc3-rgba-unorm-srgb': { bytes: 16, blockPx: 4 },
  'astc-4x4-unorm': { bytes: 16, blockPx: 4 },
  'astc-4x4-unorm-srgb': { bytes: 16, blockPx: 4 },
  'etc2-rgb8unorm-srgb': { bytes: 8, blockPx: 4 },
  'etc2-rgba8unorm': { bytes: 16, blockPx: 4 },
  'etc2-rgba8unorm-srgb': { bytes: 16, blockPx: 4 },
} as const;

export type TextureFormat = keyof typeof FORMATS;

export function imageBytes(format: TextureFormat, width: number, height: number): number {
  const { bytes, blockPx } = FORMATS[format];
  return Math.ceil(width / blockPx) * Math.ceil(height / blockPx) * bytes;
}

/** From one row of texels or blocks to the next, in a buffer whose rows start on multiples of `alignment`. */
export function rowBytes(format: TextureFormat, width: number, alignment: number): number {
  return Math.ceil(imageBytes(format, width, 1) / alignment) * alignment;
}

/** WebGL takes texels only in an array of their own channel type. */
export function asTexels(format: TextureFormat, bytes: Uint8Array): Uint8Array | Uint16Array | Uint32Array {
  if (format.endsWith('32uint')) return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  return format.endsWith('16uint')
    ? new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2)
    : bytes;
}

/** The families of compressed textures, in the order that a desktop prefers. Every GPU has BC or ETC2. */
export const BLOCK_FORMATS = ['bc', 'astc', 'etc2'] as const;
export type BlockFormat = (typeof BLOCK_FORMATS)[number];

/** Those that a shader can encode as it draws. */
export const REAL_TIME_FORMATS = ['bc', 'etc2'] as const;
export type RealTimeFormat = (typeof REAL_TIME_FORMATS)[number];

/** `raw` is what the others are compressed from. Only the reference picture is drawn with it. */
export const IMAGE_FORMATS = [...BLOCK_FORMATS, 'raw'] as const;
export type ImageFormat = (typeof IMAGE_FORMATS)[number];
