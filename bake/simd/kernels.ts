/** The loops that WebAssembly's SIMD makes several times faster, and their memory. Their source is in `assembly`. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST_DIR } from '../keys/hash.ts';

const KERNELS_FILE = 'bake/simd/kernels.wasm';
const PAGE_BYTES = 65_536;
/** A kernel may run this far past either end of an array. */
const SPARE_BYTES = 64;

type Kernel =
  | 'addScaled'
  | 'base'
  | 'doubleHeight'
  | 'doubleWidth'
  | 'encodeBc3'
  | 'fill'
  | 'findCells'
  | 'fracture'
  | 'halve'
  | 'occlude'
  | 'packColours'
  | 'packNormals'
  | 'shade'
  | 'stain';

const { exports } = new WebAssembly.Instance(
  new WebAssembly.Module(readFileSync(join(DIST_DIR, KERNELS_FILE))),
);
const memory = exports.memory as WebAssembly.Memory;
const FIRST_BYTE: number = (exports.FREE_MEMORY as WebAssembly.Global).value;
let end = FIRST_BYTE;

export const kernels = exports as Record<Kernel, (...addressesThenNumbers: number[]) => void>;

/** Frees every array, and makes room for this much. Memory cannot grow later, since that would empty the arrays. */
export function clearMemory(roomBytes: number): void {
  end = FIRST_BYTE;
  memory.grow(Math.max(Math.ceil((end + roomBytes - memory.buffer.byteLength) / PAGE_BYTES) + 1, 0));
}

/** Floats in the kernels' memory, with whatever was there before. They last until `clearMemory`. */
export function allocate(count: number): Float32Array {
  const address = SPARE_BYTES * Math.ceil(end / SPARE_BYTES + 1);
  end = address + 4 * count;
  return new Float32Array(memory.buffer, address, count);
}

/** Frees what `work` allocates. */
export function withScratch(work: () => void): void {
  const before = end;
  work();
  end = before;
}

/** Copies an array into the kernels' memory, and gives its address. */
export function put({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
  const address = allocate(Math.ceil(byteLength / 4)).byteOffset;
  new Uint8Array(memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address);
  return address;
}

export function addressOf({ buffer, byteOffset }: ArrayBufferView): number {
  if (buffer !== memory.buffer) throw new Error('A kernel was given an array from outside its memory');
  return byteOffset;
}

/** A copy that outlasts `clearMemory`. */
export function takeBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength).slice();
}
