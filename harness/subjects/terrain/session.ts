import type { BlendFolder } from '../../../runtime/blend/own.ts';
import type { Job, JobKind, Jobs } from '../../../runtime/measure/protocol.ts';
import type { WorldManifest } from '../../../runtime/world/format.ts';
import type { WorldSource } from '../../../scenarios/world.ts';
import type { Program } from '../program.ts';
import { Session, type SessionOptions } from '../session.ts';
import type { PageDriver } from '../web/driver.ts';
import { TerrainBuild } from './build.ts';

/** A session with a build of the terrain of its own, for a picture or a self-test outside a run. */
export class TerrainSession extends Session {
  readonly #open: () => Promise<TerrainBuild>;
  #build?: Promise<TerrainBuild>;

  /** `pageDir` is by default TERRALAB_PAGE, or else the package's own page. */
  constructor(options: SessionOptions & { pageDir?: string }) {
    super(options);
    this.#open = () => (this.#build ??= TerrainBuild.open(options.progress, options.pageDir));
  }

  async addWorld(source: WorldSource): Promise<WorldManifest> {
    return (await this.#open()).addWorld(source);
  }

  async addBlends(folders: BlendFolder[]): Promise<void> {
    await (await this.#open()).addBlends(folders);
  }

  async withPage<Value>(use: (driver: PageDriver) => Promise<Value>): Promise<Value> {
    return this.launch((await this.#open()).program, use);
  }

  override async runJob<Kind extends JobKind>(
    job: Job<Kind>,
    program?: Program,
  ): Promise<Jobs[Kind]['result']> {
    return super.runJob(job, program ?? (await this.#open()).program);
  }

  override close(): Promise<void> {
    return super.close().finally(async () => (await this.#build?.catch(() => undefined))?.close());
  }
}
