import type { Ramp } from '../colour.ts';
import { copy, add, curve } from '../fields/field.ts';
import { noise } from '../fields/noise.ts';
import type { Ground } from '../ground.ts';
import { tufts } from '../layers/blades.ts';
import { fill, raise, stain } from '../layers/coats.ts';
import { BLOSSOM, LEAF, PEBBLE, SHARD, TREFOIL } from '../layers/shapes.ts';
import { stamps } from '../layers/stamps.ts';
import { earth, GREEN, GREY_STONE, type Recipe, STRAW, thatch } from './common.ts';

const TURF_SOIL: Ramp = [0x34341e, 0x444826, 0x545030];
const CLOVER: Ramp = [0x3e683c, 0x4c763e, 0x648848];

/** Short, even grass. */
function sward(ground: Ground, perM2: number, colours: Ramp): void {
  tufts(ground, {
    perM2,
    levelM: [0, 0.012],
    blades: 8,
    lengthM: [0.025, 0.075],
    widthM: 0.0045,
    rise: 0.5,
    colours,
  });
}

/** Long grass in clumps. */
function clumps(ground: Ground, perM2: number, longestM: number, colours: Ramp): void {
  tufts(ground, {
    perM2,
    levelM: [0.005, 0.02],
    blades: 30,
    lengthM: [0.3 * longestM, longestM],
    widthM: 0.0052,
    rise: 0.45,
    spreadM: 0.035,
    fan: 2.2,
    colours,
  });
}

function blossoms(ground: Ground, perM2: number, sizeM: number, colours: Ramp, heart: Ramp): void {
  stamps(ground, {
    shape: BLOSSOM,
    perM2,
    where: noise(ground, 0.06, { octaves: 2 }),
    levelM: [0.05, 0.08],
    sizeM: [0.6 * sizeM, sizeM],
    aspect: [0.75, 1],
    thickness: 0.3,
    apart: 0.8,
    colours,
    heart,
  });
}

export const GRASSES = {
  meadow(ground) {
    earth(ground, TURF_SOIL, 0.004);
    thatch(ground, 500, STRAW, 0.02);
    sward(ground, 620, GREEN);
    stamps(ground, {
      shape: TREFOIL,
      perM2: 130,
      where: noise(ground, 0.06),
      levelM: [0.02, 0.04],
      sizeM: [0.018, 0.03],
      aspect: [0.85, 1],
      thickness: 0.3,
      colours: CLOVER,
    });
    clumps(ground, 65, 0.15, [0x446c34, 0x62823a, 0x90964e]);
    thatch(ground, 50, STRAW, 0.06);
    return { occlusion: 0.6, bump: 0.2 };
  },

  'lush-grass'(ground) {
    const colours = [0x345a2e, 0x4c7032, 0x728c40];
    earth(ground, [0x202c16, 0x30401e], 0.004);
    sward(ground, 300, colours);
    tufts(ground, {
      perM2: 105,
      levelM: [0, 0.03],
      blades: 24,
      lengthM: [0.07, 0.22],
      widthM: 0.007,
      rise: 0.4,
      spreadM: 0.04,
      fan: 1.7,
      curl: 1.6,
      colours,
      roughness: 0.6,
    });
    return { occlusion: 0.65, bump: 0.18 };
  },

  'dry-grass'(ground) {
    earth(ground, [0x4c4428, 0x665a38, 0x786c44], 0.004);
    thatch(ground, 1300, STRAW, 0.02);
    sward(ground, 220, [0x6c7838, 0x8e8844, 0xa8985a]);
    tufts(ground, {
      perM2: 60,
      levelM: [0.005, 0.02],
      blades: 46,
      lengthM: [0.05, 0.2],
      widthM: 0.0036,
      rise: 0.35,
      spreadM: 0.03,
      fan: 1.5,
      colours: [0x6c7440, 0x9c9050, 0xc8b880],
      roughness: 0.8,
    });
    return { occlusion: 0.6, bump: 0.18 };
  },

  flowers(ground) {
    earth(ground, TURF_SOIL, 0.004);
    sward(ground, 640, [0x58783c, 0x708844, 0x8c9854]);
    stamps(ground, {
      shape: LEAF,
      perM2: 120,
      levelM: [0.015, 0.04],
      sizeM: [0.03, 0.07],
      aspect: [0.4, 0.6],
      thickness: 0.2,
      colours: GREEN,
    });
    clumps(ground, 42, 0.14, [0x5c7c40, 0x788c48, 0x98a05c]);
    blossoms(ground, 80, 0.034, [0xd0d0c4, 0xe0dcd4], [0xd0a828]);
    blossoms(ground, 100, 0.028, [0xd0ac2c, 0xdcc444], [0xb08420]);
    blossoms(ground, 44, 0.026, [0x7468b4, 0xa870ac], [0x584880]);
    return { occlusion: 0.5, bump: 0.15 };
  },

  clover(ground) {
    earth(ground, [0x222e18, 0x344424], 0.004);
    sward(ground, 200, GREEN);
    for (const topM of [0.025, 0.045]) {
      stamps(ground, {
        shape: TREFOIL,
        perM2: 1100,
        levelM: [topM - 0.02, topM],
        on: add(ground.field(), noise(ground, 0.1, { octaves: 2 }), 0.008),
        sizeM: [0.026, 0.05],
        aspect: [0.8, 1],
        thickness: 0.3,
        tilt: 0.6,
        apart: 0.5,
        colours: CLOVER,
        roughness: 0.6,
      });
    }
    clumps(ground, 7, 0.14, GREEN);
    stamps(ground, {
      shape: BLOSSOM,
      perM2: 9,
      levelM: [0.06, 0.07],
      sizeM: [0.016, 0.025],
      colours: [0xc4c8b0, 0xc0a0a8],
    });
    return { occlusion: 0.6, bump: 0.3 };
  },

  'alpine-turf'(ground) {
    const tone = earth(ground, [0x40402a, 0x54543a, 0x686448], 0.004);
    const cushions = noise(ground, 0.1);
    stain(ground, {
      where: cushions,
      over: [0.2, -0.6],
      colours: [0x485428, 0x6c7438, 0x8c8c48],
      tone,
      roughness: 0.9,
      thicknessM: 0.005,
    });
    raise(ground, cushions, 0.004);
    const on = copy(ground.heightM);
    stamps(ground, {
      shape: SHARD,
      perM2: 45,
      on,
      levelM: [0, 0.006],
      sizeM: [0.025, 0.12],
      colours: GREY_STONE,
      grain: { field: tone, shade: 0.15, reliefM: 0.0005 },
    });
    thatch(ground, 350, STRAW, 0.02);
    tufts(ground, {
      perM2: 750,
      on,
      levelM: [0, 0.004],
      blades: 14,
      lengthM: [0.012, 0.045],
      widthM: 0.003,
      rise: 0.5,
      spreadM: 0.012,
      colours: [0x4c6c34, 0x748040, 0xa09858],
    });
    tufts(ground, {
      perM2: 34,
      on,
      levelM: [0.005, 0.01],
      blades: 70,
      lengthM: [0.025, 0.09],
      widthM: 0.003,
      rise: 0.5,
      colours: [0x587040, 0x848848, 0xb0a060],
    });
    return { occlusion: 0.45, bump: 0.25 };
  },

  marsh(ground) {
    const tone = earth(ground, [0x383822, 0x484a2e, 0x565a38], 0.003);
    const hummocks = noise(ground, 0.06, { gain: 0.55 });
    const where = curve(hummocks, [-3, 3], (value) => value + 0.1);
    raise(ground, hummocks, 0.01);
    stain(ground, {
      where,
      over: [-0.2, 0.6],
      colours: [0x384026, 0x505c34, 0x6c7440],
      tone,
      roughness: 0.7,
    });
    thatch(ground, 500, [0x484028, 0x6c643c, 0x887c4c], 0.006);
    fill(ground, { levelM: -0.002, opaqueM: 0.006, colours: [0x343c28, 0x3c442e], tone, roughness: 0.15 });
    stamps(ground, {
      shape: PEBBLE,
      perM2: 900,
      where: noise(ground, 0.05),
      levelM: [-0.002, -0.001],
      sizeM: [0.005, 0.01],
      thickness: 0.1,
      colours: GREEN,
    });
    tufts(ground, {
      perM2: 480,
      where,
      levelM: [0, 0.015],
      blades: 10,
      lengthM: [0.02, 0.07],
      widthM: 0.004,
      rise: 0.5,
      colours: GREEN,
    });
    tufts(ground, {
      perM2: 40,
      where,
      levelM: [0.005, 0.015],
      blades: 36,
      lengthM: [0.05, 0.19],
      widthM: 0.0042,
      rise: 0.4,
      fan: 1.8,
      spreadM: 0.03,
      colours: [0x486034, 0x687840, 0x989058],
    });
    return { occlusion: 0.35, bump: 0.2 };
  },
} satisfies Record<string, Recipe>;
