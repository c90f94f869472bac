import { PAGE_BORDER, SLOT_TEXELS } from '../../runtime/cache/virtual/layout.ts';
import { bumpedNormal } from '../../runtime/surface/reference/lighting.ts';
import { DistantShader, type PageOrder } from './shader.ts';

export const PAGE_IMAGE_BYTES = 4 * SLOT_TEXELS ** 2;

/** Two RGBA images of a slot: sRGB albedo and roughness, then the whole normal's x, z and y. */
export function bakePage(order: PageOrder): Uint8Array {
  const shader = new DistantShader(order);
  const images = new Uint8ClampedArray(2 * PAGE_IMAGE_BYTES).fill(255);
  const normal = [0.5, 0.5, 0.5];
  for (let row = 0, at = 0; row < SLOT_TEXELS; row++) {
    for (let column = 0; column < SLOT_TEXELS; column++, at += 4) {
      shader.shade(column - PAGE_BORDER, row - PAGE_BORDER);
      shader.writeColour(images, at);
      bumpedNormal(shader.surface, shader.slope, normal);
      for (let channel = 0; channel < 3; channel++)
        images[PAGE_IMAGE_BYTES + at + channel] = 127.5 * (1 + normal[(2 * channel) % 3]);
    }
  }
  return new Uint8Array(images.buffer);
}
