import type { Telemetry } from '../../../results/record/format.ts';
import { figure } from '../../../results/text/format.ts';
import { isSoftware } from '../../../runtime/gpu/adapter.ts';
import type { SelfTestResult, TrialResult } from '../../../runtime/measure/protocol.ts';
import { missing } from '../../probes/probe.ts';
import type { Gauge } from './wire.ts';

/** What the fixed workload and the idle page say about a browser's device. */

/** WebKit gives this name on any machine, with a GPU or without. */
const MASKED_RENDERER = 'Apple GPU';
/** A pass is about 130 million multiply-adds, so this is under 20 GFLOPS. An iPhone of 2013 has several times that. */
const SLOWEST_GPU_MS = 13;
/** Low Power Mode and Battery Saver hold animation frames to 30 a second. */
const SAVING_HZ = 33;
const COARSE_CLOCK_MS = 0.5;

export function drawsOnCpu({ renderer, platform, gpuMs }: Gauge): boolean {
  if (renderer !== MASKED_RENDERER) return isSoftware(renderer);
  return !/^(iP|Mac)/.test(platform) || (gpuMs ?? Infinity) > SLOWEST_GPU_MS;
}

export function readingsOf(gauge: Gauge): Telemetry {
  const { gpuMs, cpuMs, refreshHz } = gauge;
  // There, these would show only how busy the machine is.
  const unread = drawsOnCpu(gauge) && missing('a software GPU shares the CPU with all else');
  return {
    gaugeCpuMs: unread || { value: cpuMs },
    gaugeGpuMs: unread || (gpuMs === null ? missing('the browser has no WebGL2') : { value: gpuMs }),
    batterySaver: unread || { value: Number(refreshHz < SAVING_HZ) },
  };
}

export function warningsOf({ clockMs, isSecure, isAwake }: Gauge): string[] {
  return [
    !isSecure &&
      'Over plain HTTP the page has no WebGPU, wake lock, fine clock or Cache Storage, so it downloads its tiles for every trial.',
    isSecure &&
      !isAwake &&
      'The browser did not hold the screen awake. A trial during which it locks is left out.',
    clockMs >= COARSE_CLOCK_MS &&
      `The browser's clock steps by ${figure(clockMs)} ms. Mean frame times hold, but a single frame's time and the CPU time are that coarse.`,
  ].filter((warning) => warning !== false);
}

/** Marks every adapter in a job's result as a software one. */
export function onCpu(result: unknown): unknown {
  const { adapter, apis } = result as Partial<TrialResult & SelfTestResult>;
  if (adapter) adapter.software = true;
  Object.values(apis ?? {}).forEach(onCpu);
  return result;
}
