// AssemblyScript, compiled to WebAssembly. ../kernels.ts calls it.
export { encodeBc3 } from './bc3';
export { findCells } from './cells';
export { base, fill, fracture, shade, stain } from './coats';
export { occlude, packColours, packNormals } from './finish';
export { addScaled, doubleHeight, doubleWidth, halve } from './resample';

/** Where the callers' arrays may begin. */
export const FREE_MEMORY: usize = __heap_base;
