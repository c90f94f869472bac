import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as ownBake from '../../../bake/routes.ts';
import { LIMITS, type Run } from '../../../results/record/format.ts';
import { BlendError } from '../../../runtime/blend-error.ts';
import { ENCODER_FILE, type BlendFolder, type OwnBlend } from '../../../runtime/blend/own.ts';
import * as ownConfig from '../../../runtime/config.ts';
import type { SwitchValues } from '../../../runtime/measure/protocol.ts';
import { BLOCK_FORMATS } from '../../../runtime/gpu/formats.ts';
import type { Switch } from '../../../runtime/switch.ts';
import { TIERS } from '../../../runtime/tier.ts';
import type { WorldManifest } from '../../../runtime/world/format.ts';
import type { Size } from '../../../scenarios/input/fields.ts';
import type { Scenario } from '../../../scenarios/scenario.ts';
import type { Suite } from '../../../scenarios/suite.ts';
import { withDefaults } from '../../../scenarios/switches.ts';
import { declaredFolder, type WorldSource } from '../../../scenarios/world.ts';
import { readBuildInfo } from '../builds/build-info.ts';
import { uniqueBy } from '../../../system/collections.ts';
import { EnvironmentError, InputError, messageOf } from '../../../system/errors.ts';
import { BUILT_PAGE_DIR } from '../../../system/paths.ts';
import type { Progress } from '../../../system/progress.ts';
import type { Build } from '../builds/checkout.ts';
import { placesInTree } from '../builds/places.ts';
import { sceneOf } from './scene.ts';
import { FolderWatch } from '../folder-watch.ts';
import { pageHandler } from './handler.ts';
import type { Program } from '../program.ts';
import type { AdmittedConfig, Staged, SubjectBuild } from '../subject.ts';
import type { PageDriver } from '../web/driver.ts';
import { pageProgram } from '../web/program.ts';
import type { PageWatch } from '../watch.ts';

/** The page and its bundle. The baker answers for other paths. */
const BUNDLE = /^\/(assets\/|index\.html|\?|$)/;

interface Parts {
  pageDir: string;
  build: Build | undefined;
  baker: ownBake.Baker;
  handler: RequestListener;
  watch: FolderWatch;
  config: typeof ownConfig;
  bakedCount(): number;
}

/** A build of the built-in runtime: its page, its baker and its switches. */
export class TerrainBuild implements SubjectBuild {
  readonly program: Program<PageDriver>;
  readonly selfTest: Program;
  readonly #parts: Parts;
  readonly #blends = new Map<string, OwnBlend>();
  /** The commit of the user's repository that its blends are from. */
  #project?: Build;

  private constructor(parts: Parts) {
    this.#parts = parts;
    this.program = this.selfTest = pageProgram(parts.handler, '/', parts.bakedCount);
  }

  /** `source` is another build, or a folder with a page: by default TERRALAB_PAGE, or else the package's own. */
  static async open(progress: Progress, source?: Build | string): Promise<TerrainBuild> {
    const build = typeof source === 'object' ? source : undefined;
    const pageDir =
      typeof source === 'object'
        ? join(source.dir, 'dist', 'page')
        : (source ?? (process.env.TERRALAB_PAGE || BUILT_PAGE_DIR));
    const { Baker } = await moduleOf(build, 'bake/routes.js', ownBake);
    const config = await moduleOf(build, 'runtime/config.js', ownConfig);
    let baked = 0;
    const baker = new Baker({
      cacheDir: ownBake.defaultCacheDir(),
      onProgress: ({ tiles, materials }) => {
        baked++;
        progress.detail(`baked ${tiles} tiles and ${materials} materials`);
      },
    });
    try {
      const [serve, watch] = [await pageHandler(pageDir, baker.routes), new FolderWatch(pageDir)];
      const handler: RequestListener = (request, response) => {
        if (request.url && BUNDLE.test(request.url)) void watch.see(request.url);
        serve(request, response);
      };
      return new TerrainBuild({ pageDir, build, baker, handler, watch, config, bakedCount: () => baked });
    } catch (error) {
      await baker.close();
      throw error;
    }
  }

  /** This package's runtime with the user's blends, as they stand or as one of the user's commits has them. */
  static async withBlends(progress: Progress, folders: BlendFolder[], commit?: Build): Promise<TerrainBuild> {
    const terrain = await TerrainBuild.open(progress);
    terrain.#project = commit;
    try {
      await terrain.addBlends(commit ? folders.flatMap((folder) => blendIn(commit, folder) ?? []) : folders);
      return terrain;
    } catch (error) {
      await terrain.close();
      throw error;
    }
  }

  get label(): string {
    return (this.#project ?? this.#parts.build)?.label ?? 'this build';
  }

  get handler(): RequestListener {
    return this.#parts.handler;
  }

  get watches(): PageWatch[] {
    return [this.#parts.watch];
  }

  get warnings(): string[] {
    const { build, pageDir } = this.#parts;
    return build || pageDir === BUILT_PAGE_DIR
      ? []
      : ['The page came from TERRALAB_PAGE, not from this build.'];
  }

  info(): Run['build'] {
    const { build } = this.#parts;
    if (this.#project)
      return { ...readBuildInfo(), commit: this.#project.commit, dirty: this.#project.dirty ?? false };
    if (!build) return readBuildInfo();
    const { version } = readBuildInfo(join(build.dir, 'dist', 'build.json'));
    return { version, commit: build.commit, dirty: build.dirty ?? false };
  }

  /** A bundle's index names its scripts by their hashes, so this changes with any of them. */
  fingerprint(): string {
    const index = readFileSync(join(this.#parts.pageDir, 'index.html'));
    const blends = [...this.#blends.values()].map(({ id, shader }) => id + shader);
    return createHash('sha256').update(index).update(blends.join()).digest('hex');
  }

  /** A mistake in a commit's blend fails only its own cells, as a page that is broken does. */
  async addBlends(folders: BlendFolder[]): Promise<void> {
    const { blends } = this.#parts.baker;
    for (const folder of folders) {
      const copy = await blends.add(folder).catch((error: unknown) => {
        if (!(error instanceof BlendError)) throw error;
        if (!this.#project) throw new InputError(error.message);
        blends.follow(folder);
        return { ...folder, id: 'broken', shader: '' };
      });
      this.#blends.set(folder.name, copy);
    }
  }

  addWorld(source: WorldSource): Promise<WorldManifest> {
    return this.#parts.baker.addWorld(source);
  }

  /** Bakes the materials, so that the other cores need not wait for the terrain. An imported world may have its own. */
  async prepare({ scenarios }: Suite, configs: AdmittedConfig[]): Promise<void> {
    if (scenarios.every(({ world }) => 'dir' in world)) return;
    const palettes = configs.flatMap(({ declared, adapter }) => {
      const { materialArray, tier, textureFormat } = withDefaults(declared);
      const format = BLOCK_FORMATS.find(
        (each) => each === (textureFormat === 'auto' ? adapter.blockFormat : textureFormat),
      );
      const { materialSizePx: sizePx } = TIERS[tier as keyof typeof TIERS];
      return format && materialArray === 'full' ? [{ format, sizePx }] : [];
    });
    // An older build's baker lacks the method, and bakes when the page asks.
    for (const { format, sizePx } of uniqueBy(palettes, (palette) => JSON.stringify(palette)))
      await (this.#parts.baker as Partial<ownBake.Baker>).bakePalette?.(format, sizePx);
  }

  async stage(given: Scenario, size: Size): Promise<Staged> {
    const { name, frames, craters } = given;
    // Craters are part of the script, so changing them starts a new series as changing the camera does.
    const camera = { ...given.camera, ...(craters && { craters }) };
    const world = await this.addWorld(given.world);
    const folder = 'dir' in given.world && declaredFolder(given.world).slice(-LIMITS.nameChars);
    // An earlier commit's baker may not have it.
    const content = await this.#parts.baker.contentOf?.(world.id);
    const stored = { id: world.id, name: world.name, ...(folder && { folder }), ...(content && { content }) };
    return {
      scenario: { name, world: stored, ...size, frames, camera },
      scene: sceneOf(given, world, size),
    };
  }

  programFor(): Program {
    return this.program;
  }

  /** With this build's own defaults, since a commit may change one. */
  withDefaults(declared: SwitchValues): SwitchValues {
    return this.#parts.config.resolveConfig(declared as Partial<ownConfig.Config>);
  }

  /** A page ignores a switch that it does not know, and would measure something else under the config's name. */
  unknownSetting(declared: SwitchValues): string | undefined {
    const switches: Record<string, Switch> = this.#parts.config.SWITCHES;
    const known: Record<string, Switch | undefined> = {
      ...switches,
      blend: { ...switches.blend, values: [...switches.blend.values, ...this.#blends.keys()] },
    };
    return Object.entries(declared).flatMap(([key, values]) =>
      [values].flat().flatMap((value) => (known[key]?.values.includes(value) ? [] : [`${key}=${value}`])),
    )[0];
  }

  close(): Promise<void> {
    return this.#parts.baker.close();
  }
}

/** Undefined in a commit from before the blend was written. */
function blendIn({ dir: tree, checkout }: Build, { name, dir }: BlendFolder): BlendFolder | undefined {
  const places = placesInTree(basename(dir), dirname(dir), checkout).map((place) => join(tree, place));
  const found = places.find((place) => existsSync(join(place, ENCODER_FILE)));
  return found === undefined ? undefined : { name, dir: found };
}

/** A build that is only a page relies on this package's modules. */
async function moduleOf<Module>(build: Build | undefined, path: string, own: Module): Promise<Module> {
  const file = build && join(build.dir, 'dist', path);
  if (!file || !existsSync(file)) return own;
  return import(pathToFileURL(file).href).catch((error: unknown) => {
    throw new EnvironmentError(`Cannot load ${file}: ${messageOf(error)}`);
  });
}
