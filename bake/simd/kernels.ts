import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST_DIR } from '../keys/hash.ts';

/** The loops that WebAssembly's SIMD makes several times faster. Their source is in `assembly`. */

const KERNELS_FILE = 'bake/simd/kernels.wasm';
const PAGE_BYTES = 65_536;
/** A kernel may run this far past either end of an array. */
const SPARE_BYTES = 64;

type Kernel =
  'addScaled' | 'doubleHeight' | 'doubleWidth' | 'encodeBc3' | 'occlude' | 'packColours' | 'packNormals';

const { exports } = new WebAssembly.Instance(
  new WebAssembly.Module(readFileSync(join(DIST_DIR, KERNELS_FILE))),
);
const memory = exports.memory as WebAssembly.Memory;

export const kernels = exports as Record<Kernel, (...addressesThenNumbers: number[]) => void>;

/** Addresses for arrays of these sizes in bytes, which last until the next call. */
export function layOut(...sizes: number[]): number[] {
  let end: number = (exports.FREE_MEMORY as WebAssembly.Global).value;
  const addresses = sizes.map((bytes) => {
    const address = SPARE_BYTES * Math.ceil(end / SPARE_BYTES + 1);
    end = address + bytes;
    return address;
  });
  memory.grow(Math.max(Math.ceil((end + SPARE_BYTES - memory.buffer.byteLength) / PAGE_BYTES), 0));
  return addresses;
}

export function put(address: number, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
  new Uint8Array(memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address);
}

export function takeBytes(address: number, count: number): Uint8Array {
  return new Uint8Array(memory.buffer, address, count).slice();
}

export function takeFloats(address: number, count: number): Float32Array<ArrayBuffer> {
  return new Float32Array(memory.buffer, address, count).slice();
}
