import { endpointsOf, valuesIn } from './endpoints.ts';
import {
  colourValue,
  type Quantisation,
  QUANTISATIONS,
  readSequence,
  sequenceBits,
  weightValue,
} from './integers.ts';
import { partitionAt } from './partitions.ts';

// One 4 × 4 block of ASTC's low dynamic range profile, after the Khronos Data Format Specification.

const VOID_EXTENT = 0x1fc;
const ERROR_COLOUR = [255, 0, 255, 255];
/** Colours have at least six levels. */
const COLOUR_QUANTISATIONS = QUANTISATIONS.slice(4);

interface WeightGrid {
  width: number;
  height: number;
  planes: number;
  quantisation: Quantisation;
}

/** Reads on from a bit, up or down the block. */
function reader(block: DataView, start: number, step = 1): (bits: number) => number {
  let at = start;
  return (bits) => {
    let value = 0;
    for (let bit = 0; bit < bits; bit++, at += step)
      value |= ((block.getUint8(at >> 3) >> (at & 7)) & 1) << bit;
    return value;
  };
}

/** Only two of the format's layouts give a grid that fits in 4 × 4 texels. */
function gridOf(mode: number): WeightGrid | undefined {
  const [a, b, layout] = [(mode >> 5) & 3, (mode >> 7) & 3, (mode >> 2) & 3];
  const width = layout === 0 ? b + 4 : layout === 3 && b > 1 ? b : Infinity;
  if ((mode & 3) === 0 || width > 4 || a > 2) return undefined;
  const range = ((mode & 3) << 1) | ((mode >> 4) & 1);
  const quantisation = QUANTISATIONS[range - 2 + 6 * ((mode >> 9) & 1)];
  return { width, height: a + 2, planes: 1 + (mode >> 10), quantisation };
}

/** Each partition's endpoint mode, and how many bits of them lie below the weights. */
function endpointModes(
  block: DataView,
  partitions: number,
  weightsFrom: number,
): [modes: number[], bits: number] {
  if (partitions === 1) return [[reader(block, 13)(4)], 0];
  const low = reader(block, 23)(6);
  if ((low & 3) === 0) return [Array<number>(partitions).fill(low >> 2), 0];
  const bits = 3 * partitions - 4;
  const all = (low >> 2) | (reader(block, weightsFrom - bits)(bits) << 4);
  const modeOf = (partition: number): number =>
    4 * ((low & 3) - 1 + ((all >> partition) & 1)) + ((all >> (partitions + 2 * partition)) & 3);
  return [Array.from({ length: partitions }, (_, partition) => modeOf(partition)), bits];
}

/** The format's fixed-point bilinear filter, in sixteenths. */
function weightAt(
  { width, height, planes }: WeightGrid,
  weights: number[],
  plane: number,
  x: number,
  y: number,
): number {
  const [column, row] = [(342 * x * (width - 1) + 32) >> 6, (342 * y * (height - 1) + 32) >> 6];
  const [across, down] = [column & 15, row & 15];
  const both = (across * down + 8) >> 4;
  const shares = [16 - across - down + both, across - both, down - both, both];
  const first = (row >> 4) * width + (column >> 4);
  const corners = [first, first + 1, first + width, first + width + 1];
  return (
    corners.reduce((sum, at, corner) => sum + shares[corner] * (weights[planes * at + plane] ?? 0), 8) >> 4
  );
}

function texelsOf(block: DataView): ((x: number, y: number) => number[]) | undefined {
  const header = reader(block, 0);
  const mode = header(11);
  if ((mode & 0x3ff) === VOID_EXTENT) return () => [9, 11, 13, 15].map((at) => block.getUint8(at));
  const grid = gridOf(mode);
  if (!grid) return undefined;
  const partitions = header(2) + 1;
  const seed = header(10);
  const count = grid.width * grid.height * grid.planes;
  const weightBits = sequenceBits(count, grid.quantisation);
  if (weightBits < 24 || weightBits > 96 || (partitions === 4 && grid.planes === 2)) return undefined;

  const [modes, modeBits] = endpointModes(block, partitions, 128 - weightBits);
  const [from, to] = [partitions === 1 ? 17 : 29, 128 - weightBits - modeBits - 2 * (grid.planes - 1)];
  const colourCount = modes.reduce((sum, each) => sum + valuesIn(each), 0);
  const levels = COLOUR_QUANTISATIONS.findLast((each) => sequenceBits(colourCount, each) <= to - from);
  if (!levels || colourCount > 18) return undefined;
  const values = readSequence(reader(block, from), colourCount, levels).map((value) =>
    colourValue(value, levels),
  );
  const ends = modes.map((each) => endpointsOf(each, values.splice(0, valuesIn(each))));
  const weights = readSequence(reader(block, 127, -1), count, grid.quantisation).map((value) =>
    weightValue(value, grid.quantisation),
  );
  const secondPlaneChannel = grid.planes === 2 ? reader(block, to)(2) : -1;

  return (x, y) => {
    const [low, high] = ends[partitionAt(seed, partitions, x, y)] ?? [ERROR_COLOUR, ERROR_COLOUR];
    return low.map((value, channel) => {
      const weight = weightAt(grid, weights, Number(channel === secondPlaneChannel), x, y);
      return (257 * (value * (64 - weight) + high[channel] * weight) + 32) >> 14;
    });
  };
}

/** An invalid block is magenta, as on a GPU. */
export function decodeAstc(block: DataView, rgba: Uint8Array): void {
  const texelAt = texelsOf(block);
  for (let texel = 0; texel < 16; texel++)
    rgba.set(texelAt?.(texel & 3, texel >> 2) ?? ERROR_COLOUR, 4 * texel);
}
