// What the frame loop holds, uploads, allocates and takes over a scenario at 2400 × 1080, on a GPU that draws nothing.
// npm run bench:frames -- [SCENARIO] [PRESET] [key=value,…]
import type { HeapProfiler } from 'node:inspector';
import { Session } from 'node:inspector/promises';
import { percentile } from '../results/statistics/describe.ts';
import { LEG_FRAMES } from '../runtime/world/legs.ts';
import { PRESETS } from '../scenarios/presets.ts';
import { loadScenario } from '../scenarios/scenario.ts';
import { parseSet } from '../scenarios/switches.ts';
import { heldBuffers, openDryRun } from '../test/runtime/pipeline/dry-run.ts';

const [name = 'crossing', preset = 'delta-force', ...set] = process.argv.slice(2);
const { frames, camera } = loadScenario(name);
const dryRun = await openDryRun();
const { stage, renderer, play } = await dryRun.open(
  { ...PRESETS[preset], ...parseSet(set) },
  { frames, camera },
);

const gpuMb = [];
const materialMb = [];
const uploadedMb = [];
const draws = [];
const triangles = [];
const mainThreadMs = [];
for (let frame = 0; frame < frames; frame++) {
  await stage.world.legs.reach(frame);
  const before = { ...stage.gpu.work };
  const startMs = performance.now();
  play(frame);
  mainThreadMs.push(performance.now() - startMs);
  uploadedMb.push((stage.gpu.work.uploadedBytes - before.uploadedBytes) / 1e6);
  draws.push(stage.gpu.work.drawCalls - before.drawCalls);
  triangles.push(stage.gpu.work.triangles - before.triangles);
  materialMb.push(stage.gpu.bytesByPurpose.materials / 1e6);
  gpuMb.push(stage.gpu.totalBytes / 1e6);
}

/** Returns the time that the frames took, without that of fetching a long route's tiles. */
async function playAll(): Promise<number> {
  let totalMs = 0;
  for (let frame = 0; frame < frames; frame++) {
    const arrival = stage.world.legs.reach(frame);
    if (arrival) await arrival;
    const startMs = performance.now();
    play(frame);
    totalMs += performance.now() - startMs;
  }
  return totalMs;
}

const warmMs = await playAll();

const profiler = new Session();
profiler.connect();
await profiler.post('HeapProfiler.startSampling', {
  samplingInterval: 1024,
  includeObjectsCollectedByMinorGC: true,
  includeObjectsCollectedByMajorGC: true,
});
await playAll();
const { profile } = await profiler.post('HeapProfiler.stopSampling');
const allocated = (
  { callFrame, selfSize, children }: HeapProfiler.SamplingHeapProfileNode,
  inFrame = false,
): number => {
  const counts = inFrame || callFrame.functionName === 'drawFrame';
  return children.reduce((sum, child) => sum + allocated(child, counts), counts ? selfSize : 0);
};

// In a play of its own, since the search's garbage would be collected in timed frames.
const heldMb = [];
for (let frame = 0; frame < frames; frame++) {
  await stage.world.legs.rewind(frame);
  play(frame);
  if (frame % LEG_FRAMES === 0)
    heldMb.push(heldBuffers(renderer).reduce((sum, { byteLength }) => sum + byteLength, 0) / 1e6);
}
await dryRun.close();

const spread = (values: number[]) =>
  Object.fromEntries(
    [0, 50, 99, 100].map((rank) => [`p${rank}`, Number(percentile(values, rank).toFixed(2))]),
  );
console.log(`${name}, ${preset}, ${frames} frames`);
console.table({
  'GPU MB, first half': spread(gpuMb.slice(0, frames / 2)),
  'GPU MB, second half': spread(gpuMb.slice(frames / 2)),
  'GPU MB of materials': spread(materialMb),
  'MB held in main memory': spread(heldMb),
  'MB uploaded a frame': spread(uploadedMb),
  Draws: spread(draws),
  Triangles: spread(triangles),
  'Main thread, ms': spread(mainThreadMs),
});
console.log(
  `Mean of a second, warm play: ${(warmMs / frames).toFixed(3)} ms a frame, without the graphics API's own.`,
);
console.log(`Allocated: ${Math.round(allocated(profile.head) / frames)} bytes a frame, sampled.`);
