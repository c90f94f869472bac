/** Amounts such as `100MB` or `4ms`. A figure's key ends in the unit that it is stored in. */

const BYTES = { B: 1, kB: 1e3, KB: 1e3, MB: 1e6, GB: 1e9, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30 };
const KIB = Object.fromEntries(Object.entries(BYTES).map(([unit, bytes]) => [unit, bytes / 1024]));

/** For the keys that match: how many of the stored unit each written unit is. */
const UNITS: [key: RegExp, units: Record<string, number>][] = [
  [/^gpuBytes\.|Bytes(Estimate)?$/, BYTES],
  [/^(gpu|app)Ms\.|Ms$/, { ms: 1, s: 1000, us: 0.001, µs: 0.001 }],
  [/^appKb\.|Kb$/, KIB],
  [/^watts$/, { W: 1, mW: 0.001 }],
  [/^mjPerFrame$/, { mJ: 1, J: 1000 }],
  [/Share$|HitRate/, { '%': 0.01 }],
  [/Db$/, { dB: 1 }],
  [/^fps$|Fps$/, { fps: 1 }],
  [/[a-z]S$/, { s: 1, m: 60, min: 60 }],
  [/[a-z]C$/, { C: 1, '°C': 1 }],
];
const LARGEST = 1e15;
export const AMOUNT = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?) ?([A-Za-zµ%°]*)$/;

/** In the figure's stored unit, which a bare number is taken to be in. Text that is no such amount gives the reason. */
export function readAmount(figure: string, text: string): number | string {
  const [, digits, unit] = AMOUNT.exec(text.trim()) ?? [];
  const units = UNITS.find(([key]) => key.test(figure))?.[1] ?? {};
  const known = Object.keys(units).find((each) => each.toLowerCase() === unit?.toLowerCase());
  const amount = Number((Number(digits) * (unit === '' ? 1 : units[known ?? ''])).toPrecision(15));
  if (Math.abs(amount) <= LARGEST) return amount;
  const inUnits =
    Object.keys(units).length > 0 ? `, alone or with one of ${Object.keys(units).join(', ')}` : '';
  return `${JSON.stringify(text.slice(0, 60))} is not a number from -${LARGEST} to ${LARGEST}${inUnits}`;
}
