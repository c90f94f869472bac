import type { DecalName } from '../../runtime/surface/decals/format.ts';
import { stoneHeight, stoneReach } from '../../runtime/surface/decals/stone-shapes.ts';
import { cells } from '../materials/fields/cells.ts';
import { copy, add, ease, type Field, saturate } from '../materials/fields/field.ts';
import { noise, warp } from '../materials/fields/noise.ts';
import type { Ground } from '../materials/ground.ts';
import { base, raise, shade, stain } from '../materials/layers/coats.ts';
import { BOULDER, PEBBLE, SHARD } from '../materials/layers/shapes.ts';
import { stamps } from '../materials/layers/stamps.ts';
import { earth, GREY_STONE, grit, MOSS } from '../materials/recipes/common.ts';

export interface DecalRecipe {
  /** The usual size of the image on the ground. */
  sizeM: number;
  /** Paints all of the ground, so that no other colour bleeds into the edges, and returns its opacity. */
  paint(ground: Ground, variant: number): Field;
}

/** `valueAt` gets u and v from -0.5 to 0.5. */
function drawField(ground: Ground, valueAt: (u: number, v: number, texel: number) => number): Field {
  const { sizePx } = ground;
  const field = ground.field();
  for (let z = 0, texel = 0; z < sizePx; z++)
    for (let x = 0; x < sizePx; x++, texel++)
      field[texel] = valueAt((x + 0.5) / sizePx - 0.5, (z + 0.5) / sizePx - 0.5, texel);
  return field;
}

/** 1 within, and 0 at the image's border. */
function margin(u: number, v: number): number {
  return ease((0.49 - Math.hypot(u, v)) / 0.06);
}

function tarmac(ground: Ground, colours: number[], chipsPerM2: number): void {
  const field = grit(ground);
  base(ground, {
    colours,
    tone: add(noise(ground, 0.012, { gain: 1 }), noise(ground, 0.06), 0.15),
    roughness: 0.8,
  });
  raise(ground, field, 0.0005);
  const chips = [0x3c3c3e, 0x5c5a58, 0x74706a, 0x8c8880];
  stamps(ground, {
    shape: SHARD,
    perM2: chipsPerM2,
    levelM: [0, 0.0006],
    sizeM: [0.008, 0.022],
    thickness: 0.2,
    colours: chips,
  });
}

/** Dark grooves along the edges of cells, as wide as `widthAt` says. */
function grooves(
  ground: Ground,
  cellM: number,
  widthAt: (u: number, v: number, texel: number) => number,
): Field {
  const { edgeM } = cells(ground, {
    sizeM: cellM,
    warp: warp(ground, cellM / 3, cellM / 22, { gain: 0.62 }),
  });
  const tone = noise(ground, 0.1);
  base(ground, { colours: [0x161412, 0x24201a, 0x343c1c], tone, roughness: 0.95 });
  const inside = drawField(ground, (u, v, texel) => {
    const widthM = widthAt(u, v, texel) * margin(u, v) * (1 + 0.3 * tone[texel]);
    return saturate((widthM - edgeM[texel]) / ground.texelM + Math.min(widthM / ground.texelM, 0.5));
  });
  raise(ground, inside, -0.004);
  return inside;
}

export const DECAL_RECIPES: Record<DecalName, DecalRecipe> = {
  asphalt: {
    sizeM: 1,
    paint(ground) {
      tarmac(ground, [0x4a4b4a, 0x595956, 0x686762], 3000);
      return ground.field().fill(1);
    },
  },

  verge: {
    sizeM: 1.5,
    paint(ground) {
      earth(ground, [0x645c48, 0x7a725c, 0x8e8872], 0.001);
      const soilM = copy(ground.heightM);
      stamps(ground, {
        shape: SHARD,
        perM2: 900,
        levelM: [0, 0.003],
        sizeM: [0.016, 0.06],
        colours: GREY_STONE,
      });
      const ragged = noise(ground, 0.2, { gain: 0.7 });
      return drawField(ground, (u, _v, texel) => {
        const reach = 0.27 + 0.04 * ragged[texel] + (ground.heightM[texel] > soilM[texel] ? 0.1 : 0);
        return ease((reach - Math.abs(u)) / 0.14 + 0.4) * ease((0.5 - Math.abs(u)) / 0.05);
      });
    },
  },

  line: {
    sizeM: 1,
    paint(ground) {
      const wear = noise(ground, 0.1, { gain: 0.95 });
      base(ground, { colours: [0xa89860, 0xc8b878, 0xd8cc98], tone: wear, roughness: 0.7 });
      raise(ground, grit(ground), 0.0003);
      return drawField(
        ground,
        (u, _v, texel) => ease((0.06 - Math.abs(u)) / 0.008) * ease(1.7 + 1.2 * wear[texel]),
      );
    },
  },

  patch: {
    sizeM: 1.5,
    paint(ground) {
      tarmac(ground, [0x3c3e3e, 0x484948, 0x545452], 900);
      const ragged = noise(ground, 0.2, { gain: 0.6 });
      const inside = drawField(
        ground,
        (u, v, texel) => Math.min(0.3 - Math.abs(u), 0.44 - Math.abs(v)) + 0.006 * ragged[texel],
      );
      stain(ground, {
        where: inside,
        over: [0.03, 0.015],
        colours: [0x2a2b2a, 0x363634],
        tone: ragged,
        roughness: 0.55,
        thicknessM: 0.002,
      });
      return inside.map((value) => ease(value / 0.008));
    },
  },

  dust: {
    sizeM: 2,
    paint(ground) {
      earth(ground, [0x625e52, 0x6e685a, 0x787262], 0.0006);
      const drifts = noise(ground, 0.5, { gain: 0.7 });
      return drawField(
        ground,
        (u, v, texel) => 0.8 * ease(1.15 - 2.8 * Math.hypot(u, v) + 0.2 * drifts[texel]) * margin(u, v),
      );
    },
  },

  crack: {
    sizeM: 2,
    paint: (ground) =>
      grooves(ground, 0.5, (u, v) => 0.021 * saturate(1.35 - 1.7 * Math.abs(u) - 3.2 * Math.abs(v))),
  },

  crazing: {
    sizeM: 1.5,
    paint(ground) {
      const patchy = noise(ground, 0.4);
      return grooves(
        ground,
        0.14,
        (u, v, texel) => 0.01 * saturate(1.3 - 2.8 * Math.hypot(u, v) + 0.2 * patchy[texel]),
      );
    },
  },

  pebbles: {
    sizeM: 1,
    paint(ground) {
      const field = grit(ground);
      base(ground, { colours: GREY_STONE, tone: ground.field(), roughness: 0.85 });
      const where = drawField(ground, (u, v) => 3 - 8 * Math.hypot(u, v));
      const loose = {
        where,
        colours: GREY_STONE,
        levelM: [0.002, 0.004],
        apart: 1.1,
        grain: { field, shade: 0.12, reliefM: 0.0003 },
      } as const;
      stamps(ground, { ...loose, shape: BOULDER, perM2: 45, sizeM: [0.07, 0.17] });
      stamps(ground, { ...loose, shape: PEBBLE, perM2: 330, sizeM: [0.025, 0.07] });
      return drawField(ground, (u, v, texel) => saturate(ground.heightM[texel] / 0.002) * margin(u, v));
    },
  },

  stone: {
    sizeM: 1,
    paint(ground, variant) {
      const tone = noise(ground, 0.15, { gain: 0.75 });
      const field = grit(ground);
      const reach = drawField(ground, (u, v) => stoneReach(variant, u, v));
      base(ground, {
        colours: variant % 2 ? [0x5e5a54, 0x7c766c, 0x968e80] : [0x58585a, 0x747472, 0x908e88],
        tone,
        roughness: 0.8,
      });
      shade(ground, field, 0.14);
      stain(ground, {
        where: noise(ground, 0.08, { gain: 0.8 }),
        over: [1, 1.4],
        opacity: 0.7,
        colours: [0x98986c, 0xb0b0a0],
        tone,
        roughness: 0.95,
      });
      stain(ground, {
        where: add(noise(ground, 0.2, { gain: 0.8 }), reach, 2),
        over: [2.1, 2.9],
        opacity: 0.7,
        colours: MOSS,
        tone: field,
        roughness: 0.95,
      });
      stain(ground, {
        where: reach,
        over: [0.88, 1.02],
        opacity: 0.85,
        colours: [0x201c14, 0x302a1e],
        tone,
        roughness: 0.95,
      });
      raise(
        ground,
        drawField(ground, (u, v) => stoneHeight(variant, u, v)),
        ground.repeatM,
      );
      raise(ground, noise(ground, 0.12, { gain: 0.6 }), 0.004);
      return drawField(
        ground,
        (u, v, texel) => ease((1.13 - reach[texel]) / 0.13) * margin(0.95 * u, 0.95 * v),
      );
    },
  },

  puddle: {
    sizeM: 2,
    paint(ground) {
      const shore = noise(ground, 0.5, { gain: 0.45 });
      const depth = drawField(
        ground,
        (u, v, texel) => 1 - Math.hypot(u / 0.33, v / 0.25) + 0.17 * shore[texel],
      );
      const tone = noise(ground, 0.5, { gain: 0.3 });
      base(ground, { colours: [0x201a12, 0x2a2218], tone, roughness: 0.55 });
      // A reflection would cost the base pass arithmetic, so the water takes the sky's colour as its own.
      stain(ground, {
        where: depth,
        over: [0, 0.12],
        colours: [0x46586a, 0x5a6e82, 0x708294],
        tone,
        roughness: 0.12,
      });
      return drawField(
        ground,
        (u, v, texel) =>
          (0.6 * ease(1 + depth[texel] / 0.4) + 0.25 * ease(depth[texel] / 0.4)) * margin(u, v),
      );
    },
  },
};
