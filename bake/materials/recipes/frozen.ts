import { cells } from '../fields/cells.ts';
import { copy, add, curve, ease } from '../fields/field.ts';
import { distort, noise, warp } from '../fields/noise.ts';
import { ripples } from '../fields/ripples.ts';
import { base, fracture, raise, shade, stain } from '../layers/coats.ts';
import { SHARD } from '../layers/shapes.ts';
import { stamps } from '../layers/stamps.ts';
import { GREY_STONE, grit, type Recipe } from './common.ts';

export const FROZEN = {
  'old-snow'(ground) {
    const tone = grit(ground);
    base(ground, { colours: [0xc0c4ca, 0xcaccd0, 0xd4d5d6], tone, roughness: 0.6 });
    // The sun melts cups into it, and dust gathers on the ridges between them.
    const cups = cells(ground, {
      sizeM: 0.33,
      stretch: 1.2,
      warp: warp(ground, 0.25, 0.035, { gain: 0.42 }),
      roundM: 0.2,
    });
    const ridges = curve(cups.edgeM, [-0.15, 0.2], (edgeM) => (1 - edgeM / 0.2) ** 2);
    raise(ground, ridges, 0.016);
    raise(ground, noise(ground, 0.5, { gain: 0.5 }), 0.022);
    raise(ground, tone, 0.001);
    stain(ground, {
      where: add(noise(ground, 0.25, { gain: 0.8 }), ridges, 1.2),
      over: [0.8, 4.5],
      opacity: 0.55,
      colours: [0x948c80, 0xb4b0a8],
      tone,
      roughness: 0.8,
    });
    stamps(ground, {
      shape: SHARD,
      perM2: 7,
      where: noise(ground, 0.3),
      on: copy(ground.heightM),
      levelM: [0, 0.001],
      sizeM: [0.012, 0.06],
      colours: GREY_STONE,
    });
    return { occlusion: 0.03, bump: 1 };
  },

  snow(ground) {
    const tone = grit(ground);
    base(ground, { colours: [0xe4e9f1, 0xe8ecf2, 0xeceff3], tone, roughness: 0.65 });
    // Wind undercuts packed snow into long, low steps.
    const drifts = distort(
      ground,
      noise(ground, 0.25, { stretch: 4, gain: 0.45 }),
      warp(ground, 0.5, 0.07, { gain: 0.4 }),
    );
    raise(
      ground,
      curve(drifts, [-4, 4], (value) => value + 0.35 * (ease(3 * ((value + 8) % 1)) - ((value + 8) % 1))),
      0.018,
    );
    raise(ground, ripples(ground, { waves: [9, 44], wander: 0.9, windward: 0.7 }), 0.0015);
    raise(ground, noise(ground, 0.5, { gain: 0.4 }), 0.015);
    raise(ground, tone, 0.0005);
    return { occlusion: 0.025, bump: 1 };
  },

  ice(ground) {
    const field = grit(ground);
    const wobble = warp(ground, 1, 0.06);
    const floes = cells(ground, { sizeM: 1.7, stretch: 1.6, warp: wobble });
    const splinters = cells(ground, { sizeM: 0.55, stretch: 0.7, warp: wobble, within: floes });
    const open = noise(ground, 0.8);
    const tone = add(
      distort(ground, noise(ground, 0.5, { gain: 0.72, stretch: 2 }), { ...wobble, amountM: 0.2 }),
      floes.tone,
      0.5,
    );
    base(ground, { colours: [0x94b8d0, 0xb0cada, 0xc8d8e2], tone, roughness: 0.22 });
    shade(ground, splinters.tiltM, 0.2);
    raise(ground, noise(ground, 0.5, { gain: 0.48 }), 0.02);
    fracture(ground, floes, { stepM: 0.015, tilt: 0.05, bevelM: 0.06, depthM: 0.07, open });
    const frost = { colours: [0xd0dce4, 0xe4eaf0], tone: field, roughness: 0.6 };
    stain(ground, {
      ...frost,
      where: add(splinters.edgeM, open, -0.008),
      over: [0.016, -0.01],
      opacity: 0.7,
    });
    stain(ground, {
      ...frost,
      where: add(add(noise(ground, 0.5, { gain: 0.85 }), floes.edgeM, -3), field, 0.3),
      over: [0, 1.6],
      opacity: 0.8,
      thicknessM: 0.006,
    });
    stain(ground, {
      where: add(floes.edgeM, open, -0.015),
      over: [0.025, -0.01],
      opacity: 0.7,
      colours: [0x5888ac, 0x78a4c0],
      tone,
      roughness: 0.2,
    });
    return { occlusion: 0.04, bump: 1 };
  },
} satisfies Record<string, Recipe>;
