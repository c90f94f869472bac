// ASTC has no table of partitions. A hash of the block's seed gives each one a sawtooth, and the highest wins.

function hash(seed: number): number {
  let bits = seed ^ (seed >>> 15);
  bits = Math.imul(bits, 0xeede0891);
  bits ^= bits >>> 5;
  bits = (bits + (bits << 16)) | 0;
  bits ^= bits >>> 7;
  bits ^= bits >>> 3;
  bits ^= bits << 6;
  return bits ^ (bits >>> 17);
}

/** For a texel of a 4 × 4 block, whose coordinates count double as in any block of under 31 texels. */
export function partitionAt(seed: number, partitions: number, x: number, y: number): number {
  if (partitions === 1) return 0;
  const bits = hash(seed + 1024 * (partitions - 1));
  const shifts = [seed & 2 ? 4 : 5, partitions === 3 ? 6 : 5];
  const [shiftX, shiftY] = seed & 1 ? shifts : shifts.reverse();
  const heights = Array.from({ length: partitions }, (_, partition) => {
    const [slopeX, slopeY] = [0, 4].map((shift) => ((bits >>> (8 * partition + shift)) & 15) ** 2);
    return (2 * x * (slopeX >> shiftX) + 2 * y * (slopeY >> shiftY) + (bits >>> (14 - 4 * partition))) & 63;
  });
  return heights.indexOf(Math.max(...heights));
}
