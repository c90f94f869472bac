import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { measureRefreshHz, pacedRateHz, runPaced } from '../../../runtime/measure/paced.ts';
import { runSaturated, totalMs } from '../../../runtime/measure/saturated.ts';
import { checkFence } from '../../../runtime/measure/self-test/fence-check.ts';
import { warmUp } from '../../../runtime/measure/warm-up.ts';

beforeEach(() => vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] }));
afterEach(() => vi.useRealTimers());

async function finish(promise) {
  await vi.runAllTimersAsync();
  return promise;
}

/** A GPU that works through its queue at `costMs(frame)`, or draws only the last frame before each fence. */
function simulatedGpu(costMs, { dropsUnseen = false } = {}) {
  const gpu = { busyUntil: 0, queued: [], fences: 0, mostFences: 0 };
  gpu.drawFrame = (frame) => gpu.queued.push(costMs(frame));
  gpu.fence = async () => {
    const work = gpu.queued.splice(0).slice(dropsUnseen ? -1 : 0);
    gpu.busyUntil = Math.max(gpu.busyUntil, performance.now()) + work.reduce((sum, ms) => sum + ms, 0);
    gpu.mostFences = Math.max(gpu.mostFences, ++gpu.fences);
    await new Promise((resolve) => setTimeout(resolve, gpu.busyUntil - performance.now()));
    gpu.fences--;
  };
  return gpu;
}

describe('saturated', () => {
  test('gives each frame its batch’s cost, with two batches in flight', async () => {
    const gpu = simulatedGpu((frame) => (frame < 8 ? 2 : 5));
    const times = await finish(runSaturated(gpu, 14, 4));
    expect(times.frameMs).toEqual([...Array(8).fill(2), ...Array(6).fill(5)]);
    expect(totalMs(times)).toBe(gpu.busyUntil);
    expect(gpu.mostFences).toBe(2);
  });

  test('leaves a wait for tiles out of the frames, and reports it', async () => {
    const reach = (frame) => (frame === 7 ? new Promise((resolve) => setTimeout(resolve, 58)) : undefined);
    const times = await finish(runSaturated({ ...simulatedGpu(() => 2), reach }, 12, 4));
    expect([times.frameMs, times.waitsMs]).toEqual([Array(12).fill(2), [50]]);
  });

  test('the fence check passes a GPU that draws every frame and catches one that drops them', async () => {
    expect(await finish(checkFence(simulatedGpu(() => 3)))).toEqual({
      doublingRatio: 2,
      passed: true,
      frameMs: 3,
    });
    expect(await finish(checkFence(simulatedGpu(() => 3, { dropsUnseen: true })))).toMatchObject({
      doublingRatio: 1,
      passed: false,
    });
  });
});

test.each([
  [0.1, 1],
  [3, 8],
  [7, 1],
  [160, 1],
  [100, 8],
])(
  'a warm-up of %d ms frames in cycles of %i ends with the cycle that completes 500 ms',
  async (ms, cycle) => {
    const stretches = [];
    const draw = async (frames) => (stretches.push(frames), { frameMs: Array(frames).fill(ms) });
    expect(await warmUp(draw, cycle)).toBeCloseTo(ms);
    const drawnMs = ms * stretches.reduce((sum, frames) => sum + frames);
    expect(drawnMs).toBeGreaterThanOrEqual(500);
    expect(drawnMs).toBeLessThanOrEqual(500 + ms * cycle);
    expect(stretches.filter((frames) => frames % cycle !== 0)).toEqual([]);
  },
);

describe('paced', () => {
  /** A display whose callback comes on the first refresh after the page is free. */
  function display(hz) {
    const screen = { refreshes: 0, busyFor: 0 };
    screen.onRefresh = (callback) => {
      screen.refreshes += 1 + screen.busyFor;
      screen.busyFor = 0;
      const nowMs = (1000 * screen.refreshes) / hz;
      queueMicrotask(() => callback(nowMs));
    };
    return screen;
  }

  test.each([
    [60, 60],
    [59.94, 59.94],
    [120, 60],
    [165, 55],
    [90, 45],
    [30, 30],
  ])('a %d Hz panel is paced at %d Hz for a target of 60', (refreshHz, pacedHz) => {
    expect(pacedRateHz(refreshHz, 60)).toBeCloseTo(pacedHz);
  });

  test('measures the refresh rate through a stall', async () => {
    const screen = display(120);
    const stalling = (callback) => {
      if (screen.refreshes === 9) screen.busyFor = 6;
      screen.onRefresh(callback);
    };
    expect(await measureRefreshHz(stalling)).toBeCloseTo(120);
  });

  test('leaves a wait for tiles out of the frames, and reports it', async () => {
    const screen = display(60);
    let hasArrived = false;
    const reach = (frame) => {
      if (frame !== 2 || hasArrived) return undefined;
      [hasArrived, screen.busyFor] = [true, 5];
      return Promise.resolve();
    };
    const { frameMs, waitsMs } = await runPaced(() => {}, 4, 60, 60, screen.onRefresh, reach);
    expect(frameMs.map(Math.round)).toEqual([17, 17, 17, 17]);
    expect(waitsMs).toHaveLength(1);
    expect(waitsMs[0]).toBeGreaterThan(80);
  });

  test('draws on every second refresh at 120 Hz, and charges a stall to the frame that caused it', async () => {
    const screen = display(120);
    const drawn = [];
    const draw = (frame) => {
      drawn.push(frame);
      if (frame === 2) screen.busyFor = 4;
    };
    const { frameMs } = await runPaced(draw, 5, 120, 60, screen.onRefresh);
    expect(drawn).toEqual([0, 1, 2, 3, 4]);
    expect(frameMs.map((ms) => Math.round((ms * 120) / 1000))).toEqual([2, 2, 5, 2, 2]);
  });
});
