import { describe, expect, test } from 'vitest';
import { compress } from '../../../bake/materials/compress/index.ts';
import { rawChain } from '../../../bake/materials/mips.ts';
import { paintMaterial } from '../../../bake/materials/paint.ts';
import { BLOCK_FORMATS } from '../../../runtime/gpu/formats.ts';
import { MATERIAL_MAPS } from '../../../runtime/surface/format.ts';
import { MATERIAL_IDS, PALETTE } from '../../../runtime/surface/palette.ts';
import { crop, decodeImage, psnr } from './images.ts';

const material = MATERIAL_IDS['river-pebbles'];
const painted = paintMaterial(material, 1024);

describe.each(BLOCK_FORMATS)('%s', (format) => {
  test('the top level keeps colour, height and both parts of the normal', () => {
    const [colour, normal] = MATERIAL_MAPS.map((map) => {
      const source = crop(painted[map], 256);
      const decoded = decodeImage(format, compress(format, [source], map), 256);
      return (channels: number[]) => psnr(source, decoded, channels);
    });
    expect(colour([0, 1, 2])).toBeGreaterThan(36);
    // ASTC shares a block's bits among all four channels, where the others give the fourth half of them.
    expect(colour([3])).toBeGreaterThan(format === 'astc' ? 40 : 45);
    expect(normal([3])).toBeGreaterThan(format === 'astc' ? 34 : 39);
    expect(normal([1])).toBeGreaterThan(34);
  });

  test("the last level is the palette's colour, lying flat", () => {
    const [colour, normal] = MATERIAL_MAPS.map((map) =>
      decodeImage(format, compress(format, [rawChain(painted[map], map).slice(-4)], map), 4),
    );
    const expected = [...PALETTE[material].colour, 127.5, 127.5];
    [colour[0], colour[1], colour[2], normal[1], normal[3]].forEach((value, i) =>
      expect(Math.abs(value - expected[i])).toBeLessThanOrEqual(3),
    );
  });
});
