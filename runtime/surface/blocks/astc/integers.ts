// ASTC's bounded integer sequences: "Integer Sequence Encoding" and the unquantisation tables of the Khronos Data Format Specification.

/** Each value has `bits` low bits, under a digit of this base: 3 for a trit, 5 for a quint and 1 for neither. */
export interface Quantisation {
  base: 1 | 3 | 5;
  bits: number;
}

/** By rising number of levels, from 2 to 256. */
export const QUANTISATIONS = [
  2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128, 160, 192, 256,
].map((levels): Quantisation => {
  const base = levels % 3 === 0 ? 3 : levels % 5 === 0 ? 5 : 1;
  return { base, bits: Math.log2(levels / base) };
});

/** The bits of a group's packed digits that follow each of its values. */
const DIGIT_BITS = { 1: [0], 3: [2, 2, 1, 2, 1], 5: [3, 2, 2] };

export function sequenceBits(count: number, { base, bits }: Quantisation): number {
  return count * bits + Math.ceil(count * { 1: 0, 3: 8 / 5, 5: 7 / 3 }[base] - 1e-9);
}

function field(word: number, high: number, low = high): number {
  return (word >> low) & ((1 << (high - low + 1)) - 1);
}

function tritsOf(packed: number): number[] {
  const bothTwo = field(packed, 4, 2) === 7;
  const low = bothTwo ? (field(packed, 7, 5) << 2) | field(packed, 1, 0) : field(packed, 4, 0);
  const middle = field(packed, 6, 5);
  const last = bothTwo ? [2, 2] : middle === 3 ? [field(packed, 7), 2] : [middle, field(packed, 7)];
  if (field(low, 1, 0) === 3) return [Math.min(field(low, 3, 2), 2), field(low, 4), 2, ...last];
  if (field(low, 3, 2) === 3) return [field(low, 1, 0), 2, 2, ...last];
  return [Math.min(field(low, 1, 0), 2), field(low, 3, 2), field(low, 4), ...last];
}

function quintsOf(packed: number): number[] {
  const isFour = field(packed, 2, 1) === 3;
  if (isFour && field(packed, 6, 5) === 0) return [4, 4, packed & 1 ? 4 : field(packed, 4, 3)];
  const low = isFour ? (packed & 0b11001) | ((~field(packed, 6, 5) & 3) << 1) : field(packed, 4, 0);
  const third = isFour ? 4 : field(packed, 6, 5);
  return field(low, 2, 0) === 5 ? [field(low, 4, 3), 4, third] : [field(low, 2, 0), field(low, 4, 3), third];
}

/** `read` gives the sequence's next bits. Each value is its digit above its low bits. */
export function readSequence(
  read: (bits: number) => number,
  count: number,
  { base, bits }: Quantisation,
): number[] {
  const values: number[] = [];
  while (values.length < count) {
    const lows: number[] = [];
    let [packed, shift] = [0, 0];
    for (const digitBits of DIGIT_BITS[base].slice(0, count - values.length)) {
      lows.push(read(bits));
      packed |= read(digitBits) << shift;
      shift += digitBits;
    }
    const digits = base === 3 ? tritsOf(packed) : base === 5 ? quintsOf(packed) : [0];
    values.push(...lows.map((low, index) => (digits[index] << bits) | low));
  }
  return values;
}

function replicate(value: number, bits: number, toBits: number): number {
  let wide = 0;
  for (let shift = toBits - bits; shift > -bits; shift -= bits)
    wide |= shift < 0 ? value >> -shift : value << shift;
  return wide;
}

/** By base and number of low bits: the digit's multiplier, and where the low bits from `b` up are spread to. */
type Spreads = Record<number, [multiplier: number, pattern: string][]>;

const COLOUR_SPREADS: Spreads = {
  3: [[204, '0'], [93, 'b000b0bb0'], [44, 'cb000cbcb'], [22, 'dcb000dcb'], [11, 'edcb000ed'], [5, 'fedcb000f']],
  5: [[113, '0'], [54, 'b0000bb00'], [26, 'cb0000cbc'], [13, 'dcb0000dc'], [6, 'edcb0000e']],
}; // prettier-ignore
const WEIGHT_SPREADS: Spreads = {
  3: [[50, '0'], [23, 'b000b0b'], [11, 'cb000cb']],
  5: [[28, '0'], [13, 'b0000b0']],
}; // prettier-ignore

function widen(value: number, { base, bits }: Quantisation, spreads: Spreads, toBits: number): number {
  if (base === 1) return replicate(value, bits, toBits);
  const [multiplier, pattern] = spreads[base][bits - 1];
  const spread = [...pattern].reduce(
    (word, letter) => (word << 1) | (letter === '0' ? 0 : field(value, 'abcdef'.indexOf(letter))),
    0,
  );
  const mirror = value & 1 ? (2 << toBits) - 1 : 0;
  return (mirror & (1 << (toBits - 1))) | ((((value >> bits) * multiplier + spread) ^ mirror) >> 2);
}

/** From 0 to 255. */
export function colourValue(value: number, quantisation: Quantisation): number {
  return widen(value, quantisation, COLOUR_SPREADS, 8);
}

/** From 0 to 64. */
export function weightValue(value: number, quantisation: Quantisation): number {
  if (quantisation.bits === 0) return (64 * value) / (quantisation.base - 1);
  const weight = widen(value, quantisation, WEIGHT_SPREADS, 6);
  return weight > 32 ? weight + 1 : weight;
}
