import { knownValues } from '../../../results/measures/telemetry.ts';
import type { CoolDown, Telemetry } from '../../../results/record/format.ts';
import { percentile } from '../../../results/statistics/describe.ts';
import { pause } from '../../../system/pause.ts';
import type { Values } from '../../../results/measures/throttling.ts';
import type { WaitContext } from './poll.ts';

/** Cooling for a device with no thermometer, by how long a fixed workload takes. */

const GAUGES = { gaugeGpuMs: 'GPU', gaugeCpuMs: 'CPU' };
/** A workload that takes this much longer than when the device was cool shows throttling. */
const SLOWER = 1.2;

/** How much slower than `cool` a gauge is, in words, if that shows throttling. */
export function gaugeSlowdown(values: Values, cool: Values): string | null {
  const [key, part] = Object.entries(GAUGES).find(([each]) => values[each] > SLOWER * cool[each]) ?? [];
  return key
    ? `the fixed ${part} workload took ${Math.round(100 * (values[key] / cool[key] - 1))}% longer than when it was cool`
    : null;
}

export class Rests {
  readonly #context: WaitContext;
  /** The gauges with which each trial began. */
  readonly #starts: Values[] = [];

  constructor(context: WaitContext) {
    this.#context = context;
  }

  /** The median of the first few starts, so that neither one lucky reading nor a slow rise sets it. */
  get cool(): Values {
    const known = Object.keys(GAUGES).map(
      (key) => [key, this.#starts.flatMap((values) => values[key] ?? []).slice(0, 5)] as const,
    );
    return Object.fromEntries(
      known.flatMap(([key, values]) => (values.length > 0 ? [[key, percentile(values, 50)]] : [])),
    );
  }

  /** With `cools`, it rests for `steadyFor` again and again until the workload is as quick as when the device was cool. */
  async take(
    gauge: () => Promise<Telemetry>,
    cools: boolean,
  ): Promise<{ coolDown?: CoolDown; readings: Telemetry }> {
    const { protocol, progress, signal } = this.#context;
    const startMs = performance.now();
    // With a software GPU there is nothing to gauge, and nothing to rest for.
    const rests = cools && (this.#starts.length === 0 || Object.keys(this.cool).length > 0);
    for (;;) {
      if (rests && this.#starts.length > 0) {
        progress.detail(
          `resting: ${Math.round((performance.now() - startMs) / 1000)} of at most ${protocol.coolLimit} s`,
        );
        await pause(protocol.steadyFor * 1000, signal);
      }
      const readings = await gauge();
      const waitedMs = performance.now() - startMs;
      const cooled = gaugeSlowdown(knownValues(readings), this.cool) === null;
      if (rests && !cooled && waitedMs < protocol.coolLimit * 1000) continue;
      if (cooled) this.#starts.push(knownValues(readings));
      return {
        readings,
        coolDown: rests ? { waitedMs, cooled, sensor: null, targetC: null, reachedC: null } : undefined,
      };
    }
  }
}
