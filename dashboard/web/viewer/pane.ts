import { blendFault } from '../../../runtime/blend/open.ts';
import { refusal } from '../../../runtime/config.ts';
import type { Pose } from '../../../runtime/live/free-camera.ts';
import { type FrameReport, type LiveOptions, LiveTerrain } from '../../../runtime/live/live-terrain.ts';

/** `version` changes with the files of a user's blend. */
export type PaneSettings = Omit<LiveOptions, 'canvas' | 'pose'> & { version?: string };

/** One side of the screen. It goes on showing the old config until the new one is ready. */
export class Pane {
  terrain?: LiveTerrain;
  problem?: string;
  frame?: FrameReport;
  gpuMsByPass: Record<string, number> | null = null;
  private wanted?: PaneSettings;
  private shown?: PaneSettings;
  private opening = false;
  private finishing?: Promise<void>;
  private readonly holder: HTMLElement;

  constructor(holder: HTMLElement) {
    this.holder = holder;
  }

  get loading(): boolean {
    return this.opening || this.wanted !== this.shown;
  }

  /** With no settings, the pane is emptied. */
  show(wanted: PaneSettings | undefined): void {
    if (JSON.stringify(wanted) !== JSON.stringify(this.wanted)) this.wanted = wanted;
  }

  /** A software GPU would fall ever further behind, so there this resolves only when the frame is done. */
  async draw(pose: Pose, timed: boolean): Promise<void> {
    if (this.wanted !== this.shown && !this.opening) void this.open(pose);
    const { terrain } = this;
    if (!terrain) return;
    const timing = (timed || terrain.adapter.software) && !this.finishing;
    try {
      this.frame = terrain.draw(pose, timing);
    } catch (error) {
      return this.fail(error);
    }
    if (timing) this.finishing = this.finish(terrain).finally(() => (this.finishing = undefined));
    if (terrain.adapter.software) await this.finishing;
  }

  private async finish(terrain: LiveTerrain): Promise<void> {
    try {
      this.gpuMsByPass = await terrain.finish();
    } catch (error) {
      if (terrain === this.terrain) this.fail(error);
    }
  }

  private async open(pose: Pose): Promise<void> {
    const wanted = (this.shown = this.wanted);
    this.problem = wanted && refusal(wanted.config);
    if (!wanted || this.problem) return this.replace(undefined);
    this.opening = true;
    const canvas = document.createElement('canvas');
    this.holder.prepend(canvas);
    try {
      this.replace(await LiveTerrain.open({ ...wanted, pose, canvas }));
    } catch (error) {
      canvas.remove();
      this.fail(error);
    }
    this.opening = false;
  }

  private fail(error: unknown): void {
    this.problem =
      (blendFault(error) ?? (error instanceof Error ? error : undefined))?.message ?? String(error);
    this.replace(undefined);
  }

  private replace(terrain: LiveTerrain | undefined): void {
    this.terrain?.canvas.remove();
    this.terrain?.destroy();
    this.terrain = terrain;
    this.frame = undefined;
    this.gpuMsByPass = null;
  }
}
