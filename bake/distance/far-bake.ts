import { BAKE_MIPS, BAKE_TEXELS, BASE_BYTES } from '../../runtime/cache/far-bake/format.ts';
import { meanAlbedo } from '../../runtime/cache/far-bake/reference.ts';
import type { StreamedKind } from '../../runtime/cache/virtual/streamed/format.ts';
import type { Material } from '../../runtime/surface/format.ts';
import { PAINT_SLOTS, type PaintTile, TILE_TEXELS } from '../../runtime/world/format.ts';
import { linearToSrgb } from '../materials/colour.ts';
import { regionalPaint } from '../world/provinces.ts';
import { encodePage } from './encode.ts';
import { DistantShader, type PageOrder } from './shader.ts';

/** All that a baked tile depends on, so that it is baked again only when some of this changes. */
export interface FarBakeOrder extends PageOrder {
  kind: StreamedKind;
  /** By ID. */
  colours: Material['colour'][];
  paint: PaintTile;
}

function bakeBase({ paint, look, poi, address, colours }: FarBakeOrder): Uint8Array {
  const { materials, weights } = look.includes('regional') ? regionalPaint(paint, poi, address) : paint;
  const means = colours.map((colour) => meanAlbedo({ colour }));
  const base = new Uint8ClampedArray(BASE_BYTES).fill(255);
  for (let sample = 0; sample < TILE_TEXELS; sample++) {
    for (let channel = 0; channel < 3; channel++) {
      let light = 0;
      for (let slot = sample * PAINT_SLOTS; slot < (sample + 1) * PAINT_SLOTS; slot++)
        if (weights[slot] > 0) light += (weights[slot] / 255) * means[materials[slot]][channel];
      base[4 * sample + channel] = linearToSrgb(light);
    }
  }
  return new Uint8Array(base.buffer);
}

/** Two RGBA images: sRGB albedo and roughness, then the bump's x and z. */
function bakeImages(order: FarBakeOrder): Uint8Array {
  const shader = new DistantShader(order);
  const images = new Uint8ClampedArray(2 * 4 * BAKE_TEXELS ** 2).fill(255);
  for (let texel = 0; texel < BAKE_TEXELS ** 2; texel++) {
    shader.shade(texel % BAKE_TEXELS, Math.floor(texel / BAKE_TEXELS));
    shader.writeColour(images, 4 * texel);
    for (let axis = 0; axis < 2; axis++)
      images[images.length / 2 + 4 * texel + axis] = 255 * shader.surface[4 + axis];
  }
  return new Uint8Array(images.buffer);
}

/** runtime/cache/far-bake/format.ts gives the layout. */
export function bakeFarTile(order: FarBakeOrder): Uint8Array {
  return Buffer.concat([bakeBase(order), encodePage(bakeImages(order), order.kind, BAKE_MIPS)]);
}
