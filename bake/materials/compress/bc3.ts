import { addressOf, allocate, clearMemory, kernels, put, takeBytes } from '../../simd/kernels.ts';
import type { Channels } from './block.ts';

/** `blocks` has 16 RGBA texels for each block. The kernel takes four blocks at a time. */
export function encodeBc3(blocks: Uint32Array, { red, green, blue }: Channels): Uint8Array {
  const groups = Math.ceil(blocks.length / 64);
  clearMemory(320 * groups);
  const encoded = allocate(16 * groups);
  kernels.encodeBc3(put(blocks), addressOf(encoded), groups, red, green, blue);
  return takeBytes(encoded.subarray(0, blocks.length / 4));
}
