import type { Output } from '../base-pass.ts';
import type { Tallies } from '../cache/shading.ts';
import type { Config } from '../config.ts';
import type { Gpu, WorkCounts } from '../gpu/gpu.ts';
import { Renderer } from '../renderer.ts';
import type { Stage } from '../stage.ts';
import type { Counters } from './protocol.ts';
import { meanOf, readTallies } from '../cache/tallies.ts';
import { createTargetPair } from './targets.ts';
import { estimateTraffic } from './traffic.ts';

/** Lets the GPU catch up, so that its queue stays short and the page stays responsive. */
const FRAMES_PER_FENCE = 16;

/** An untimed run through a scene. It does all of each frame's work but draws the base pass only when asked. */
export class Playback {
  readonly renderer: Renderer;
  private readonly output: Output;
  private readonly instrumented: Output;
  /** The GPU's memory in the frame that had the most. */
  private peak: Pick<Gpu, 'totalBytes' | 'bytesByPurpose'> = { totalBytes: 0, bytesByPurpose: {} };
  private sums: Record<string, number> = {};
  private tallies: Tallies[] = [];
  private countedFrames = 0;
  private nextFrame = 0;

  private constructor(renderer: Renderer, output: Output, instrumented: Output) {
    this.renderer = renderer;
    this.output = output;
    this.instrumented = instrumented;
  }

  static async open(stage: Stage, config: Config, lastFrame: number): Promise<Playback> {
    const renderer = new Renderer(stage, config);
    await renderer.plan(0, lastFrame);
    const [first, second] = createTargetPair(stage.gpu, stage.scene.widthPx, stage.scene.heightPx);
    const output = await renderer.createOutput(first);
    const playback = new Playback(
      renderer,
      output,
      await renderer.createOutput({ ...second, instrumented: true }),
    );
    await renderer.settle(output, 0);
    playback.resetCounters();
    return playback;
  }

  /** Plays on, up to and including `frame`. */
  async playTo(frame: number): Promise<void> {
    const { geometry } = this.renderer;
    const { gpu, world, materials, craters } = this.renderer.stage;
    for (; this.nextFrame <= frame; this.nextFrame++) {
      await world.legs.reach(this.nextFrame);
      const before = { ...gpu.work };
      gpu.skippedPass = this.output.pass.name;
      this.renderer.drawFrame(this.output, this.nextFrame);
      gpu.skippedPass = undefined;

      const { terrainDrawCalls, shaderClasses } = this.renderer.basePass;
      this.count('terrainDrawCalls', terrainDrawCalls);
      this.count('shaderClasses', shaderClasses);
      for (const name of Object.keys(before) as (keyof WorkCounts)[])
        this.count(name, gpu.work[name] - before[name]);
      for (const { frameCounts } of this.renderer.props)
        for (const name in frameCounts) this.count(name, frameCounts[name]);
      for (const [name, amount] of Object.entries({
        ...materials.adaptive?.frameCounts,
        ...geometry.frameCounts,
        ...craters?.frameCounts,
      }))
        this.count(name, amount);
      const { totalBytes, bytesByPurpose } = gpu;
      if (totalBytes > this.peak.totalBytes)
        this.peak = { totalBytes, bytesByPurpose: { ...bytesByPurpose } };
      if (++this.countedFrames % FRAMES_PER_FENCE === 0) await gpu.fence();
    }
  }

  /** The frame last played, as RGBA. */
  picture(): Promise<Uint8Array> {
    return this.read(this.output);
  }

  /** Adds the frame last played to the per-pixel counters. In the picture returned, the sky's alpha is 0. */
  async tally(): Promise<Uint8Array> {
    const pixels = await this.read(this.instrumented);
    this.tallies.push(readTallies(pixels));
    return pixels;
  }

  resetCounters(): void {
    this.sums = {};
    this.tallies = [];
    this.countedFrames = 0;
    this.renderer.shading.resetCounters?.();
  }

  async counters(): Promise<Counters> {
    const { sums, tallies, countedFrames, peak } = this;
    const means = Object.entries(sums).map(([name, sum]) => [name, sum / countedFrames]);
    const { shading, stage } = this.renderer;
    const counters = {
      ...(Object.fromEntries(means) as Record<keyof WorkCounts, number>),
      fetchesPerPixel: meanOf(tallies, 'fetches'),
      lightFetchesPerPixel: meanOf(tallies, 'lightFetches'),
      terrainPixelShare: meanOf(tallies, 'coverage'),
      ...(await shading.readCounters(countedFrames, tallies)),
      gpuBytes: peak.totalBytes,
      ...Object.fromEntries(
        Object.entries(peak.bytesByPurpose).map(([purpose, bytes]) => [`gpuBytes.${purpose}`, bytes]),
      ),
    };
    const terrainPixels = counters.terrainPixelShare * stage.view.widthPx * stage.view.heightPx;
    const pictureTexelBytes = terrainPixels * shading.texelBytesPerPixel(counters.fetchesPerPixel);
    return { ...counters, trafficBytesEstimate: estimateTraffic(counters, pictureTexelBytes) };
  }

  private count(name: string, amount: number): void {
    this.sums[name] = (this.sums[name] ?? 0) + amount;
  }

  private read(output: Output): Promise<Uint8Array> {
    this.renderer.redraw(output);
    return this.renderer.stage.gpu.readPixels(output.pass.target);
  }
}
