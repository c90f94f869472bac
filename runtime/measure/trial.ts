import type { Config } from '../config.ts';
import { Renderer } from '../renderer.ts';
import { openStage } from '../stage.ts';
import { watchConditions } from './conditions.ts';
import { loopOn } from './loop.ts';
import { measurePace } from './paced.ts';
import { timePasses } from './pass-times.ts';
import type { Job, TrialResult } from './protocol.ts';
import type { TrialEvents } from './serve-jobs.ts';
import { createScreen, createTargetPair } from './targets.ts';
import { warmUp } from './warm-up.ts';

export async function runTrial(
  job: Job<'trial'>,
  config: Config,
  canvas: HTMLCanvasElement,
  events: TrialEvents,
): Promise<TrialResult> {
  const { scene, mode } = job;
  const stage = await openStage(config, scene, canvas);
  const { gpu } = stage;
  const renderer = new Renderer(stage, config);
  await renderer.plan(0, scene.frames - 1);
  const targets =
    mode === 'paced'
      ? [createScreen(gpu, scene.widthPx, scene.heightPx)]
      : createTargetPair(gpu, scene.widthPx, scene.heightPx);
  const outputs = await Promise.all(targets.map((target) => renderer.createOutput(target)));
  gpu.endCompiling();
  await renderer.settle(outputs[0], 0);
  renderer.basePass.prime(outputs[0]);
  await gpu.finish();

  if (job.hold) await events.hold();

  const pace = await measurePace(job);
  const readConditions = watchConditions(pace);
  const loop = loopOn(gpu, pace);
  const { frameCounts, ticksPerCycle } = renderer.shading;
  const drawFirst = (tick: number): void => renderer.drawFrame(outputs[tick % outputs.length], 0, tick);
  const estimateMs = await warmUp(
    (frames, estimateMs) => loop(drawFirst, frames, { estimateMs }),
    ticksPerCycle,
  );
  const restoreCache = renderer.shading.checkpoint?.();
  const countsByFrame = Object.fromEntries(
    Object.keys(frameCounts).map((name) => [name, new Array<number>(scene.frames).fill(0)]),
  );
  const drawTimed = (frame: number): void => {
    renderer.drawFrame(outputs[frame % outputs.length], frame);
    for (const name in countsByFrame) countsByFrame[name][frame] = frameCounts[name];
  };
  const timed = await loop(drawTimed, scene.frames, {
    estimateMs,
    onStart: events.onMeasuring,
    reach: stage.world.legs.reach,
  });
  await events.onMeasured();
  await gpu.finish();

  const conditions = await readConditions();
  const passes = await timePasses({ renderer, outputs, loop, restoreCache }, timed);
  return {
    ...timed,
    ...conditions,
    adapter: gpu.adapter,
    countsByFrame: { ...countsByFrame, ...passes.countsByFrame },
    gpuMsByPass: passes.gpuMsByPass,
  };
}
