/** Returns a function that gives the arrays back what they hold now. */
export function checkpointOf(arrays: (Uint8Array | Int16Array | Int32Array | Float64Array)[]): () => void {
  const saved = arrays.map((array) => array.slice());
  return () => arrays.forEach((array, index) => array.set(saved[index]));
}
