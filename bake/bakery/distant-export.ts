import { join } from 'node:path';
import sharp from 'sharp';
import { PAGE_BORDER, PAGE_TEXELS, SLOT_TEXELS } from '../../runtime/cache/virtual/layout.ts';
import { FIRST_STREAMED_LEVEL, LOOK_FLAGS } from '../../runtime/cache/virtual/streamed/format.ts';
import { PAGE_IMAGE_BYTES } from '../distance/page.ts';
import { DISTANT_MAPS, MAX_RETOUCH_SIDE_PX } from '../distance/retouches.ts';
import { texelSizeM } from '../distance/shader.ts';
import { WorldError } from '../errors.ts';
import { folderFor } from '../world-folder.ts';
import { failing } from '../world/folder.ts';
import { recipeFor, type WorldSource } from '../world/source.ts';
import { type BakerOptions, Bakery } from './bakery.ts';
import { DistantPages } from './distant-pages.ts';

const DEFAULT_SIDE_PX = 2560;

export interface ExportOptions extends BakerOptions {
  /** For a generated world, the folder to make for it. */
  out?: string;
  /** The longer side, at most. */
  sidePx?: number;
}

export interface ExportedImages {
  dir: string;
  files: string[];
  widthPx: number;
  heightPx: number;
  texelM: number;
}

/** Writes the baked pages of one level, without an artist's changes, as images of the whole world. */
export async function exportDistance(source: WorldSource, options: ExportOptions): Promise<ExportedImages> {
  const { sidePx = DEFAULT_SIDE_PX } = options;
  if (!(sidePx >= PAGE_TEXELS && sidePx <= MAX_RETOUCH_SIDE_PX))
    throw new WorldError(`--side is from ${PAGE_TEXELS} to ${MAX_RETOUCH_SIDE_PX} pixels.`);
  const dir = await folderFor(source, options.out);
  const bakery = new Bakery(options);
  try {
    const world = await bakery.world(await recipeFor(source));
    const { sizeXM, sizeZM } = world.layout;
    let level = FIRST_STREAMED_LEVEL;
    while (Math.max(sizeXM, sizeZM) / texelSizeM(level) > sidePx) level++;
    const [width, height] = [sizeXM, sizeZM].map((sizeM) => Math.round(sizeM / texelSizeM(level)));
    const pictures = await assemble(new DistantPages(bakery, world, []), level, width, height);
    const files = DISTANT_MAPS.map((name) => join(dir, `distance-${name}.baked.png`));
    for (const [map, file] of files.entries()) {
      const image = sharp(pictures[map], { raw: { width, height, channels: 4 } });
      await image
        .removeAlpha()
        .toFile(file)
        .catch(failing(`write ${file}`));
    }
    return { dir, files, widthPx: width, heightPx: height, texelM: texelSizeM(level) };
  } finally {
    await bakery.close();
  }
}

async function assemble(
  pages: DistantPages,
  level: number,
  width: number,
  height: number,
): Promise<Uint8Array[]> {
  const pictures = DISTANT_MAPS.map(() => new Uint8Array(4 * width * height));
  const source = { look: [...LOOK_FLAGS] };
  for (let z = 0; z * PAGE_TEXELS < height; z++) {
    const row = Array.from({ length: Math.ceil(width / PAGE_TEXELS) }, (_, x) =>
      pages.images(source, { level, x, z }),
    );
    for (const [x, images] of (await Promise.all(row)).entries()) {
      const bytes = 4 * Math.min(PAGE_TEXELS, width - x * PAGE_TEXELS);
      for (let line = 0; line < Math.min(PAGE_TEXELS, height - z * PAGE_TEXELS); line++) {
        const to = 4 * ((z * PAGE_TEXELS + line) * width + x * PAGE_TEXELS);
        pictures.forEach((picture, map) => {
          const from = map * PAGE_IMAGE_BYTES + 4 * ((line + PAGE_BORDER) * SLOT_TEXELS + PAGE_BORDER);
          picture.set(images.subarray(from, from + bytes), to);
        });
      }
    }
  }
  return pictures;
}
