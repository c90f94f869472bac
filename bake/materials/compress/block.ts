/** The 16 row-major texels of a block, one array for each channel. */
export interface Block {
  red: Int32Array;
  green: Int32Array;
  blue: Int32Array;
  alpha: Int32Array;
}

/** How much an error in each colour channel matters. The weights add up to 1. */
export interface Channels {
  red: number;
  green: number;
  blue: number;
  isSrgb: boolean;
}

/** The nearest of the codes 0 to `maxCode` to a value from 0 to 255. */
export function quantise(value: number, maxCode: number): number {
  const code = (value * (maxCode / 255) + 0.5) | 0;
  return code < 0 ? 0 : code > maxCode ? maxCode : code;
}

export function mean(channel: Int32Array): number {
  let sum = 0;
  for (let i = 0; i < 16; i++) sum += channel[i];
  return sum / 16;
}

/**
 * Whether every colour is within `reach` of the first. Such blocks make up the small mip levels, where
 * rounding to 5 bits would tint a whole hillside, or give it a chequered pattern.
 */
export function isSmooth({ red, green, blue }: Block, reach: number): boolean {
  for (let i = 15; i > 0; i--) {
    if (Math.abs(green[i] - green[0]) > reach) return false;
    if (Math.abs(red[i] - red[0]) > reach || Math.abs(blue[i] - blue[0]) > reach) return false;
  }
  return true;
}

export function expand5(code: number): number {
  return (code << 3) | (code >> 2);
}
