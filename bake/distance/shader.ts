import { SQUARE } from '../../runtime/blend/cells.ts';
import { PAGE_TEXELS } from '../../runtime/cache/virtual/layout.ts';
import type { DistantLook } from '../../runtime/cache/virtual/streamed/format.ts';
import { coatWithEcology, sampleEcologyTile } from '../../runtime/surface/ecology/reference.ts';
import { PALETTE } from '../../runtime/surface/palette.ts';
import { SURFACE_RANGES } from '../../runtime/surface/ranges.ts';
import { writeTriplanarShares } from '../../runtime/surface/reference/projection.ts';
import {
  type GroundTile,
  type Landmark,
  PAINT_SLOTS,
  type PaintTile,
  sampleIndex,
  TILE_CELLS,
  type TileAddress,
  tileSizeM,
} from '../../runtime/world/format.ts';
import { LIGHT_STEPS, SRGB_BYTES } from '../materials/mips.ts';
import { provinceAt, regionalId } from '../world/provinces.ts';
import { CHANNELS, DistantMaterial, type Swatch } from './swatches.ts';

/** All that a distant image is made from. */
export interface PageOrder {
  address: TileAddress;
  look: DistantLook;
  poi: Landmark;
  /** By material. */
  swatches: Swatch[];
  /** The four tiles under it, row by row, or else its own tile alone. */
  sources: (GroundTile & PaintTile)[];
  /** The tile that a page of this level reads at run time, if the look has ecology. */
  ecology?: TileAddress & { texels: Uint8Array };
}

export function texelSizeM(level: number): number {
  return tileSizeM(level) / PAGE_TEXELS;
}

/** Blends the tiles' paint as the reference picture does: between four samples, with triplanar cliffs if there are any. */
export class DistantShader {
  /** As of the last `shade`: a `Surface`, and the x and z of the ground's normal. */
  readonly surface = new Float64Array(CHANNELS);
  readonly slope = new Float64Array(2);
  private readonly order: PageOrder;
  private readonly texelM: number;
  private readonly perSide: number;
  private readonly hasCliffs: boolean;
  private readonly isRegional: boolean;
  private readonly materials: DistantMaterial[] = [];
  private readonly painted = new Float64Array(PALETTE.length);
  private readonly ids: number[] = [];
  /** The texel's x, height and z, and the shares of the projections along them. */
  private readonly point = new Float64Array(3);
  private readonly shares = Float64Array.of(0, 1, 0);
  private readonly ecologyTexel = new Float64Array(4);

  constructor(order: PageOrder) {
    this.order = order;
    this.texelM = texelSizeM(order.address.level);
    this.perSide = Math.sqrt(order.sources.length);
    this.hasCliffs = order.look.includes('cliffs');
    this.isRegional = order.look.includes('regional');
  }

  /** The texel may lie in a page's border, which the tiles' aprons cover. */
  shade(column: number, row: number): void {
    const { order, point, shares, surface, painted, texelM } = this;
    point[0] = (order.address.x * PAGE_TEXELS + column + 0.5) * texelM;
    point[2] = (order.address.z * PAGE_TEXELS + row + 0.5) * texelM;
    const count = this.readTile(column, row);
    if (this.hasCliffs) writeTriplanarShares(this.slope, shares);
    const province = this.isRegional ? provinceAt(order.poi, point[0], point[2]) : -1;
    surface.fill(0);
    for (let index = 0; index < count; index++) {
      const id = this.ids[index];
      const material = this.materialOf(province < 0 ? id : regionalId(id, province));
      material.addTo(surface, point[0], point[2], painted[id] * shares[1]);
      if (shares[0] > 0) material.addTo(surface, point[2], -point[1], painted[id] * shares[0]);
      if (shares[2] > 0) material.addTo(surface, point[0], -point[1], painted[id] * shares[2]);
      painted[id] = 0;
    }
    if (!order.ecology) return;
    const { level, x, z, texels } = order.ecology;
    const cellM = 1 << level;
    sampleEcologyTile(
      texels,
      point[0] / cellM - x * TILE_CELLS,
      point[2] / cellM - z * TILE_CELLS,
      this.ecologyTexel,
    );
    coatWithEcology(surface, this.ecologyTexel, texelM);
  }

  /** Writes albedo in sRGB, and roughness. */
  writeColour(rgba: Uint8ClampedArray, at: number): void {
    for (let channel = 0; channel < 3; channel++)
      rgba[at + channel] = SRGB_BYTES[(Math.min(this.surface[channel], 1) * LIGHT_STEPS + 0.5) | 0];
    rgba[at + 3] = 255 * this.surface[3];
  }

  /** Fills in the height, the slope and the painted weights. Returns how many of `ids` have any. */
  private readTile(column: number, row: number): number {
    const { perSide, point, slope, painted, ids } = this;
    const cellsPerTexel = (TILE_CELLS * perSide) / PAGE_TEXELS;
    const east = Number(perSide > 1 && column >= PAGE_TEXELS / 2);
    const south = Number(perSide > 1 && row >= PAGE_TEXELS / 2);
    const { heightsM, light, materials, weights } = this.order.sources[2 * south + east];
    const x = (column + 0.5) * cellsPerTexel - east * TILE_CELLS;
    const z = (row + 0.5) * cellsPerTexel - south * TILE_CELLS;
    const first = sampleIndex(Math.floor(x), Math.floor(z));
    const across = x - Math.floor(x);
    const down = z - Math.floor(z);
    let count = 0;
    point[1] = slope[0] = slope[1] = 0;
    for (let corner = 0; corner < 4; corner++) {
      const sample = first + SQUARE[corner];
      const share = (corner & 1 ? across : 1 - across) * (corner & 2 ? down : 1 - down);
      point[1] += share * heightsM[sample];
      slope[0] += share * (light[4 * sample] / 127.5 - 1);
      slope[1] += share * (light[4 * sample + 1] / 127.5 - 1);
      for (let slot = sample * PAINT_SLOTS; slot < (sample + 1) * PAINT_SLOTS && weights[slot] > 0; slot++) {
        if (painted[materials[slot]] === 0) ids[count++] = materials[slot];
        painted[materials[slot]] += (share / 255) * weights[slot];
      }
    }
    return count;
  }

  private materialOf(id: number): DistantMaterial {
    const { swatches, look } = this.order;
    return (this.materials[id] ??= new DistantMaterial(
      swatches[id],
      look.includes('farTiling') ? SURFACE_RANGES.FAR_REPEATS : 1,
      this.texelM,
    ));
  }
}
