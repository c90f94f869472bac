import type { StreamedKind } from '../../runtime/cache/virtual/streamed/format.ts';
import type { BlockFormat, ImageFormat } from '../../runtime/gpu/formats.ts';
import type { Material, MaterialMap } from '../../runtime/surface/format.ts';
import type { Landmark, PaintTile, TileAddress } from '../../runtime/world/format.ts';
import type { BlendCopy } from '../blends/copy.ts';
import type { FarBakeOrder } from '../distance/far-bake.ts';
import type { PageOrder } from '../distance/shader.ts';
import type { MeshOrder } from '../meshes/order.ts';
import type { Grid } from '../world/grid.ts';
import type { PaintGrid } from '../world/paint/imported.ts';
import type { Terrain } from '../world/terrain.ts';

export type Job =
  | { kind: 'terrain'; seed: number; heights?: Grid; painting?: PaintGrid }
  | { kind: 'tile'; terrain: Terrain; address: TileAddress }
  | {
      kind: 'control';
      encoding: string;
      own?: BlendCopy;
      paint: PaintTile;
      materials: Material[];
      poi: Landmark;
      address: TileAddress;
    }
  | { kind: 'overlay'; terrain: Terrain; address: TileAddress; overlay: string }
  | { kind: 'page'; order: PageOrder }
  | { kind: 'encoded-page'; images: Uint8Array; streamed: StreamedKind }
  | { kind: 'far-bake'; order: FarBakeOrder }
  | { kind: 'mesh'; order: MeshOrder }
  | { kind: 'material'; material: number; texels?: Uint8Array }
  | { kind: 'compressed'; raw: Uint8Array; map: MaterialMap; format: BlockFormat; sizePx: number }
  | { kind: 'variation'; raw: Uint8Array; material: number; format: ImageFormat; sizePx: number };

export type JobOf<Kind extends Job['kind']> = Extract<Job, { kind: Kind }>;
