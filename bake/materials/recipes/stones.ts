import { beds } from '../fields/beds.ts';
import { cells } from '../fields/cells.ts';
import { copy, add, curve } from '../fields/field.ts';
import { noise, warp } from '../fields/noise.ts';
import { tufts } from '../layers/blades.ts';
import { base, fill, fracture, raise, shade, stain } from '../layers/coats.ts';
import { BOULDER, PEBBLE, SHARD } from '../layers/shapes.ts';
import { stamps } from '../layers/stamps.ts';
import { earth, GREEN, GREY_STONE, grit, MOSS, type Recipe, STRAW, thatch } from './common.ts';

export const STONES = {
  gravel(ground) {
    const field = earth(ground, [0x5c5448, 0x787060, 0x8c8474], 0.002);
    const chips = {
      shape: SHARD,
      thickness: 0.55,
      tilt: 0.35,
      colours: GREY_STONE,
      grain: { field, shade: 0.1, reliefM: 0.0002 },
    };
    stamps(ground, { ...chips, perM2: 7000, levelM: [0, 0.004], sizeM: [0.012, 0.03] });
    stamps(ground, { ...chips, perM2: 1700, levelM: [0.004, 0.009], sizeM: [0.022, 0.065], apart: 0.45 });
    return { occlusion: 0.4, bump: 0.7 };
  },

  'river-pebbles'(ground) {
    earth(ground, [0x484238, 0x686052], 0.002);
    const colours = [0x585c60, 0x787c7e, 0x8c8478, 0x84847e, 0x907c6a, 0x8c8c88, 0xb0aca0];
    const pebbles = {
      shape: PEBBLE,
      aspect: [0.6, 0.9],
      thickness: 0.5,
      colours,
      roughness: 0.6,
      grain: { field: noise(ground, 0.03, { gain: 0.95 }), shade: 0.09, reliefM: 0.00008 },
    } as const;
    stamps(ground, { ...pebbles, perM2: 2200, levelM: [0, 0.004], sizeM: [0.018, 0.05], apart: 0.4 });
    stamps(ground, { ...pebbles, perM2: 1100, levelM: [0.008, 0.014], sizeM: [0.04, 0.1], apart: 0.55 });
    stamps(ground, { ...pebbles, perM2: 130, levelM: [0.026, 0.032], sizeM: [0.065, 0.19], apart: 0.75 });
    return { occlusion: 0.55, bump: 0.8 };
  },

  cobbles(ground) {
    const setts = cells(ground, {
      sizeM: 0.125,
      stretch: 1.3,
      disorder: 0.55,
      roundM: 0.04,
      warp: warp(ground, 0.08, 0.006, { gain: 0.42 }),
    });
    const tone = noise(ground, 0.03, { gain: 0.9 });
    const field = grit(ground);
    base(ground, {
      colours: [0x646460, 0x7c766e, 0x887e70, 0x969088],
      tone: add(add(ground.field(), tone, 0.3), setts.tone, 1.9),
      roughness: 0.65,
    });
    shade(ground, field, 0.13);
    fracture(ground, setts, { stepM: 0.004, tilt: 0.12, bevelM: 0.04, depthM: 0.028 });
    raise(ground, noise(ground, 0.03, { gain: 0.55 }), 0.0013);
    fill(ground, {
      levelM: -0.019,
      reliefM: 0.0012,
      opaqueM: 0.002,
      colours: [0x443a2c, 0x645844, 0x80745c],
      tone: field,
      roughness: 0.95,
    });
    const damp = add(noise(ground, 0.06, { gain: 0.8 }), setts.edgeM, -170);
    stain(ground, {
      where: damp,
      over: [-0.2, 0.6],
      opacity: 0.75,
      colours: MOSS,
      tone: field,
      roughness: 0.95,
      thicknessM: 0.003,
    });
    stamps(ground, {
      shape: PEBBLE,
      perM2: 1500,
      levelM: [-0.019, -0.017],
      sizeM: [0.006, 0.016],
      colours: GREY_STONE,
    });
    return { occlusion: 0.3, bump: 0.9 };
  },

  flagstones(ground) {
    const slabs = beds(ground, {
      thicknessM: [0.3, 0.58],
      lengthM: [0.35, 0.9],
      lean: 0.12,
      warp: warp(ground, 0.25, 0.007, { gain: 0.6 }),
    });
    const tone = noise(ground, 0.12, { gain: 0.8 });
    const field = grit(ground);
    base(ground, {
      colours: [0x84827a, 0x968e7e, 0xa49a84, 0xb0a48c],
      tone: add(add(ground.field(), tone, 0.5), slabs.tone, 1.4),
      roughness: 0.75,
    });
    shade(ground, field, 0.09);
    // Riven stone splits in thin leaves, which each slab has at its own level.
    const leaves = curve(
      add(noise(ground, 0.25, { gain: 0.55 }), slabs.tone, 2),
      [-6, 6],
      (value) => Math.floor(1.5 * value) / 1.5 - 0.5 * value,
    );
    raise(ground, leaves, 0.0045);
    raise(ground, field, 0.0003);
    add(
      slabs.edgeM,
      curve(tone, [0, 3], (value) => value * value),
      -0.003,
    );
    fracture(ground, slabs, { stepM: 0.002, tilt: 0.025, bevelM: 0.03, depthM: 0.028 });
    const cracks = cells(ground, { sizeM: 0.7, within: slabs, warp: warp(ground, 0.12, 0.012) });
    fracture(ground, cracks, {
      stepM: 0,
      tilt: 0.004,
      bevelM: 0.007,
      depthM: 0.007,
      open: add(ground.field(), slabs.tone, -3),
    });
    stain(ground, {
      where: add(tone, slabs.edgeM, -25),
      over: [-1.5, 1.5],
      opacity: 0.4,
      colours: [0x605c48, 0x787058],
      tone: field,
      roughness: 0.9,
    });
    fill(ground, {
      levelM: -0.014,
      reliefM: 0.0015,
      opaqueM: 0.003,
      colours: [0x483e2e, 0x6c604a],
      tone: field,
      roughness: 0.95,
    });
    const damp = add(noise(ground, 0.2, { gain: 0.7 }), slabs.edgeM, -110);
    stain(ground, {
      where: damp,
      over: [-0.7, 0.1],
      opacity: 0.8,
      colours: MOSS,
      tone: field,
      roughness: 0.95,
      thicknessM: 0.004,
    });
    tufts(ground, {
      perM2: 120,
      where: damp,
      levelM: [-0.01, 0],
      blades: 9,
      lengthM: [0.015, 0.05],
      widthM: 0.005,
      rise: 0.4,
      colours: GREEN,
    });
    return { occlusion: 0.2, bump: 1 };
  },

  'stony-ground'(ground) {
    const field = earth(ground, [0x60543c, 0x786c50, 0x8c8060], 0.007);
    const where = noise(ground, 0.16, { gain: 0.7 });
    stain(ground, {
      where,
      over: [-0.2, 1],
      opacity: 0.8,
      colours: [0x4c542c, 0x747440],
      tone: field,
      roughness: 0.9,
    });
    const stones = {
      on: copy(ground.heightM),
      colours: GREY_STONE,
      grain: { field, shade: 0.16, reliefM: 0.0014, ragged: 0.03 },
    };
    stamps(ground, { ...stones, shape: SHARD, perM2: 520, levelM: [-0.004, 0], sizeM: [0.025, 0.12] });
    stamps(ground, {
      ...stones,
      shape: BOULDER,
      perM2: 26,
      levelM: [-0.012, -0.002],
      sizeM: [0.1, 0.34],
      thickness: 0.5,
      apart: 0.8,
    });
    thatch(ground, 60, STRAW, 0.015);
    tufts(ground, {
      perM2: 100,
      where,
      on: stones.on,
      levelM: [0, 0.006],
      blades: 16,
      lengthM: [0.02, 0.09],
      widthM: 0.005,
      rise: 0.35,
      spreadM: 0.025,
      colours: [0x546c34, 0x7c8444, 0xa49860],
    });
    return { occlusion: 0.3, bump: 0.7 };
  },

  scree(ground) {
    const field = earth(ground, [0x504a42, 0x706a60], 0.004);
    const colours = [0x747270, 0x8a847c, 0x948a7c, 0x928e88, 0xa8a298];
    const shards = {
      shape: SHARD,
      aspect: [0.5, 0.95],
      thickness: 0.4,
      tilt: 0.35,
      colours,
      grain: { field: noise(ground, 0.06, { gain: 0.72 }), shade: 0.13, reliefM: 0.002, ragged: 0.035 },
    } as const;
    stamps(ground, { ...shards, perM2: 1100, levelM: [0, 0.012], sizeM: [0.03, 0.09] });
    stamps(ground, { ...shards, perM2: 230, levelM: [0.012, 0.03], sizeM: [0.08, 0.22], apart: 0.3 });
    stamps(ground, { ...shards, perM2: 22, levelM: [0.035, 0.055], sizeM: [0.16, 0.45], apart: 0.5 });
    shade(ground, field, 0.06);
    return { occlusion: 0.5, bump: 0.8 };
  },

  boulders(ground) {
    const tone = earth(ground, [0x403e34, 0x585448, 0x6c6458], 0.02);
    const colours = [0x666460, 0x78746c, 0x847a6c, 0x908c84];
    const blocks = {
      shape: BOULDER,
      thickness: 0.65,
      tilt: 0.25,
      colours,
      grain: { field: noise(ground, 0.4, { gain: 0.62 }), shade: 0.12, reliefM: 0.024, ragged: 0.045 },
    };
    stamps(ground, { ...blocks, shape: SHARD, perM2: 36, levelM: [0, 0.04], sizeM: [0.12, 0.5] });
    stamps(ground, { ...blocks, perM2: 7, levelM: [0.03, 0.1], sizeM: [0.6, 2.4], apart: 0.4 });
    const field = grit(ground);
    shade(ground, field, 0.1);
    stain(ground, {
      where: add(noise(ground, 0.25, { gain: 0.8 }), ground.heightM, 1.5),
      over: [1.4, 1.8],
      opacity: 0.6,
      colours: [0x848c68, 0xa8a898],
      tone,
      roughness: 0.95,
    });
    stain(ground, {
      where: add(noise(ground, 0.5, { gain: 0.75 }), ground.heightM, -3),
      over: [0.4, 1.2],
      opacity: 0.6,
      colours: MOSS,
      tone: field,
      roughness: 0.95,
    });
    return { occlusion: 0.55, bump: 0.9 };
  },
} satisfies Record<string, Recipe>;
