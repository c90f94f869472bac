import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { Piscina } from 'piscina';
import type { StreamedKind } from '../../runtime/cache/virtual/streamed/format.ts';
import type { MaterialImage } from '../../runtime/surface/format.ts';
import type { TileAddress } from '../../runtime/world/format.ts';
import type { BlendCopy } from '../blends/copy.ts';
import type { PageOrder } from '../distance/shader.ts';
import type { Job } from '../jobs/job.ts';
import { codeKey } from '../keys/code-key.ts';
import { DIST_DIR, shortHash } from '../keys/hash.ts';
import { JOB_KEYS } from '../keys/job-keys.ts';
import { WorldMaterials } from '../materials/world-materials.ts';
import { DiskCache } from '../tiles/cache.ts';
import { unpackPaint, unpackTerrain } from '../tiles/stored.ts';
import { summarise, type TerrainSummary } from '../tiles/summary.ts';
import type { WorldRecipe } from '../world/source.ts';
import type { Terrain } from '../world/terrain.ts';
import { materialChain } from './material-chains.ts';
import type { Task } from './worker.ts';

const SUMMARY_CODE = codeKey('bake/tiles/summary.js');

/** How many have been made so far. Those found in the cache do not count. */
export interface BakeProgress {
  tiles: number;
  materials: number;
}

export interface BakerOptions {
  cacheDir: string;
  onProgress?(progress: BakeProgress): void;
}

export interface BakedWorld extends TerrainSummary {
  /** Of the terrain: its seed, heights and paint, and the code that surveys it. */
  key: string;
  materials: WorldMaterials;
  tile(address: TileAddress): Promise<Uint8Array>;
  /** `overlay` is one of `OVERLAYS`. */
  overlayTile(overlay: string, address: TileAddress): Promise<Uint8Array>;
  /** `look` names every input of the page but its address. The inputs are gathered only if the cache lacks the page. */
  page(look: string, address: TileAddress, order: () => Promise<PageOrder>): Promise<Uint8Array>;
}

/** Makes terrains, tiles and materials on every core, and keeps them on disk. */
export class Bakery {
  private readonly options: BakerOptions;
  private readonly cache: DiskCache;
  private readonly made: BakeProgress = { tiles: 0, materials: 0 };
  private closed = false;
  private readonly pool = new Piscina<Task, Uint8Array>({
    filename: join(DIST_DIR, 'bake', 'bakery', 'worker.js'),
    minThreads: 0,
    maxThreads: availableParallelism(),
    idleTimeout: 10_000,
  });

  constructor(options: BakerOptions) {
    this.options = options;
    this.cache = new DiskCache(options.cacheDir);
  }

  async world({ seed, heights, painting, materials }: WorldRecipe): Promise<BakedWorld> {
    const key = shortHash(
      JOB_KEYS.terrain,
      JSON.stringify([seed, { ...heights, values: null }, { ...painting, materials: null, weights: null }]),
      ...[heights?.values, painting?.materials, painting?.weights].map((values) => values ?? ''),
    );
    const folder = `worlds/${key}`;

    // A world whose tiles are all in the cache never has its terrain loaded.
    let loading: Promise<Terrain> | undefined;
    const terrain = (): Promise<Terrain> =>
      (loading ??= this.cache
        .get(`${folder}/terrain`, () => this.run({ kind: 'terrain', seed, heights, painting }))
        .then(unpackTerrain));

    const summary = await this.cache.get(`${folder}/summary-${SUMMARY_CODE}.json`, async () =>
      Buffer.from(JSON.stringify(summarise(await terrain()))),
    );
    return {
      key,
      materials: new WorldMaterials(materials),
      ...JSON.parse(new TextDecoder().decode(summary)),
      tile: (address) =>
        this.cache.get(
          `${folder}/tiles-${JOB_KEYS.tile}/${address.level}/${address.x}-${address.z}`,
          async () => this.run({ kind: 'tile', terrain: await terrain(), address }),
        ),
      overlayTile: (overlay, address) =>
        this.cache.get(
          `${folder}/${overlay}-${JOB_KEYS.overlay}/${address.level}/${address.x}-${address.z}`,
          async () => this.run({ kind: 'overlay', terrain: await terrain(), address, overlay }),
        ),
      page: (look, { level, x, z }, order) =>
        this.cache.get(`${folder}/pages-${JOB_KEYS.page}/${look}/${level}/${x}-${z}`, async () =>
          this.run({ kind: 'page', order: await order() }),
        ),
    };
  }

  material(image: MaterialImage, set: WorldMaterials): Promise<Uint8Array> {
    return materialChain((name, job) => this.derived(name, job), image, set);
  }

  /** One blend's encoding of a tile's paint. */
  async controlTile(
    world: BakedWorld,
    encoding: string,
    address: TileAddress,
    own?: BlendCopy,
  ): Promise<Uint8Array> {
    const { id, materials } = world.materials.manifest;
    const { level, x, z } = address;
    const folder = `worlds/${world.key}/control-${shortHash(JOB_KEYS.tile, JOB_KEYS.control, id)}`;
    const deflated = await this.derived(`${folder}/${encoding}/${level}/${x}-${z}`, async () => ({
      kind: 'control',
      encoding,
      own,
      paint: unpackPaint(await world.tile(address)),
      materials,
      poi: world.layout.landmarks.poi,
      address,
    }));
    return inflateRawSync(deflated);
  }

  /** Not cached, since an artist may retouch the images. */
  encodePage(images: Uint8Array, streamed: StreamedKind): Promise<Uint8Array> {
    return this.run({ kind: 'encoded-page', images, streamed });
  }

  /** For a job whose `name` fixes its result whatever the world. The job is made only if the cache lacks it. */
  derived(name: string, job: () => Job | Promise<Job>): Promise<Uint8Array> {
    return this.cache.get(name, async () => this.run(await job()));
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.pool.destroy();
    await this.cache.settled();
  }

  private async run(job: Job): Promise<Uint8Array> {
    // The pool would start new threads for a late request.
    if (this.closed) throw new Error('The baker is closed.');
    const bytes = await this.pool.run({ job, code: JOB_KEYS[job.kind] });
    if (['terrain', 'control', 'encoded-page'].includes(job.kind)) return bytes;
    if (job.kind !== 'compressed') this.made['material' in job ? 'materials' : 'tiles']++;
    this.options.onProgress?.({ ...this.made });
    return bytes;
  }
}
