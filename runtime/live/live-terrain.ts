import type { Output } from '../base-pass.ts';
import type { Config } from '../config.ts';
import type { Target } from '../gpu/backend.ts';
import { meanByPass } from '../gpu/timer.ts';
import type { Adapter, CameraScript } from '../measure/protocol.ts';
import { createScreen } from '../measure/targets.ts';
import { Renderer } from '../renderer.ts';
import { openStage, type Stage } from '../stage.ts';
import type { Land } from '../world/ground.ts';
import { View } from '../world/view.ts';
import { appliesTo, DEBUG_VIEWS, type DebugView, type DebugViewName } from './debug-views.ts';
import { FOV_DEG, FreeCamera, type Pose } from './free-camera.ts';
import { createPoolOverlay } from './pool-overlay.ts';

/** A software GPU is usable only at about this many pixels. */
const MOST_PIXELS = { software: 120_000, hardware: 3840 * 2160 };
const LONGEST_SIDE_PX = 4096;

export interface LiveOptions {
  config: Config;
  debugView: DebugViewName;
  worldId: string;
  pose: Pose;
  /** It takes its size from the page's layout, and can serve only one `LiveTerrain` in its life. */
  canvas: HTMLCanvasElement;
}

/** What the last frame took. */
export interface FrameReport {
  cpuMs: number;
  drawCalls: number;
  triangles: number;
  counts: Record<string, number>;
}

/** Terrain under a camera that the user steers. It draws as the measured page does, but streams its tiles. */
export class LiveTerrain {
  readonly canvas: HTMLCanvasElement;
  private readonly stage: Stage;
  private readonly camera: FreeCamera;
  private readonly renderer: Renderer;
  private output!: Output;
  private overlay?: (target: Target) => void;
  private tick = 0;
  private loading = false;
  private failure?: unknown;

  private constructor(stage: Stage, { config, pose, canvas }: LiveOptions) {
    this.canvas = canvas;
    this.stage = stage;
    this.camera = stage.camera = new FreeCamera(pose, stage.world.land);
    stage.world.streaming = true;
    this.renderer = new Renderer(stage, config);
  }

  /** Resolves when everything that the first view needs is loaded. */
  static async open(options: LiveOptions): Promise<LiveTerrain> {
    const { config, debugView, worldId, canvas } = options;
    const camera = { at: 'centre', fovDeg: FOV_DEG } as CameraScript;
    const stage = await openStage(config, { worldId, camera, frames: 1, widthPx: 1, heightPx: 1 }, canvas);
    try {
      const view: DebugView = appliesTo(DEBUG_VIEWS[debugView], config)
        ? DEBUG_VIEWS[debugView]
        : DEBUG_VIEWS.lit;
      if (view.condition)
        Object.assign(stage.gpu.sharedConditions, { DEBUG_VIEW: true, [view.condition]: true });
      const live = new LiveTerrain(stage, options);
      await live.prepare(view === DEBUG_VIEWS['page-pool']);
      return live;
    } catch (error) {
      stage.gpu.destroy();
      throw error;
    }
  }

  get adapter(): Adapter {
    return this.stage.gpu.adapter;
  }

  get land(): Land {
    return this.stage.world.land;
  }

  /** Without the screen's own targets. */
  get gpuBytes(): number {
    const { gpu } = this.stage;
    return gpu.totalBytes - gpu.bytesByPurpose.targets;
  }

  /** Whether the picture is still to get sharper. */
  get streaming(): boolean {
    return this.loading || this.stage.materials.adaptive?.loading || !this.renderer.shading.settled;
  }

  /** Throws if tiles could not be loaded. Follow a `timed` frame with `finish` before timing another. */
  draw(pose: Pose, timed: boolean): FrameReport {
    if (this.failure) throw this.failure;
    const { gpu, world } = this.stage;
    this.fitCanvas();
    const { drawCalls, triangles } = gpu.work;
    if (timed) gpu.timer.beginFrame();
    const startMs = performance.now();
    this.camera.pose = pose;
    this.renderer.drawFrame(this.output, this.tick++);
    const report = {
      cpuMs: performance.now() - startMs,
      drawCalls: gpu.work.drawCalls - drawCalls,
      triangles: gpu.work.triangles - triangles,
      counts: this.renderer.shading.frameCounts,
    };
    gpu.timer.endFrame();
    this.overlay?.(this.output.pass.target);
    if (world.incomplete && !this.loading) void this.stream();
    return report;
  }

  /** Waits for the GPU, and throws if it has failed. Gives the timed frame's passes, or null without a GPU timer. */
  async finish(): Promise<Record<string, number> | null> {
    const { gpu } = this.stage;
    await gpu.finish();
    return meanByPass(await gpu.timer.read());
  }

  destroy(): void {
    this.stage.gpu.destroy();
  }

  private async prepare(showPool: boolean): Promise<void> {
    const { renderer, stage } = this;
    stage.view = this.fittingView();
    await renderer.plan(0, 0);
    this.output = await renderer.createOutput(
      createScreen(stage.gpu, stage.view.widthPx, stage.view.heightPx),
    );
    if (showPool) this.overlay = await createPoolOverlay(stage.gpu, renderer.shading.resources);
    stage.gpu.endCompiling();
  }

  private fittingView(): View {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map((side) =>
      Math.max(side, 16),
    );
    const mostPixels = MOST_PIXELS[this.adapter.software ? 'software' : 'hardware'];
    const scale = Math.min(
      devicePixelRatio,
      Math.sqrt(mostPixels / (width * height)),
      LONGEST_SIDE_PX / Math.max(width, height),
    );
    return new View(Math.floor(width * scale), Math.floor(height * scale), FOV_DEG);
  }

  private fitCanvas(): void {
    const { stage } = this;
    const view = this.fittingView();
    if (view.widthPx === stage.view.widthPx && view.heightPx === stage.view.heightPx) return;
    stage.view = view;
    this.output.pass.target = stage.gpu.createScreen(view.widthPx, view.heightPx);
  }

  private async stream(): Promise<void> {
    this.loading = true;
    await this.stage.world.stream().catch((error: unknown) => (this.failure = error));
    this.loading = false;
  }
}
