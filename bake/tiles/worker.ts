import type { StreamedKind } from '../../runtime/cache/virtual/streamed/format.ts';
import { type BlockFormat, MATERIAL_MAPS } from '../../runtime/surface/format.ts';
import type { TileAddress } from '../../runtime/world/format.ts';
import { encodePage } from '../distance/encode.ts';
import { bakeFarTile, type FarBakeOrder } from '../distance/far-bake.ts';
import { bakePage, type PageOrder } from '../distance/page.ts';
import { bakeMaterial, compressChain } from '../materials/index.ts';
import { bakeMesh } from '../meshes/bake.ts';
import type { MeshOrder } from '../meshes/order.ts';
import { OVERLAYS } from '../overlays.ts';
import { recolour } from '../regional/recolour.ts';
import { generateHeights } from '../world/generate/index.ts';
import type { Grid } from '../world/grid.ts';
import { type PaintGrid, paintLevels } from '../world/paint/imported.ts';
import { survey } from '../world/survey/index.ts';
import type { Terrain } from '../world/terrain.ts';
import { packTerrain, packTile } from './stored.ts';
import { bakeTile } from './tile.ts';

export type Job =
  | { kind: 'terrain'; seed: number; heights?: Grid; painting?: PaintGrid }
  | { kind: 'tile'; terrain: Terrain; address: TileAddress; overlay?: string }
  | { kind: 'page'; terrain: Terrain; order: PageOrder }
  | { kind: 'encoded-page'; images: Uint8Array; streamed: StreamedKind }
  | { kind: 'far-bake'; order: FarBakeOrder }
  | { kind: 'mesh'; order: MeshOrder }
  | { kind: 'material'; material: number; format: BlockFormat; sizePx: number; texels?: Uint8Array }
  | { kind: 'variation'; material: number; format: BlockFormat; sizePx: number; original: Uint8Array };

export default function work(job: Job): Uint8Array | Promise<Uint8Array> {
  switch (job.kind) {
    case 'terrain':
      return packTerrain({
        ...survey(job.heights ?? generateHeights(job.seed), job.seed),
        painting: job.painting && paintLevels(job.painting),
      });
    case 'tile':
      if (job.overlay) return OVERLAYS[job.overlay](job.terrain, job.address);
      return packTile(bakeTile(job.terrain, job.address));
    case 'page':
      return bakePage(job.terrain, job.order);
    case 'encoded-page':
      return encodePage(job.images, job.streamed);
    case 'far-bake':
      return bakeFarTile(job.order);
    case 'mesh':
      return bakeMesh(job.order);
    case 'variation':
      return recolour(job.original, job.format, job.sizePx, job.material);
    case 'material': {
      const { material, format, sizePx, texels } = job;
      const maps = texels
        ? {
            colour: compressChain(texels.subarray(0, texels.length / 2), 'colour', format, sizePx),
            normal: compressChain(texels.subarray(texels.length / 2), 'normal', format, sizePx),
          }
        : bakeMaterial(material, format, sizePx);
      return Buffer.concat(MATERIAL_MAPS.map((map) => maps[map]));
    }
  }
}
