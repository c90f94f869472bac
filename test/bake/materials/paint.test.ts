import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { linearToSrgb, srgbToLinear } from '../../../bake/materials/colour.ts';
import { compressChain } from '../../../bake/materials/compress/index.ts';
import { finish } from '../../../bake/materials/finish/index.ts';
import { Ground } from '../../../bake/materials/ground.ts';
import { halve, rawChain } from '../../../bake/materials/mips.ts';
import { paintMaterial } from '../../../bake/materials/paint.ts';
import { MATERIAL_MAPS } from '../../../runtime/surface/format.ts';
import { PALETTE } from '../../../runtime/surface/palette.ts';

// Recipes are written in metres, so a small bake runs all of their layers.
const SIZE_PX = 128;
const SEAM_LIMIT = 1.1;
const painted = PALETTE.map((entry, material) => ({ ...entry, images: paintMaterial(material, SIZE_PX) }));

const LIGHT = Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte));
const channelOf = (rgba: Uint8Array, channel: number) =>
  new Float64Array(rgba.length / 4).map((_, i) => rgba[4 * i + channel]);
const lightOf = (rgba: Uint8Array, channel: number) => channelOf(rgba, channel).map((byte) => LIGHT[byte]);
const mean = (values: Float64Array) => values.reduce((sum, value) => sum + value) / values.length;

/** The step across the image's edge, over the largest step between any other neighbouring rows or columns. */
function seam(values: Float64Array, along: number, across: number) {
  const steps = new Float64Array(SIZE_PX);
  for (let line = 0; line < SIZE_PX; line++) {
    const next = (line + 1) % SIZE_PX;
    for (let i = 0; i < SIZE_PX; i++)
      steps[line] += Math.abs(values[line * across + i * along] - values[next * across + i * along]);
  }
  return steps[SIZE_PX - 1] / Math.max(...steps.subarray(0, -1));
}

/** The root mean square of all waves that fit into the repeat four times or fewer. */
function slowVariation(values: Float64Array) {
  const side = Math.sqrt(values.length);
  let power = 0;
  for (let v = -4; v <= 4; v++) {
    for (let u = -4; u <= 4; u++) {
      if (u * u + v * v > 16 || (u === 0 && v === 0)) continue;
      const phase = (i: number) => (2 * Math.PI * (u * (i % side) + v * Math.floor(i / side))) / side;
      for (const wave of [Math.cos, Math.sin])
        power += mean(values.map((value, i) => value * wave(phase(i)))) ** 2;
    }
  }
  return Math.sqrt(power);
}

describe.each(painted)('$name', ({ colour, images }) => {
  test("has the palette's mean colour in linear light", () => {
    colour.forEach((byte, channel) => {
      expect(Math.abs(linearToSrgb(mean(lightOf(images.colour, channel))) - byte)).toBeLessThan(1);
    });
  });

  test('tiles without a seam', () => {
    for (const values of [channelOf(images.colour, 1), channelOf(images.colour, 3)]) {
      expect(seam(values, 1, SIZE_PX)).toBeLessThan(SEAM_LIMIT);
      expect(seam(values, SIZE_PX, 1)).toBeLessThan(SEAM_LIMIT);
    }
  });

  test('varies by under 2% at wavelengths of a quarter of its repeat or more', () => {
    const small = halve(halve(images.colour, 'colour'), 'colour');
    const light = lightOf(small, 1);
    expect(slowVariation(light) / mean(light)).toBeLessThan(0.02);
  });

  test('has relief', () => {
    for (const values of [
      channelOf(images.colour, 3),
      channelOf(images.normal, 1),
      channelOf(images.normal, 3),
    ]) {
      expect(mean(values.map((value) => Math.abs(value - 127.5)))).toBeGreaterThan(2);
    }
  });
});

test('the seam check notices an image that does not tile', () => {
  const cut = channelOf(paintMaterial(12, 2 * SIZE_PX).colour, 3).filter(
    (_, i) => i % (2 * SIZE_PX) < SIZE_PX,
  );
  expect(seam(cut, SIZE_PX, 1)).toBeGreaterThan(SEAM_LIMIT);
});

test('normals lean downhill by the true slope, with x in alpha and z in green', () => {
  const ground = new Ground(SIZE_PX, 2, 0);
  const wavesPerM = 2 * Math.PI * 4;
  const wave = (texels: number) => Math.sin(texels * ground.texelM * wavesPerM) / wavesPerM;
  ground.surface.fill(0.5);
  ground.heightM.forEach(
    (_, i) => (ground.heightM[i] = 0.2 * wave(i % SIZE_PX) - 0.1 * wave(Math.floor(i / SIZE_PX))),
  );
  const [, z, blue, x] = finish(ground, { occlusion: 0, bump: 1 }, [128, 128, 128]).normal;
  expect(x / 127.5 - 1).toBeCloseTo(-0.2 / Math.hypot(0.2, 1, 0.1), 1.7);
  expect(z / 127.5 - 1).toBeCloseTo(0.1 / Math.hypot(0.2, 1, 0.1), 1.7);
  expect(blue).toBe(0);
});

test('the texels are those recorded', () => {
  const hash = createHash('sha256');
  for (const { images } of painted) {
    for (const map of MATERIAL_MAPS) {
      hash.update(images[map]);
      for (const format of ['bc', 'etc2'] as const)
        hash.update(compressChain(rawChain(images[map], map), map, format, SIZE_PX));
    }
  }
  expect(hash.digest('hex').slice(0, 16)).toBe('2e4adcd17c20873b');
});
