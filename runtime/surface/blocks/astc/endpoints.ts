// ASTC's low dynamic range endpoint modes.

type Pair = [low: number[], high: number[]];

/** The even values are bases and the odd ones signed offsets, each of which lends its top bit to its base. */
function basesAndOffsets(values: number[]): Pair {
  const pair: Pair = [[], []];
  for (let at = 0; at < values.length; at += 2) {
    pair[0].push((values[at] >> 1) | (values[at + 1] & 0x80));
    pair[1].push((values[at + 1] << 25) >> 26);
  }
  return pair;
}

function grey([luminance, alpha = 255]: number[]): number[] {
  return [luminance, luminance, luminance, alpha];
}

function brightness([red, green, blue]: number[]): number {
  return red + green + blue;
}

/** Ends that come darker last are swapped, and their red and green were stored nearer to blue. */
function ordered(pair: Pair): Pair {
  const [low, high] = pair.map(([red, green, blue, alpha = 255]) => [red, green, blue, alpha]);
  const contract = ([red, green, blue, alpha]: number[]): number[] => [
    (red + blue) >> 1,
    (green + blue) >> 1,
    blue,
    alpha,
  ];
  return brightness(high) >= brightness(low) ? [low, high] : [contract(high), contract(low)];
}

function unclamped(mode: number, values: number[]): Pair | undefined {
  const [evens, odds] = [0, 1].map((parity) => values.filter((_, index) => index % 2 === parity));
  const [bases, offsets] = basesAndOffsets(values);
  const sums = bases.map((base, channel) => base + offsets[channel]);
  if (mode === 0 || mode === 4) return [grey(evens), grey(odds)];
  if (mode === 5) return [grey(bases), grey(sums)];
  if (mode === 8 || mode === 12) return ordered([evens, odds]);
  if (mode === 9 || mode === 13) return ordered([bases, sums]);
  if (mode === 1) {
    const low = (values[0] >> 2) | (values[1] & 0xc0);
    return [grey([low]), grey([low + (values[1] & 0x3f)])];
  }
  if (mode !== 6 && mode !== 10) return undefined;
  const [red, green, blue, scale, lowAlpha = 255, highAlpha = 255] = values;
  return [
    [...[red, green, blue].map((channel) => (channel * scale) >> 8), lowAlpha],
    [red, green, blue, highAlpha],
  ];
}

export function valuesIn(mode: number): number {
  return 2 * ((mode >> 2) + 1);
}

/** A partition's two RGBA colours. Undefined for a mode of high dynamic range. */
export function endpointsOf(mode: number, values: number[]): number[][] | undefined {
  return unclamped(mode, values)?.map((colour) => colour.map((value) => Math.min(Math.max(value, 0), 255)));
}
