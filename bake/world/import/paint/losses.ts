/** How far each blend's encoding strays from a painting. */
import { mixOf, type TwinnedBlend } from '../../../../runtime/blend/blend.ts';
import { reference } from '../../../../runtime/blend/reference/reference.ts';
import { BLENDS } from '../../../../runtime/blend/registry.ts';
import { fourLayerSplat } from '../../../../runtime/blend/splat/splat.ts';
import type { MaterialsById } from '../../../../runtime/surface/format.ts';
import { PALETTE } from '../../../../runtime/surface/palette.ts';
import {
  type Mix,
  type PaintTile,
  TILE_APRON,
  TILE_CELLS,
  TILE_SAMPLES,
  TILE_TEXELS,
} from '../../../../runtime/world/format.ts';
import { mirror } from '../../maths.ts';
import { random } from '../../noise.ts';
import { addPaint, blankPaint, type PaintGrid, paintLevels, type PaintLevels } from '../../paint/imported.ts';
import { writeStrongest } from '../../paint/weights.ts';
import type { Extent } from '../heightmap.ts';

const TILES_A_SIDE = 8;
const POINTS_A_TILE = 512;
/** A point with more of its weight than this on the wrong materials looks different. */
export const VISIBLE_LOSS = 0.25;

const MEASURED: TwinnedBlend[] = [
  ...Object.values(BLENDS).filter((blend) => blend !== BLENDS.floor),
  fourLayerSplat,
];

export interface BlendLoss {
  blend: string;
  /** The mean share of a point's weight that goes to the wrong materials. */
  weightShare: number;
  /** The share of points where that is above `VISIBLE_LOSS`. */
  groundShare: number;
}

function finestTile(
  levels: PaintLevels,
  { sizeXM, sizeZM }: Extent,
  westM: number,
  northM: number,
): PaintTile {
  const tile = blankPaint(TILE_TEXELS);
  const dense = new Float64Array(PALETTE.length);
  for (let index = 0; index < TILE_TEXELS; index++) {
    const xM = westM + (index % TILE_SAMPLES) - TILE_APRON;
    const zM = northM + Math.floor(index / TILE_SAMPLES) - TILE_APRON;
    addPaint(levels, mirror(xM, sizeXM), mirror(zM, sizeZM), 1, dense);
    writeStrongest(dense, tile, index);
  }
  return tile;
}

function misplaced(wanted: Mix, drawn: Mix): number {
  let share = 0;
  for (const [material, weight] of wanted) share += Math.max(weight - (drawn.get(material) ?? 0), 0);
  return share;
}

/** The corners of whole tiles, evenly spread along a side. */
function spread(sizeM: number): number[] {
  const tiles = Math.floor(sizeM / TILE_CELLS);
  const count = Math.min(tiles, TILES_A_SIDE);
  return Array.from(
    { length: count },
    (_, place) => TILE_CELLS * Math.floor(((place + 0.5) * tiles) / count),
  );
}

/** Runs the real encoders on level-0 tiles from all over the world. */
export function blendLosses(painting: PaintGrid, extent: Extent, byId: MaterialsById): BlendLoss[] {
  const levels = paintLevels(painting, 1);
  const corners = spread(extent.sizeZM).flatMap((zM) => spread(extent.sizeXM).map((xM) => [xM, zM]));
  const points = corners.length * POINTS_A_TILE;
  const losses = MEASURED.map(({ name }) => ({ blend: name, weightShare: 0, groundShare: 0 }));
  corners.forEach(([westM, northM], tile) => {
    const paint = { ...finestTile(levels, extent, westM, northM), level: 0 };
    const [exact, ...encoded] = [reference, ...MEASURED].map((blend) => blend.encode(paint, byId));
    for (let point = 0; point < POINTS_A_TILE; point++) {
      const [x, z] = [0, 1].map((axis) => TILE_CELLS * random(tile, point, axis));
      const wanted = mixOf(reference.mixAt(exact, x, z, 0));
      MEASURED.forEach((blend, place) => {
        const share = misplaced(wanted, mixOf(blend.mixAt(encoded[place], x, z, 0)));
        losses[place].weightShare += share / points;
        if (share > VISIBLE_LOSS) losses[place].groundShare += 1 / points;
      });
    }
  });
  return losses;
}
