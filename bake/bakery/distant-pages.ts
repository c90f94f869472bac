import pLimit from 'p-limit';
import { availableParallelism } from 'node:os';
import { z } from 'zod';
import {
  DISTANT_FLAGS,
  PAGE_KIND_PREFIX,
  type StreamedKind,
} from '../../runtime/cache/virtual/streamed/format.ts';
import { REAL_TIME_FORMATS } from '../../runtime/gpu/formats.ts';
import { ECOLOGY_KIND } from '../../runtime/surface/ecology/format.ts';
import { levelAt, topLevelOf } from '../../runtime/surface/ecology/layout.ts';
import { MATERIAL_MAPS, PAINTED_SIZE_PX } from '../../runtime/surface/format.ts';
import { type TileAddress, unpackGround } from '../../runtime/world/format.ts';
import type { Retouch } from '../distance/retouches.ts';
import { type PageOrder, texelSizeM } from '../distance/shader.ts';
import { type Swatch, SWATCH_PX } from '../distance/swatches.ts';
import { codeKey } from '../keys/code-key.ts';
import { jobFile } from '../keys/job-file.ts';
import { groundBytes, sharedBytes, unpackPaint } from '../tiles/stored.ts';
import type { BakedWorld, Bakery } from './bakery.ts';

/** A key of the code that gathers a page's inputs, the ecology among them. */
const ORDER_CODE = codeKey('bake/bakery/distant-pages.js', jobFile('overlay'), jobFile('tile'));

const kindSchema = z
  .tuple([z.enum(['plain', ...REAL_TIME_FORMATS]), z.enum(['1', '2'])], z.enum(DISTANT_FLAGS))
  .transform(([format, maps, ...flags]): StreamedKind => {
    return { format, maps: Number(maps), look: DISTANT_FLAGS.filter((flag) => flags.includes(flag)) };
  });

/** The reverse of `pageKind`. */
export function parsePageKind(kind: string): StreamedKind | undefined {
  return kindSchema.safeParse(kind.slice(PAGE_KIND_PREFIX.length).split('-')).data;
}

type Source = Pick<StreamedKind, 'look'>;

function tilesUnder({ level, x, z }: TileAddress): TileAddress[] {
  if (level === 0) return [{ level, x, z }];
  return [0, 1, 2, 3].map((child) => ({ level: level - 1, x: 2 * x + (child & 1), z: 2 * z + (child >> 1) }));
}

/** One world's pages for the streamed virtual texture. */
export class DistantPages {
  private readonly bakery: Bakery;
  private readonly world: BakedWorld;
  private readonly retouches: Retouch[];
  /** By whether they include the regional variations. */
  private readonly swatches: Record<string, Promise<Swatch[]>> = {};

  constructor(bakery: Bakery, world: BakedWorld, retouches: Retouch[]) {
    this.bakery = bakery;
    this.world = world;
    this.retouches = retouches;
  }

  /** As `bakePage` lays them out, with the artist's changes. */
  async images(source: Source, address: TileAddress): Promise<Uint8Array> {
    const name = [ORDER_CODE, this.world.materials.manifest.id, ...source.look].join('-');
    const images = new Uint8Array(await this.world.page(name, address, () => this.order(source, address)));
    for (const retouch of this.retouches) await retouch.paint(images, address);
    return images;
  }

  async order({ look }: Source, address: TileAddress): Promise<PageOrder> {
    const regional = look.includes('regional');
    const [swatches, ecology, ...tiles] = await Promise.all([
      (this.swatches[String(regional)] ??= this.readSwatches(regional)),
      look.includes('ecology') ? this.ecologyOver(address) : undefined,
      ...tilesUnder(address).map(this.world.tile),
    ]);
    const sources = tiles.map((tile) => ({
      ...unpackGround(new Uint8Array(groundBytes(tile)).buffer),
      ...unpackPaint(tile),
    }));
    return { address, look, poi: this.world.layout.landmarks.poi, swatches, sources, ecology };
  }

  private async readSwatches(regional: boolean): Promise<Swatch[]> {
    const { materials: set } = this.world;
    const image = {
      format: 'raw',
      sizePx: PAINTED_SIZE_PX,
      step: Math.log2(PAINTED_SIZE_PX / SWATCH_PX),
    } as const;
    const swatches: Swatch[] = [];
    const used = set.manifest.materials.filter(({ variationOf }) => regional || variationOf === undefined);
    await pLimit(availableParallelism() + 1).map(used, async ({ id: material, repeatM }) => {
      const chains = await Promise.all(
        MATERIAL_MAPS.map((map) => this.bakery.material({ ...image, material, map }, set)),
      );
      // Shared, or each job would copy them all to its worker.
      const [colour, normal] = chains.map(sharedBytes);
      swatches[material] = { repeatM, colour, normal };
    });
    return swatches;
  }

  private async ecologyOver({ level, x, z }: TileAddress): Promise<PageOrder['ecology']> {
    const coarser = levelAt(topLevelOf(this.world.layout), Math.log2(texelSizeM(level)));
    const address = { level: coarser, x: x >> (coarser - level), z: z >> (coarser - level) };
    return { ...address, texels: await this.world.overlayTile(ECOLOGY_KIND, address) };
  }
}
