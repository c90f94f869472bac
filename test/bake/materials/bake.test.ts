import { describe, expect, test } from 'vitest';
import { compressChain } from '../../../bake/materials/compress/index.ts';
import { paintMaterial } from '../../../bake/materials/paint.ts';
import { BLOCK_FORMATS } from '../../../runtime/gpu/formats.ts';
import { MATERIAL_MAPS, mipChain } from '../../../runtime/surface/format.ts';
import { MATERIAL_IDS, PALETTE } from '../../../runtime/surface/palette.ts';
import { crop, decodeImage, psnr } from './images.ts';

const material = MATERIAL_IDS['river-pebbles'];
const painted = paintMaterial(material, 1024);

test('512 is the mip chain of 1024 without its top level', () => {
  const levels = mipChain(1024);
  const [full, half] = [1024, 512].map((sizePx) => bakeMaterial(material, 'etc2', sizePx));
  for (const map of MATERIAL_MAPS) {
    expect(full[map].length).toBe(levels[10].byteOffset + levels[10].byteLength);
    expect(Buffer.compare(half[map], full[map].subarray(levels[1].byteOffset))).toBe(0);
  }
});

describe.each(BLOCK_FORMATS)('%s', (format) => {
  test('the top level keeps colour, height and both parts of the normal', () => {
    const [colour, normal] = MATERIAL_MAPS.map((map) => {
      const source = crop(painted[map], 256);
      const decoded = decodeImage(format, compressChain(source, map, format, 256), 256);
      return (channels: number[]) => psnr(source, decoded, channels);
    });
    expect(colour([0, 1, 2])).toBeGreaterThan(36);
    expect(colour([3])).toBeGreaterThan(45);
    expect(normal([3])).toBeGreaterThan(39);
    expect(normal([1])).toBeGreaterThan(34);
  });

  test("the last level is the palette's colour, lying flat", () => {
    const [colour, normal] = MATERIAL_MAPS.map((map) =>
      decodeImage(format, compressChain(painted[map], map, format, 1), 4),
    );
    const expected = [...PALETTE[material].colour, 127.5, 127.5];
    [colour[0], colour[1], colour[2], normal[1], normal[3]].forEach((value, i) =>
      expect(Math.abs(value - expected[i])).toBeLessThanOrEqual(3),
    );
  });
});

test('refuses a material or a size that does not exist', () => {
  expect(() => bakeMaterial(32, 'bc', 512)).toThrow('IDs run from 0 to 31');
  expect(() => bakeMaterial(0, 'bc', 600)).toThrow('power of two up to 1024');
});
