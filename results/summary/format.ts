/** A run's summary, as `--json` and the API give it. */
import { z } from 'zod';
import { TRIAL_METRICS } from '../measures/metrics.ts';
import { cellKeySchema, cellSchema, runSchema, trialSchema } from '../record/format.ts';
import { gateSchema, intervalSchema, versusSchema } from '../verdicts/format.ts';

const cell = cellSchema.shape;
const replay = cell.replay.unwrap().shape;

export const figuresSchema = z.record(z.string(), z.number().optional());
export const reasonsSchema = z
  .record(z.string(), z.string())
  .describe('Why each absent figure is absent, by its key.');

const budget = z.object({
  figure: z.string(),
  bound: z.enum(['min', 'max']),
  limit: z.number(),
  value: z.number().nullable(),
  /** `unmeasured`: the cell has no such figure, as with watts on a cable. */
  status: z.enum(['met', 'broken', 'unmeasured']),
  /** All of the above in words. */
  text: z.string(),
});
export type BudgetResult = z.infer<typeof budget>;

const METRICS = [...TRIAL_METRICS, 'fps', 'pacedHz', 'refreshHz'] as const;
const metrics = z.object({
  ...(Object.fromEntries(METRICS.map((key) => [key, z.number().nullable()])) as Record<
    (typeof METRICS)[number],
    z.ZodNullable<z.ZodNumber>
  >),
  gpuMsByPass: trialSchema.shape.gpuMsByPass.describe('Passes can overlap, so never sum them.'),
  appFigures: trialSchema.shape.appFigures.describe('Only for an app or an engine’s results.'),
});

const readingRange = z.union([
  z.object({ value: z.number(), min: z.number(), max: z.number() }),
  z.object({ value: z.null(), reason: z.string() }),
]);

export const cellSummarySchema = cellSchema
  .pick({ id: true, config: true, declaredConfig: true, failure: true, build: true, baselineId: true })
  .extend({
    ...cellKeySchema.shape,
    scene: cell.scenario.omit({ name: true }),
    isBaseline: z.boolean(),
    missedDeadline: z.boolean(),
    /** It kept throttling. Its figures are those of the throttled trials, and it has no verdict. */
    throttling: z.boolean(),
    /** The trials behind its figures, and the others, which were marked and left out. */
    trialCount: z.int(),
    excludedCount: z.int(),
    /** How many of all its trials bear each mark. */
    marks: z.record(z.string(), z.number()),
    budgets: z.array(budget),
    metrics,
    /** The 95% interval of `metrics.frameMs`. */
    frameMsInterval: intervalSchema.nullable(),
    /** The same for each noisy figure that `--max` can limit, where it has one. */
    intervals: z.record(z.string(), intervalSchema.optional()),
    /** Paced frames were pinned at the paced rate. */
    capped: z.boolean(),
    versus: versusSchema.nullable(),
    /** Empty until the untimed replay has run. */
    counters: replay.counters,
    quality: replay.quality.extend({ ownPsnrDb: z.number().nullable().optional() }),
    /** The switches of the reference. Null in a run that scored each tier and mesh against its own. */
    look: replay.look.unwrap().nullable(),
    correctness: replay.correctness,
    picture: replay.picture.nullable(),
    /** Each distinct error of the page, in the replay or any trial. Null where errors were not watched. */
    errors: replay.errors.unwrap().nullable(),
    telemetry: z.record(z.string(), readingRange),
    missing: reasonsSchema,
  });
export type CellSummary = z.infer<typeof cellSummarySchema>;

const configView = z.object({
  configName: z.string(),
  /** The switches to put in a suite. */
  config: cell.declaredConfig,
  figures: z.record(z.string(), z.number().nullable()),
});
export type ConfigView = z.infer<typeof configView>;

const miss = z.object({
  figure: z.string(),
  limit: z.number(),
  reaches: z.number().nullable(),
  text: z.string(),
});

/** The best picture of one scene and look within the run's limits. If none fits, only `nearest` names a config. */
const choice = z.object({
  device: z.string(),
  deviceId: z.string(),
  scenario: z.string(),
  mode: cell.mode,
  configName: configView.shape.configName.nullable(),
  config: configView.shape.config.nullable(),
  figures: configView.shape.figures.nullable(),
  nearest: configView.extend({ misses: z.array(miss) }).nullable(),
  text: z.string(),
});
export type ChoiceView = z.infer<typeof choice>;

export const runSummarySchema = runSchema.extend({
  formatVersion: z.int(),
  standIn: z.boolean(),
  /** Says in words that the figures are no real device's. Every report shows these prominently. */
  caveats: z.array(z.string()),
  adapters: z.array(trialSchema.shape.adapter),
  cells: z.array(cellSummarySchema),
  /** Only in a run of two builds. */
  gate: gateSchema.nullable(),
  /** Only with `limits`. */
  choices: z.array(choice).optional(),
});
export type RunSummary = z.infer<typeof runSummarySchema>;
