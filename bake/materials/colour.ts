export type Rgb = readonly [red: number, green: number, blue: number];

export function srgbToLinear(byte: number): number {
  const value = byte / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

/** From 0 to 255, not rounded. */
export function linearToSrgb(light: number): number {
  return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
}

/** The linear light of an sRGB colour written as 0xrrggbb. */
function linearRgb(hex: number): Rgb {
  return [srgbToLinear(hex >> 16), srgbToLinear((hex >> 8) & 255), srgbToLinear(hex & 255)];
}

/** sRGB colours, written as 0xrrggbb, that blend from one to the next. */
export type Ramp = readonly number[];

const RAMP_STEPS = 256;

/** For each of a ramp's steps, three values of linear light and a 0. */
export function rampTable(ramp: Ramp): Float32Array {
  const stops = ramp.map(linearRgb);
  return Float32Array.from({ length: 4 * RAMP_STEPS }, (_, at) => {
    const position = ((at >> 2) / RAMP_STEPS) * (stops.length - 1);
    const [from = 0, to = 0] = [stops[Math.floor(position)][at & 3], stops[Math.ceil(position)][at & 3]];
    return from + (to - from) * (position % 1);
  });
}

/** Where a ramp's table holds the colour for a position from 0 to 1. */
export function rampOffset(position: number): number {
  const step = (position * RAMP_STEPS) | 0;
  return 4 * (step < 0 ? 0 : step >= RAMP_STEPS ? RAMP_STEPS - 1 : step);
}
