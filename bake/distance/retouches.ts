/** An artist's images of the whole world, which replace the baked pages wherever they are opaque. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { PAGE_BORDER, PAGE_TEXELS, SLOT_TEXELS } from '../../runtime/cache/virtual/layout.ts';
import type { TileAddress, WorldManifest } from '../../runtime/world/format.ts';
import { WorldError } from '../errors.ts';
import { failing } from '../world/folder.ts';
import { clamp } from '../world/maths.ts';
import { PAGE_IMAGE_BYTES } from './page.ts';
import { texelSizeM } from './shader.ts';

/** In the order of a page's images. */
export const DISTANT_MAPS = ['colour', 'normal'] as const;
export const MAX_RETOUCH_SIDE_PX = 8192;
/** An image may be a pixel or so out of the world's proportions, as rounding leaves it. */
const ASPECT_TOLERANCE = 0.02;

type Extent = Pick<WorldManifest, 'sizeXM' | 'sizeZM'>;

interface Image {
  data: Uint8Array;
  info: { width: number; height: number };
}

export class Retouch {
  readonly file: Uint8Array;
  /** An index into `DISTANT_MAPS`. */
  readonly map: number;
  private readonly extent: Extent;
  /** By level: the image, no finer than that level's pages. */
  private readonly levels: Promise<Image>[] = [];

  private constructor(file: Uint8Array, map: number, extent: Extent) {
    this.file = file;
    this.map = map;
    this.extent = extent;
  }

  /** Those that a world's folder has. */
  static async readAll(dir: string, extent: Extent): Promise<Retouch[]> {
    const found = DISTANT_MAPS.map(async (name, map) => {
      const path = join(dir, `distance-${name}.png`);
      const file = await readFile(path).catch((error) =>
        error.code === 'ENOENT' ? undefined : failing(`read ${path}`)(error),
      );
      if (!file) return [];
      await checkImage(file, path, extent).catch(failing(`read ${path}`));
      return [new Retouch(file, map, extent)];
    });
    return (await Promise.all(found)).flat();
  }

  async paint(images: Uint8Array, { level, x, z }: TileAddress): Promise<void> {
    const { data, info } = await (this.levels[level] ??= this.shrink(level));
    const texelM = texelSizeM(level);
    const place = (page: number, texel: number, sizeM: number, pixels: number): number =>
      clamp(
        (((page * PAGE_TEXELS - PAGE_BORDER + texel + 0.5) * texelM) / sizeM) * pixels - 0.5,
        0,
        pixels - 1,
      );

    for (let texel = 0; texel < SLOT_TEXELS ** 2; texel++) {
      const column = place(x, texel % SLOT_TEXELS, this.extent.sizeXM, info.width);
      const row = place(z, Math.floor(texel / SLOT_TEXELS), this.extent.sizeZM, info.height);
      const first = this.map * PAGE_IMAGE_BYTES + 4 * texel;
      const changes = [0, 0, 0];
      for (let corner = 0; corner < 4; corner++) {
        const [east, south] = [corner & 1, corner >> 1];
        const share = (east ? column % 1 : 1 - (column % 1)) * (south ? row % 1 : 1 - (row % 1));
        if (share === 0) continue;
        const at = 4 * ((Math.floor(row) + south) * info.width + Math.floor(column) + east);
        for (let channel = 0; channel < 3; channel++)
          changes[channel] += ((share * data[at + 3]) / 255) * (data[at + channel] - images[first + channel]);
      }
      for (let channel = 0; channel < 3; channel++) images[first + channel] += Math.round(changes[channel]);
    }
  }

  private shrink(level: number): Promise<Image> {
    const [width, height] = [this.extent.sizeXM, this.extent.sizeZM].map((sizeM) =>
      Math.ceil(sizeM / texelSizeM(level)),
    );
    return sharp(this.file, { ignoreIcc: true })
      .resize({ width, height, fit: 'fill', withoutEnlargement: true, kernel: 'linear' })
      .toColourspace('srgb')
      .ensureAlpha()
      .raw({ depth: 'uchar' })
      .toBuffer({ resolveWithObject: true });
  }
}

async function checkImage(file: Uint8Array, path: string, { sizeXM, sizeZM }: Extent): Promise<void> {
  const { width, height } = await sharp(file, { limitInputPixels: false }).metadata();
  if (Math.max(width, height) > MAX_RETOUCH_SIDE_PX)
    throw new WorldError(
      `${path} is ${width} × ${height}, and a side may have ${MAX_RETOUCH_SIDE_PX} pixels.`,
    );
  if (Math.abs(Math.log((width * sizeZM) / (height * sizeXM))) > ASPECT_TOLERANCE)
    throw new WorldError(
      `${path} is ${width} × ${height}, but must cover the whole world of ${sizeXM} × ${sizeZM} m.`,
    );
  // The header of a file that was cut short still reads.
  await sharp(file).resize(1, 1).toBuffer();
}
