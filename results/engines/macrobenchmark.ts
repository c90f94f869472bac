/** Jetpack Macrobenchmark's JSON. Each list of `runs` has an entry for each iteration. */
import { z } from 'zod';
import { validate } from '../record/format.ts';
import { mean } from '../statistics/describe.ts';
import type { Capture, Iteration } from './capture.ts';

const FRAMES = 'frameDurationCpuMs';

const benchmarkSchema = z.object({
  name: z.string(),
  className: z.string().default(''),
  metrics: z.record(z.string(), z.object({ runs: z.array(z.number()) })).default({}),
  sampledMetrics: z.record(z.string(), z.object({ runs: z.array(z.array(z.number())) })).default({}),
});
const fileSchema = z.object({
  context: z.object({
    build: z.object({
      brand: z.string().optional(),
      model: z.string(),
      version: z.object({ sdk: z.number() }),
    }),
  }),
  benchmarks: z.array(benchmarkSchema),
});

/** A metric's name ends in its unit. An overrun is mostly negative, so it is no cost. */
function keyOf(metric: string): string {
  const [, name, unit] = /^(.+)(Ms|Kb)$/.exec(metric) ?? [];
  return unit && name !== 'frameOverrun' ? `app${unit}.${name}` : `app.${metric}`;
}

function iterationsOf({
  name,
  className,
  metrics,
  sampledMetrics,
}: z.infer<typeof benchmarkSchema>): Iteration[] {
  const all = Object.entries({ ...metrics, ...sampledMetrics });
  return Array.from({ length: Math.max(0, ...all.map(([, { runs }]) => runs.length)) }, (_, at) => ({
    test: [className.split('.').at(-1), name].filter(Boolean).join('.'),
    frameMs: sampledMetrics[FRAMES]?.runs[at] ?? [],
    cpuMs: [],
    gpuMsByPass: null,
    appFigures: Object.fromEntries(
      all
        .map(([metric, { runs }]) => [keyOf(metric), metric === FRAMES ? NaN : mean([runs[at] ?? []].flat())])
        .filter(([, value]) => Number.isFinite(value)),
    ),
  }));
}

export function readMacrobenchmark(json: unknown): Capture {
  const { context, benchmarks } = validate(fileSchema, json, "Macrobenchmark's result");
  const { brand = '', model, version } = context.build;
  return {
    engine: 'Macrobenchmark',
    device: { name: `${brand} ${model}`.trim(), os: `Android API ${version.sdk}` },
    iterations: benchmarks.flatMap(iterationsOf),
    warnings: [`Frame time here is ${FRAMES}: the CPU's time on a frame, not the interval between frames.`],
  };
}
