import { BasePass, type Output, type OutputSpec } from './base-pass.ts';
import { SHADINGS } from './cache/registry.ts';
import type { Shading } from './cache/shading.ts';
import type { Config } from './config.ts';
import type { Geometry } from './geometry/geometry.ts';
import { Plants } from './plants/plants.ts';
import { progress } from './progress.ts';
import type { Props } from './props.ts';
import { createRaisedDecals } from './raised-decals/raised.ts';
import type { Stage } from './stage.ts';
import { Surfacing } from './cache/surfacing.ts';

/** Odd, so that the frames sampled for planning fall on every tick of a cycle. */
const SCOUT_STRIDE = 13;

/** Each gives nothing if the config has no use for it. */
const PROPS: ((stage: Stage, config: Config, shading: Shading) => Props | undefined)[] = [
  createRaisedDecals,
  (stage, config) => (config.plants.includes('grass') ? new Plants(stage, config, 'grass') : undefined),
  (stage, config) => (config.plants.includes('trees') ? new Plants(stage, config, 'trees') : undefined),
];

/** Draws a scene with one blend and cache. Everything that it will need is fetched and compiled beforehand. */
export class Renderer {
  readonly stage: Stage;
  /** The stage's, unless the blend paints its vertices. */
  readonly geometry: Geometry;
  readonly shading: Shading;
  readonly props: Props[];
  readonly basePass: BasePass;
  private readonly classes = new Set<number>();
  private mostTiles = 0;

  constructor(stage: Stage, config: Config) {
    const { blend } = stage;
    const layerCount = config.variants.includes('layer-count');
    this.stage = stage;
    const surfacing = new Surfacing(blend, config, stage.coats, stage.materials);
    this.shading = SHADINGS[config.vt]({
      ...stage,
      config,
      layerCount,
      surfacing,
      surface: stage.geometry,
    });
    const tiles = this.shading.controlTiles;
    const painted = tiles && blend.paintGeometry?.(stage.geometry, { gpu: stage.gpu, tiles, layerCount });
    this.geometry = painted ?? stage.geometry;
    this.props = PROPS.flatMap((create) => create(stage, config, this.shading) ?? []);
    this.basePass = new BasePass(stage, this.geometry, this.shading, this.props);
  }

  /** Fetches the tiles that these frames need, and finds their shader classes. */
  async plan(firstFrame: number, lastFrame: number): Promise<void> {
    // The sky needs no plan, so the compiler starts on it while the tiles load.
    await Promise.all([this.basePass.compileSky(), this.planFrames(firstFrame, lastFrame)]);
    this.geometry.reserve(this.mostTiles);
    this.shading.reserve?.(this.mostTiles);
    await this.stage.materials.adaptive?.load(this.stage.world.streaming);
    await this.shading.compile?.();
  }

  createOutput(spec: OutputSpec): Promise<Output> {
    const { streaming } = this.stage.world;
    const planned = this.shading.drawnClasses?.(this.classes) ?? this.classes;
    return this.basePass.createOutput(spec, streaming ? this.shading.possibleClasses() : planned);
  }

  drawFrame(output: Output, frame: number, tick = frame): void {
    const { camera, view, gpu, world, coats, materials, craters } = this.stage;
    craters?.advanceTo(frame, this.shading);
    camera.place(view, frame);
    materials.adaptive?.beginFrame(view, frame);
    this.geometry.select(view, world.streaming ? this.shading.covers : undefined);
    this.claimMergedMaterials('use');
    for (const coat of coats) coat.update(view);
    this.shading.update(view, tick);
    this.basePass.prepare();
    materials.adaptive?.commit();
    this.basePass.draw(output);
    gpu.submit();
    progress.steps++;
    if (world.incomplete && !world.streaming)
      throw new Error(`Frame ${frame} needs a tile that was not planned for`);
  }

  /** Draws the last frame again, with nothing updated. */
  redraw(output: Output): void {
    this.basePass.draw(output);
    this.stage.gpu.submit();
  }

  /** Fills the caches for a frame, so that a scene starts as a game would after its loading screen. */
  async settle(output: Output, frame: number): Promise<void> {
    const { gpu } = this.stage;
    gpu.skippedPass = output.pass.name;
    do {
      for (let tick = 0; tick < this.shading.ticksPerCycle; tick++) this.drawFrame(output, frame, tick);
      await gpu.fence();
    } while (!this.shading.settled);
    gpu.skippedPass = undefined;
  }

  private async planFrames(firstFrame: number, lastFrame: number): Promise<void> {
    const { world, camera, craters } = this.stage;
    await world.legs.plan(
      firstFrame,
      camera.moves || craters ? lastFrame : firstFrame,
      async (first, last) => {
        this.shading.beginLeg?.();
        for (let tick = 0; first === firstFrame && tick < this.shading.ticksPerCycle; tick++)
          await world.satisfy(() => this.planFrame(first, tick));
        if (!craters) await world.satisfy(() => this.scout(first, last));
        for (let frame = Math.max(first, firstFrame + 1); frame <= last; frame++)
          await world.satisfy(() => this.planFrame(frame, frame));
      },
    );
  }

  /** At full size, since a merged mesh may face any way. It comes before the pages, which commit the arrays. */
  private claimMergedMaterials(claim: 'plan' | 'use'): void {
    const { geometry, materials } = this.stage;
    for (let index = 0; materials.adaptive && index < geometry.patchCount; index++) {
      const ids = geometry.patches[index].mergedMaterials;
      if (ids) materials.adaptive[claim](ids, 0);
    }
  }

  /** One frame lacks only a tile or two. Many at once keep the connection and the baker's cores busy. */
  private scout(firstFrame: number, lastFrame: number): void {
    for (let frame = firstFrame + SCOUT_STRIDE; frame <= lastFrame; frame += SCOUT_STRIDE)
      this.planFrame(frame, frame);
  }

  private planFrame(frame: number, tick: number): void {
    const { geometry } = this;
    const { camera, view, coats, craters } = this.stage;
    progress.steps++;
    craters?.advanceTo(frame, this.shading);
    camera.place(view, frame);
    if (Number.isNaN(view.eyeM[1])) return;
    geometry.select(view);
    this.claimMergedMaterials('plan');
    this.shading.plan?.(view, tick);
    for (const feature of [...coats, ...this.props]) feature.plan(view);
    const patches = geometry.patches.slice(0, geometry.patchCount);
    this.mostTiles = Math.max(this.mostTiles, new Set(patches.map(({ ground }) => ground)).size);
    for (const patch of patches) {
      const shaderClass = this.shading.classOf(patch);
      if (shaderClass !== undefined) this.classes.add(shaderClass);
    }
  }
}
