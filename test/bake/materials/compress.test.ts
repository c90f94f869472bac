import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compress } from '../../../bake/materials/compress/index.ts';
import { halve } from '../../../bake/materials/mips.ts';
import { decodeImage, psnr } from './images.ts';

const byte = fc.nat(255);
const texel = fc.tuple(byte, byte, byte, byte);
const anyBlock = fc.uint8Array({ minLength: 64, maxLength: 64 });
const runs = { seed: 1, numRuns: 400 };

const blockOf = (texelAt: (x: number, z: number) => number[]) =>
  Uint8Array.from(Array.from({ length: 16 }, (_, i) => texelAt(i & 3, i >> 2)).flat());
const worstError = (a: Uint8Array, b: Uint8Array, channels: number[]) =>
  Math.max(...[...a].map((value, at) => (channels.includes(at % 4) ? Math.abs(value - b[at]) : 0)));

// ASTC's encoder is Arm's.
describe.each(['bc', 'etc2'] as const)('%s', (format) => {
  const roundTrip = (rgba: Uint8Array) => decodeImage(format, compress(format, [rgba], 'colour'), 4);

  test('keeps a plain colour within 2 levels, and its alpha exactly', () => {
    const property = fc.property(texel, (rgba) => {
      const block = blockOf(() => rgba);
      expect(worstError(block, roundTrip(block), [0, 1, 2])).toBeLessThanOrEqual(2);
      expect(worstError(block, roundTrip(block), [3])).toBe(0);
    });
    fc.assert(property, runs);
  });

  test('keeps any alpha within a sixth of its range', () => {
    const property = fc.property(anyBlock, byte, byte, (noise, from, to) => {
      const block = noise.map((value) => from + ((to - from) * value) / 255);
      expect(worstError(block, roundTrip(block), [3])).toBeLessThanOrEqual(Math.abs(to - from) / 6 + 1);
    });
    fc.assert(property, runs);
  });

  test('keeps an edge between any two colours, either way round', () => {
    const property = fc.property(texel, texel, fc.boolean(), (first, second, rows) => {
      const block = blockOf((x, z) => ((rows ? z : x) < 2 ? first : second));
      expect(worstError(block, roundTrip(block), [0, 1, 2])).toBeLessThanOrEqual(14);
    });
    fc.assert(property, runs);
  });

  test('keeps any pattern of light and shade on one colour', () => {
    const channel = fc.nat(215);
    const property = fc.property(anyBlock, fc.tuple(channel, channel, channel), (noise, rgb) => {
      const block = blockOf((x, z) => [...rgb.map((value) => value + (noise[4 * z + x] % 41)), 0]);
      expect(psnr(block, roundTrip(block), [0, 1, 2])).toBeGreaterThan(30);
    });
    fc.assert(property, runs);
  });

  test('repeats an image that is smaller than a block', () => {
    const greys = [40, 60, 80, 100].map((grey) => [grey, grey, grey, grey]);
    const repeated = blockOf((x, z) => greys[2 * (z & 1) + (x & 1)]);
    expect(roundTrip(Uint8Array.from(greys.flat()))).toEqual(roundTrip(repeated));
  });
});

test('mips average colour in linear light, and everything else as it is', () => {
  const chequer = Uint8Array.from([0, 255, 255, 0].flatMap((value) => [value, value, value, value]));
  expect([...halve(chequer, 'colour')]).toEqual([188, 188, 188, 127]);
  expect([...halve(chequer, 'normal')]).toEqual([127, 127, 127, 127]);
});
