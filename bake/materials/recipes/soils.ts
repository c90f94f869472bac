import type { Ramp } from '../colour.ts';
import { cells } from '../fields/cells.ts';
import { copy, add, curve, ease, type Field } from '../fields/field.ts';
import { distort, noise, warp } from '../fields/noise.ts';
import { ripples } from '../fields/ripples.ts';
import type { Ground } from '../ground.ts';
import { base, fill, fracture, raise, shade, stain } from '../layers/coats.ts';
import { BOULDER, PEBBLE, SHARD } from '../layers/shapes.ts';
import { stamps } from '../layers/stamps.ts';
import { earth, grit, type Recipe, STRAW, thatch } from './common.ts';

/** Clods and crumbs of the soil itself, in drifts. */
function crumbs(ground: Ground, perM2: number, largestM: number, colours: Ramp, field: Field): void {
  stamps(ground, {
    shape: BOULDER,
    perM2,
    where: noise(ground, 0.08),
    on: copy(ground.heightM),
    levelM: [-0.002, 0],
    sizeM: [0.006, largestM],
    colours,
    grain: { field, shade: 0.08, reliefM: 0.0006 },
    roughness: 0.92,
  });
}

export const SOILS = {
  dirt(ground) {
    const tone = earth(ground, [0x66503a, 0x766046, 0x867054], 0.004);
    const field = grit(ground);
    raise(ground, field, 0.0004);
    crumbs(ground, 4500, 0.045, [0x68523c, 0x847054], field);
    stain(ground, {
      where: noise(ground, 0.08),
      over: [0, 2],
      opacity: 0.5,
      colours: [0x80684c, 0x948064],
      tone,
      roughness: 0.95,
    });
    stamps(ground, {
      shape: SHARD,
      perM2: 130,
      on: copy(ground.heightM),
      levelM: [-0.004, -0.001],
      sizeM: [0.01, 0.075],
      colours: [0x6c6050, 0x8c7c68, 0x9c9484],
      grain: { field, shade: 0.1, reliefM: 0.0003 },
    });
    thatch(ground, 30, STRAW, 0.008);
    return { occlusion: 0.22, bump: 1 };
  },

  mud(ground) {
    const tone = noise(ground, 0.06, { gain: 0.8 });
    base(ground, { colours: [0x403226, 0x504230, 0x64543e], tone, roughness: 0.55 });
    const churned = curve(
      noise(ground, 0.12, { gain: 0.42 }),
      [-4, 4],
      (value) => 0.8 - Math.sqrt(0.02 + value * value),
    );
    raise(ground, distort(ground, churned, warp(ground, 0.06, 0.012)), 0.011);
    raise(ground, noise(ground, 0.03, { gain: 0.55 }), 0.0018);
    crumbs(ground, 900, 0.05, [0x483a2c, 0x5c4c38], grit(ground));
    stain(ground, {
      where: ground.heightM,
      over: [0, -0.008],
      opacity: 0.6,
      colours: [0x3c3024, 0x483c2c],
      tone,
      roughness: 0.3,
    });
    fill(ground, { levelM: -0.007, opaqueM: 0.002, colours: [0x4c4234, 0x504638], tone, roughness: 0.1 });
    thatch(ground, 25, [0x4c402c, 0x786844], 0.01);
    return { occlusion: 0.15, bump: 1 };
  },

  'cracked-earth'(ground) {
    const tone = earth(ground, [0x8c7456, 0x9a8262, 0xa89070], 0.0012);
    const wobble = warp(ground, 0.06, 0.007, { gain: 0.55 });
    const plates = cells(ground, { sizeM: 0.17, disorder: 0.85, warp: wobble });
    const hairlines = cells(ground, { sizeM: 0.075, warp: wobble, within: plates });
    const open = noise(ground, 0.06);
    add(plates.edgeM, open, -0.0012);
    // Clay curls up at its edges as it dries.
    raise(
      ground,
      curve(plates.edgeM, [0, 0.06], (edgeM) => (1 - edgeM / 0.06) ** 2),
      0.005,
    );
    fracture(ground, plates, { stepM: 0.001, tilt: 0.04, bevelM: 0.009, depthM: 0.018 });
    fracture(ground, hairlines, { stepM: 0.0003, tilt: 0.02, bevelM: 0.004, depthM: 0.004, open });
    shade(ground, plates.tone, 0.06);
    stain(ground, {
      where: plates.edgeM,
      over: [0.005, 0.001],
      opacity: 0.7,
      colours: [0x40301e, 0x604c34],
      tone,
      roughness: 1,
    });
    crumbs(ground, 350, 0.02, [0x8c7456, 0xa89070], tone);
    return { occlusion: 0.25, bump: 0.8 };
  },

  'red-clay'(ground) {
    const tone = earth(ground, [0x7e4e36, 0x8e5c40, 0x9e6c4c], 0.002);
    const wobble = warp(ground, 0.08, 0.018);
    const flakes = curve(
      noise(ground, 0.12, { gain: 0.55 }),
      [-4, 4],
      (value) => Math.floor(1.3 * value) + ease(5 * ((1.3 * value + 8) % 1)),
    );
    raise(ground, flakes, 0.0028);
    const crazing = cells(ground, { sizeM: 0.07, warp: { ...wobble, amountM: 0.01 } });
    fracture(ground, crazing, {
      stepM: 0.0003,
      tilt: 0.03,
      bevelM: 0.005,
      depthM: 0.0035,
      open: noise(ground, 0.1),
    });
    stain(ground, {
      where: distort(ground, noise(ground, 0.06), wobble),
      over: [0.3, 2],
      opacity: 0.5,
      colours: [0xa07454, 0xb08864],
      tone,
      roughness: 0.9,
    });
    crumbs(ground, 2200, 0.04, [0x784630, 0x945e40, 0xa87c5c], tone);
    return { occlusion: 0.2, bump: 1 };
  },

  sand(ground) {
    const tone = noise(ground, 0.004, { gain: 1.2 });
    base(ground, { colours: [0xac9870, 0xb8a47c, 0xc6b28c], tone, roughness: 0.9 });
    const waves = ripples(ground, { waves: [6, 21], wander: 0.26, windward: 0.68 });
    raise(ground, waves, 0.0045);
    raise(ground, noise(ground, 0.12, { gain: 0.45 }), 0.003);
    raise(ground, tone, 0.00016);
    // Dark, heavy grains gather in the troughs.
    stain(ground, {
      where: add(noise(ground, 0.03, { gain: 1 }), waves, -1.5),
      over: [0.5, 3.5],
      opacity: 0.4,
      colours: [0x8c7858, 0xa89068],
      tone,
      roughness: 0.9,
    });
    stamps(ground, {
      shape: PEBBLE,
      perM2: 70,
      on: copy(ground.heightM),
      levelM: [-0.0005, 0],
      sizeM: [0.004, 0.018],
      colours: [0x7c6c58, 0xa89880, 0xd4c8b0],
    });
    return { occlusion: 0.05, bump: 1 };
  },
} satisfies Record<string, Recipe>;
