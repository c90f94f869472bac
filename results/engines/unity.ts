/** Unity's Performance Testing package: both versions of its JSON, and the same embedded in NUnit's XML. */
import { SaxesParser } from 'saxes';
import { z } from 'zod';
import { ResultsError } from '../record/errors.ts';
import { LIMITS, validate } from '../record/format.ts';
import { mean } from '../statistics/describe.ts';
import { plural } from '../text/format.ts';
import type { Capture, Iteration } from './capture.ts';

/** By `SampleUnit`: the family of figures, and the factor to its unit. */
const UNITS = [
  ...[1e-6, 1e-3, 1, 1e3].map((factor) => ({ family: 'appMs', factor })),
  ...[2 ** -10, 1, 2 ** 10, 2 ** 20].map((factor) => ({ family: 'appKb', factor })),
  { family: 'app', factor: 1 },
];
/** `Measure.Frames` has had both names. */
const FRAME_GROUPS = ['FrameTime', 'Time'];

const name = z.string().nullish();
const unit = z
  .int()
  .min(0)
  .max(UNITS.length - 1)
  .optional();
const groupSchema = z
  .object({
    Definition: z
      .object({ Name: name, SampleUnit: unit, IncreaseIsBetter: z.boolean().optional() })
      .optional(),
    Name: name,
    Unit: unit,
    IncreaseIsBetter: z.boolean().optional(),
    Samples: z.array(z.number()).default([]),
    SampleCount: z.int().max(LIMITS.framesPerTrial).optional(),
    Average: z.number().optional(),
  })
  .transform(({ Definition, ...group }) => ({
    ...group,
    ...Definition,
    Unit: Definition?.SampleUnit ?? group.Unit,
  }));
const resultSchema = z.object({ Name: name, TestName: name, SampleGroups: z.array(groupSchema) });
const system = z.object({ OperatingSystem: name, DeviceModel: name, GraphicsDeviceName: name }).nullish();
const screen = z.object({ ScreenWidth: z.int().optional(), ScreenHeight: z.int().optional() }).nullish();
const runSchema = z.object({
  ...{ Hardware: system, PlayerSystemInfo: system, Player: screen, ScreenSettings: screen },
  ...{ Date: z.number().optional(), StartTime: z.number().optional() },
  Results: z.array(resultSchema),
});

function iterationOf({ Name, TestName, SampleGroups }: z.infer<typeof resultSchema>): Iteration {
  const iteration: Iteration = {
    test: Name ?? TestName ?? undefined,
    frameMs: [],
    cpuMs: [],
    gpuMsByPass: null,
  };
  const groups = SampleGroups.map(({ Unit = UNITS.length - 1, ...group }) => ({ ...group, ...UNITS[Unit] }));
  const [frames] = FRAME_GROUPS.flatMap((wanted) =>
    groups.filter((group) => group.Name === wanted && group.family === 'appMs'),
  );
  for (const group of groups) {
    const { Samples, SampleCount = Samples.length, Average, factor } = group;
    const isThinned = SampleCount > Samples.length;
    const value = factor * (isThinned ? (Average ?? NaN) : mean(Samples));
    // A marker that was never hit, or is not recorded in this build, reads as zeros.
    if (!value || !group.Name) continue;
    if (group === frames) {
      iteration.frameMs = isThinned ? Array(SampleCount).fill(value) : Samples.map((each) => each * factor);
      if (isThinned)
        iteration.marks = [
          {
            kind: 'mean-only',
            detail: `the file keeps ${Samples.length} of its ${SampleCount} frames, and their mean`,
          },
        ];
    } else if (group.family === 'appMs' && /\bGPU\b|^gpu/i.test(group.Name))
      (iteration.gpuMsByPass ??= {})[group.Name] = value;
    else
      (iteration.appFigures ??= {})[`${group.IncreaseIsBetter ? 'app' : group.family}.${group.Name}`] = value;
  }
  return iteration;
}

/** Version 1 can be a list of runs. */
export function readUnityJson(json: unknown): Capture[] {
  return [json].flat().map((each) => {
    const run = validate(runSchema, each, "Unity's result");
    const [hardware, player] = [run.Hardware ?? run.PlayerSystemInfo, run.Player ?? run.ScreenSettings];
    const iterations = run.Results.map(iterationOf).filter(({ test }) => test);
    const nameless = run.Results.length - iterations.length;
    return {
      engine: 'Unity',
      device: {
        name: hardware?.DeviceModel ?? undefined,
        os: hardware?.OperatingSystem ?? undefined,
        gpu: hardware?.GraphicsDeviceName ?? undefined,
      },
      dateMs: run.Date || run.StartTime || undefined,
      size: { widthPx: player?.ScreenWidth ?? 0, heightPx: player?.ScreenHeight ?? 0 },
      iterations,
      warnings: nameless > 0 ? [`Left out, for want of a name: ${plural(nameless, 'result')}.`] : [],
    };
  });
}

export function readUnityXml(xml: string): Capture {
  const parser = new SaxesParser();
  const [results, failed]: [unknown[], Set<string>] = [[], new Set()];
  let [info, output] = [{}, ''];
  parser.on('opentag', ({ name, attributes }) => {
    output = '';
    if (name === 'test-case' && attributes.result === 'Failed') failed.add(attributes.fullname);
  });
  parser.on('text', (text) => (output += text));
  parser.on('cdata', (text) => (output += text));
  parser.on('closetag', ({ name }) => {
    if (name !== 'output') return;
    for (const [, kind, json] of output.matchAll(/^\s*##performancetest(result|runinfo)\d?:(.+)$/gm))
      if (kind === 'result') results.push(JSON.parse(json));
      else info = JSON.parse(json);
  });
  parser.write(xml).close();
  if (results.length === 0) throw new ResultsError('none of its tests has a performance result.');

  const [capture] = readUnityJson({ ...info, Results: results });
  for (const each of capture.iterations)
    if (failed.has(String(each.test))) each.failure = 'The test failed in Unity.';
  return capture;
}
