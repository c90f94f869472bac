import { Downloads, fetchOk } from './download.ts';
import { manifestPath, type TileAddress, unpackGround, type WorldManifest } from './format.ts';
import { Land, measureGround } from './ground.ts';
import { Legs } from './legs.ts';
import { TileSet, type TileSource } from './tile-set.ts';

/** Few enough that a moving camera does not wait for tiles that it has already left behind. */
const STREAMED_AT_ONCE = 24;
/** Well above what one view needs of a kind. Up to twice this many are kept. */
const TILES_IN_USE = 1500;

/** A world's manifest and those of its tiles that have been asked for. */
export class World {
  readonly manifest: WorldManifest;
  readonly land: Land;
  readonly downloads: Downloads;
  /** The camera's path is not known in advance, so a frame draws with the tiles that have arrived. */
  streaming = false;
  private readonly sets: TileSet<unknown>[] = [];
  readonly legs = new Legs(this.sets);

  private constructor(manifest: WorldManifest, downloads: Downloads) {
    this.manifest = manifest;
    this.downloads = downloads;
    this.land = new Land(
      manifest,
      this.tiles('ground', (bytes, address) => measureGround(unpackGround(bytes), address)),
    );
  }

  static async open(id: string): Promise<World> {
    const manifest = (await (await fetchOk(manifestPath(id))).json()) as WorldManifest;
    return new World(manifest, await Downloads.open(`world-${id}`));
  }

  /** Whether a tile was asked for that has not been loaded. */
  get incomplete(): boolean {
    return this.sets.some((set) => set.incomplete);
  }

  tiles<Tile>(kind: string, unpack: (bytes: ArrayBuffer, address: TileAddress) => Tile): TileSource<Tile> {
    const set = new TileSet(this.downloads, this.manifest.id, kind, unpack);
    this.sets.push(set as TileSet<unknown>);
    return set;
  }

  /** Loads some of the tiles that frames have gone without, and forgets those long out of sight. */
  async stream(): Promise<void> {
    await Promise.all(this.sets.map((set) => set.loadMissing(STREAMED_AT_ONCE)));
    for (const set of this.sets) set.age(TILES_IN_USE);
  }

  /** Repeats `ask` until it finds every tile it looks for. Each round of tiles can reveal the need for finer ones. */
  async satisfy(ask: () => void): Promise<void> {
    for (ask(); this.incomplete; ask()) await Promise.all(this.sets.map((set) => set.loadMissing()));
  }
}
