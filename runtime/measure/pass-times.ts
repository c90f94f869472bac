/** Timer queries slow a frame and can stop a tiled GPU overlapping its passes, so they get a second play of the scene. */
import type { Output } from '../base-pass.ts';
import { MAX_TIMED_FRAMES, meanByPass } from '../gpu/timer.ts';
import type { Renderer } from '../renderer.ts';
import { LEG_FRAMES } from '../world/legs.ts';
import type { Loop } from './loop.ts';
import type { TrialResult } from './protocol.ts';
import { type FrameTimes, totalMs } from './saturated.ts';
import { warmUp } from './warm-up.ts';

/** The base pass is timed in one frame of this many. Odd, so that those frames fall on every tick of a cycle. */
const BASE_STRIDE = 5;
/** The GPU is given this many times the CPU's work, since its clocks fall if it has to wait. */
const GPU_LEAD = 1.5;
const WARM_UP_MS = 100;

export interface SecondPlay {
  renderer: Renderer;
  outputs: Output[];
  loop: Loop;
  /** From `Shading.checkpoint`, as of the first frame. */
  restoreCache?(): void;
}

/** Every pass runs as it did in the `timed` frames, except that the base pass is left out of most. */
export async function timePasses(
  { renderer, outputs, loop, restoreCache }: SecondPlay,
  timed: FrameTimes,
): Promise<Pick<TrialResult, 'gpuMsByPass' | 'countsByFrame'>> {
  const { gpu, world } = renderer.stage;
  if (!gpu.adapter.timer) return { gpuMsByPass: null, countsByFrame: {} };
  const frames = timed.frameMs.length;
  const basePass = outputs[0].pass.name;
  const stride = Math.ceil(frames / MAX_TIMED_FRAMES) | 1;
  const baseStride = stride * (Math.ceil(BASE_STRIDE / stride) | 1);
  const baseOffset = stride * Math.floor(Math.min(baseStride, frames) / stride / 2);
  const isSample = (frame: number): boolean => frame % baseStride === baseOffset;
  const cpuShare = timed.cpuMs.reduce((sum, ms) => sum + ms) / totalMs(timed);
  const framesPerDraw = Math.min(
    Math.max(Math.floor(1 / (GPU_LEAD * cpuShare)), 1),
    baseStride,
    LEG_FRAMES / 2,
  );
  const drawn = framesToDraw(frames, isSample, framesPerDraw);

  const play = (frame: number, output?: Output, tick = frame): void => {
    gpu.skippedPass = output ? undefined : basePass;
    renderer.drawFrame(output ?? outputs[0], frame, tick);
    gpu.skippedPass = undefined;
  };
  await world.legs.rewind(0);
  // A cycle rolls all that follows the camera back to the first view. Any page that it loads is then undone.
  restoreCache?.();
  for (let tick = 0; tick < renderer.shading.ticksPerCycle; tick++) play(0, undefined, tick);
  const redraw = (index: number): void => renderer.redraw(outputs[index % outputs.length]);
  await warmUp((count, estimateMs) => loop(redraw, count, { estimateMs }), 1, WARM_UP_MS);
  restoreCache?.();

  const samples: boolean[] = [];
  let next = 0;
  const playTo = (last: number, output?: Output): void => {
    for (; next <= last; next++) {
      if (next % stride === 0) {
        gpu.timer.beginFrame();
        samples.push(isSample(next));
      }
      play(next, next === last ? output : undefined);
      gpu.timer.endFrame();
    }
  };
  const estimateMs = totalMs(timed) / frames;
  await loop((index) => playTo(drawn[index], outputs[index % outputs.length]), drawn.length, {
    estimateMs,
    framesPerDraw,
    reach: (index) => world.legs.reach(drawn[index]),
    mostBatchFrames: Math.floor(LEG_FRAMES / 2 / framesPerDraw),
  });
  await world.legs.reach(frames - 1);
  playTo(frames - 1);
  await gpu.finish();

  const times = await gpu.timer.read();
  if (times) times[basePass] = times[basePass].filter((_, index) => samples[index]);
  const whole = Object.entries(times ?? {}).filter(([, passMs]) => passMs.length === frames);
  return {
    gpuMsByPass: meanByPass(times),
    countsByFrame: Object.fromEntries(
      whole.map(([pass, passMs]) => [`gpuUs.${pass}`, passMs.map((ms) => Math.round(1000 * ms))]),
    ),
  };
}

/** The samples, and enough frames between them that no two are more than `mostApart` apart. */
function framesToDraw(frames: number, isSample: (frame: number) => boolean, mostApart: number): number[] {
  const drawn: number[] = [];
  for (let frame = 0; frame < frames; frame++)
    if (isSample(frame) || frame - (drawn.at(-1) ?? -1) >= mostApart) drawn.push(frame);
  return drawn;
}
