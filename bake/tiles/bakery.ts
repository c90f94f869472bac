import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import type { StreamedKind } from '../../runtime/cache/virtual/streamed/format.ts';
import { chainBytes, MATERIAL_MAPS, type MaterialImage } from '../../runtime/surface/format.ts';
import { type TileAddress, tileSizeM, type WorldManifest } from '../../runtime/world/format.ts';
import type { PageOrder } from '../distance/page.ts';
import { MATERIAL_MANIFEST } from '../materials/index.ts';
import { WorldMaterials } from '../materials/world-materials.ts';
import type { MeshOrder } from '../meshes/order.ts';
import { OVERLAY_CODE } from '../overlays.ts';
import { variationWithId } from '../regional/variations.ts';
import type { WorldRecipe } from '../world/source.ts';
import type { Terrain } from '../world/terrain.ts';
import { bakerFingerprint, fingerprint, shortHash, WORKER_FILE } from './build.ts';
import { DiskCache } from './cache.ts';
import { TERRAIN_FILE, unpackTerrain } from './stored.ts';
import type { Job } from './worker.ts';

/** How many have been made so far. Those found in the cache do not count. */
export interface BakeProgress {
  tiles: number;
  materials: number;
}

export interface BakerOptions {
  cacheDir: string;
  onProgress?(progress: BakeProgress): void;
}

export interface BakedWorld {
  /** Changes whenever any ground or paint would. */
  key: string;
  /** Changes whenever the code of any overlay does. */
  overlayKey: string;
  layout: Omit<WorldManifest, 'id' | 'name'>;
  heightRange: Pick<Terrain, 'lowestM' | 'highestM'>;
  materials: WorldMaterials;
  tile(address: TileAddress): Promise<Uint8Array>;
  /** `overlay` is one of `OVERLAYS`. */
  overlayTile(overlay: string, address: TileAddress): Promise<Uint8Array>;
  /** `look` names whatever else than the address is in the order, which is made only if the cache lacks the page. */
  page(look: string, address: TileAddress, order: () => Promise<PageOrder>): Promise<Uint8Array>;
}

function summarise({
  sizeXM,
  sizeZM,
  landmarks,
  lowestM,
  highestM,
}: Terrain): Pick<BakedWorld, 'layout' | 'heightRange'> {
  const rootLevel = Math.max(Math.ceil(Math.log2(Math.max(sizeXM, sizeZM) / tileSizeM(0))), 0);
  return { layout: { sizeXM, sizeZM, rootLevel, landmarks }, heightRange: { lowestM, highestM } };
}

/** Makes terrains, tiles and materials on every core, and keeps them on disk. */
export class Bakery {
  private readonly options: BakerOptions;
  private readonly cache: DiskCache;
  private readonly made: BakeProgress = { tiles: 0, materials: 0 };
  private closed = false;
  private readonly pool = new Piscina<Job, Uint8Array>({
    filename: WORKER_FILE,
    minThreads: 0,
    maxThreads: availableParallelism(),
    idleTimeout: 10_000,
  });

  constructor(options: BakerOptions) {
    this.options = options;
    this.cache = new DiskCache(options.cacheDir);
  }

  async world({ seed, heights, painting, materials }: WorldRecipe): Promise<BakedWorld> {
    const source: (string | Uint8Array)[] = heights
      ? [JSON.stringify({ ...heights, values: null }), new Uint8Array(heights.values.buffer)]
      : [];
    if (painting) source.push(`${painting.width}x${painting.height}`, painting.materials, painting.weights);
    const key = shortHash(await bakerFingerprint(), String(seed), ...source);
    const overlayKey = await fingerprint(OVERLAY_CODE);
    const folder = `worlds/${key}`;

    // A world whose tiles are all in the cache never has its terrain loaded.
    let loading: Promise<Terrain> | undefined;
    const terrain = (): Promise<Terrain> =>
      (loading ??= this.cache
        .get(`${folder}/${TERRAIN_FILE}`, () => this.run({ kind: 'terrain', seed, heights, painting }))
        .then(unpackTerrain));

    const summary = await this.cache.get(`${folder}/summary.json`, async () =>
      Buffer.from(JSON.stringify(summarise(await terrain()))),
    );
    return {
      key,
      overlayKey,
      materials: new WorldMaterials(materials),
      ...JSON.parse(new TextDecoder().decode(summary)),
      tile: (address) =>
        this.cache.get(`${folder}/${address.level}/${address.x}-${address.z}`, async () =>
          this.run({ kind: 'tile', terrain: await terrain(), address }),
        ),
      overlayTile: (overlay, address) =>
        this.cache.get(
          `${folder}/${overlay}-${overlayKey}/${address.level}/${address.x}-${address.z}`,
          async () => this.run({ kind: 'tile', terrain: await terrain(), address, overlay }),
        ),
      page: (look, { level, x, z }, order) =>
        this.cache.get(`${folder}/pages-${overlayKey}/${look}/${level}/${x}-${z}`, async () =>
          this.run({ kind: 'page', terrain: await terrain(), order: await order() }),
        ),
    };
  }

  /** `key` is a hash of the order, so worlds share the meshes of the tiles that they have in common. */
  mesh(key: string, order: MeshOrder): Promise<Uint8Array> {
    return this.cache.get(`meshes/${key}`, () => this.run({ kind: 'mesh', order }));
  }

  /** One map's mip chain, from its step down. */
  async material(image: MaterialImage, set: WorldMaterials): Promise<Uint8Array> {
    const { format, sizePx, material, map, step = 0 } = image;
    const variation = variationWithId(material);
    const own = set.own.get(variation?.variationOf ?? material);
    const name = `materials/${own?.key ?? MATERIAL_MANIFEST.id}/${format}`;
    if (variation) {
      const original = (): Promise<Uint8Array> =>
        this.material({ ...image, material: variation.variationOf }, set);
      if (map !== 'colour') return original();
      return this.cache.get(`${name}-${sizePx >> step}-${material}-colour`, async () =>
        this.run({
          kind: 'variation',
          material,
          format,
          sizePx: sizePx >> step,
          original: new Uint8Array(await original()),
        }),
      );
    }
    const maps = await this.cache.get(`${name}-${sizePx}-${material}`, () =>
      this.run({ kind: 'material', material, format, sizePx, texels: own?.texels }),
    );
    const end = (MATERIAL_MAPS.indexOf(map) + 1) * chainBytes(sizePx);
    return maps.subarray(end - chainBytes(sizePx >> step), end);
  }

  /** It is not kept, since an artist may retouch the images. */
  encodePage(images: Uint8Array, streamed: StreamedKind): Promise<Uint8Array> {
    return this.run({ kind: 'encoded-page', images, streamed });
  }

  /** For a job whose `name` fixes its result whatever the world. */
  derived(name: string, job: Job): Promise<Uint8Array> {
    return this.cache.get(name, () => this.run(job));
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.pool.destroy();
    await this.cache.settled();
  }

  private async run(job: Job): Promise<Uint8Array> {
    // The pool would start new threads for a late request.
    if (this.closed) throw new Error('The baker is closed.');
    const bytes = await this.pool.run(job);
    if (job.kind === 'terrain' || job.kind === 'encoded-page') return bytes;
    this.made['material' in job ? 'materials' : 'tiles']++;
    this.options.onProgress?.({ ...this.made });
    return bytes;
  }
}
