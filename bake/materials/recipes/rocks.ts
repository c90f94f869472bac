// Rock faces. On a cliff z runs up the face, so beds lie along x and water streaks along z.
import type { Ramp } from '../colour.ts';
import { beds } from '../fields/beds.ts';
import { cells, type Pieces } from '../fields/cells.ts';
import { copy, add, type Field } from '../fields/field.ts';
import { distort, noise, type Warp, warp } from '../fields/noise.ts';
import { blur } from '../fields/resample.ts';
import type { Ground } from '../ground.ts';
import { base, fracture, raise, shade, stain } from '../layers/coats.ts';
import { grit, MOSS, type Recipe } from './common.ts';

/** Breaks each of some blocks into facets, with few open cracks between them. */
function spall(
  ground: Ground,
  within: Pieces,
  sizeM: number,
  stretch: number,
  wobble: Warp,
  open: Field,
): Pieces {
  const facets = cells(ground, { sizeM, stretch, within, warp: wobble });
  fracture(ground, facets, { stepM: 0.035 * sizeM, tilt: 0.24, bevelM: 0.06, depthM: 0.015 * sizeM, open });
  return facets;
}

/** Colours the rock by a tone, roughens it, and streaks it where water runs down. */
function weather(ground: Ground, colours: Ramp, tone: Field, streaks: Ramp): Field {
  const field = grit(ground);
  base(ground, { colours, tone, roughness: 0.82 });
  shade(ground, field, 0.08);
  raise(ground, noise(ground, ground.repeatM / 32, { gain: 0.58 }), 0.0016 * ground.repeatM);
  stain(ground, {
    where: noise(ground, 2, { stretch: 1 / 8, gain: 0.8 }),
    over: [0.2, 2.2],
    opacity: 0.5,
    colours: streaks,
    tone: field,
    roughness: 0.7,
  });
  return field;
}

function lichen(ground: Ground, colours: Ramp, tone: Field, above: number): void {
  stain(ground, {
    where: noise(ground, 0.8, { gain: 0.9 }),
    over: [above, above + 0.5],
    opacity: 0.65,
    colours,
    tone,
    roughness: 0.95,
  });
}

/** How far each texel lies below its surroundings. */
function hollowsM({ heightM }: Ground): Field {
  return add(blur(heightM, 5), heightM, -1);
}

export const ROCKS = {
  granite(ground) {
    const wobble = warp(ground, 2, 0.16);
    const open = noise(ground, 2);
    const blocks = cells(ground, { sizeM: 5, stretch: 0.6, warp: wobble });
    fracture(ground, blocks, { stepM: 0.2, tilt: 0.22, bevelM: 0.3, depthM: 0.3, open });
    const slabs = spall(ground, blocks, 1.9, 0.7, wobble, open);
    spall(ground, slabs, 0.65, 1.2, wobble, open);
    const tone = add(add(noise(ground, 1.5, { gain: 0.8 }), blocks.tone, 0.4), slabs.tone, 0.6);
    const field = weather(ground, [0x686664, 0x7a746e, 0x867c72, 0x948c84], tone, [0x484644, 0x5c5650]);
    lichen(ground, [0x888c74, 0xaca898], field, 0.9);
    return { occlusion: 0.28, bump: 1 };
  },

  limestone(ground) {
    const wobble = warp(ground, 4, 0.2, { gain: 0.52 });
    const open = noise(ground, 1.5);
    const courses = beds(ground, { thicknessM: [0.7, 3], lengthM: [1.5, 7], lean: 0.5, warp: wobble });
    fracture(ground, courses, { stepM: 0.14, tilt: 0.2, bevelM: 0.25, depthM: 0.25, open });
    raise(ground, courses.bedTone, 0.12);
    const slabs = spall(ground, courses, 1.4, 0.7, wobble, open);
    spall(ground, slabs, 0.4, 2, wobble, open);
    const tone = add(add(noise(ground, 1, { gain: 0.8, stretch: 2 }), courses.bedTone, 0.6), slabs.tone, 0.5);
    const field = weather(ground, [0x8c8880, 0x9e9888, 0xaca28c, 0xbcb098], tone, [0x585854, 0x747068]);
    stain(ground, {
      where: add(open, hollowsM(ground), 14),
      over: [2.2, 3.2],
      opacity: 0.7,
      colours: MOSS,
      tone: field,
      roughness: 0.95,
    });
    return { occlusion: 0.24, bump: 1 };
  },

  slate(ground) {
    const wobble = warp(ground, 4, 0.22, { gain: 0.45 });
    const open = noise(ground, 1.5);
    const blocks = cells(ground, { sizeM: 2.2, stretch: 3, warp: wobble });
    fracture(ground, blocks, { stepM: 0.15, tilt: 0.1, bevelM: 0.12, depthM: 0.15, open });
    const sheets = spall(ground, blocks, 0.6, 4.5, wobble, open);
    const leaves = beds(ground, {
      thicknessM: [0.1, 0.45],
      lengthM: [0.8, 4],
      lean: 2,
      warp: { ...wobble, z: add(copy(wobble.z), blocks.tiltM, 0.8) },
    });
    fracture(ground, leaves, { stepM: 0.035, tilt: 0.25, bevelM: 0.04, depthM: 0.02, open });
    const tone = add(add(noise(ground, 0.5, { gain: 0.75, stretch: 4 }), sheets.tone, 0.8), leaves.tone, 0.7);
    const field = weather(ground, [0x484c52, 0x56585e, 0x686a6c], tone, [0x3c3e42, 0x4c4c4c]);
    stain(ground, {
      where: add(open, sheets.tone, 1),
      over: [1.2, 2.6],
      opacity: 0.55,
      colours: [0x64503c, 0x80684c],
      tone: field,
      roughness: 0.85,
    });
    return { occlusion: 0.28, bump: 1 };
  },

  sandstone(ground) {
    const wobble = warp(ground, 4, 0.2, { gain: 0.45 });
    const open = noise(ground, 2);
    const courses = beds(ground, { thicknessM: [0.6, 2.8], lengthM: [3, 12], lean: 0.3, warp: wobble });
    fracture(ground, courses, { stepM: 0.1, tilt: 0.15, bevelM: 0.4, depthM: 0.3, open });
    raise(ground, courses.bedTone, 0.15);
    spall(ground, courses, 1.2, 1.6, wobble, open);
    // Each block's fine layers lie at their own angle, as dunes left them.
    const layers = distort(ground, noise(ground, 0.25, { stretch: 32, gain: 0.8 }), {
      ...wobble,
      z: add(copy(wobble.z), courses.tiltM, 2.5),
    });
    raise(ground, layers, 0.022);
    const tone = add(add(add(ground.field(), layers, 0.6), courses.bedTone, 0.8), open, 0.4);
    weather(ground, [0x886044, 0x9c7454, 0xa8825e, 0xbc9c78], tone, [0x604838, 0x785840]);
    return { occlusion: 0.22, bump: 1 };
  },

  'mossy-rock'(ground) {
    const wobble = warp(ground, 1, 0.1);
    const open = noise(ground, 1);
    const blocks = cells(ground, { sizeM: 1.8, stretch: 1.3, warp: wobble });
    fracture(ground, blocks, { stepM: 0.1, tilt: 0.25, bevelM: 0.35, depthM: 0.2, open });
    const slabs = spall(ground, blocks, 0.6, 1.5, wobble, open);
    const field = weather(
      ground,
      [0x585c50, 0x6c6e60, 0x828274],
      add(noise(ground, 0.5, { gain: 0.8 }), slabs.tone, 0.7),
      [0x40443c, 0x505448],
    );
    lichen(ground, [0x84906c, 0xa0a890], field, 1.1);
    const where = add(noise(ground, 0.6, { gain: 0.78 }), hollowsM(ground), 14);
    stain(ground, {
      where,
      over: [-0.3, 0.4],
      colours: [0x404c2c, 0x586838, 0x747e48],
      tone: add(add(ground.field(), field, 0.7), open, 0.6),
      roughness: 0.95,
      thicknessM: 0.025,
    });
    return { occlusion: 0.28, bump: 1 };
  },
} satisfies Record<string, Recipe>;
