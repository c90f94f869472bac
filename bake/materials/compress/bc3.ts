import { kernels, layOut, put, takeBytes } from '../../simd/kernels.ts';
import type { Channels } from './block.ts';

/** `blocks` has 16 RGBA texels for each block. The kernel takes four blocks at a time. */
export function encodeBc3(blocks: Uint32Array, { red, green, blue }: Channels): Uint8Array {
  const groups = Math.ceil(blocks.length / 64);
  const [texels, encoded] = layOut(256 * groups, 64 * groups);
  put(texels, blocks);
  kernels.encodeBc3(texels, encoded, groups, red, green, blue);
  return takeBytes(encoded, blocks.length);
}
