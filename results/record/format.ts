import { z } from 'zod';
import { ResultsError } from './errors.ts';

/** A run as it is stored and exported. Configs, metrics and counters are open maps. */
export const FORMAT_VERSION = 1;

export const LIMITS = {
  nameChars: 1000,
  textChars: 100_000,
  mapKeys: 500,
  cellsPerRun: 10_000,
  trialsPerRun: 100_000,
  framesPerTrial: 1_000_000,
  samplesPerTrial: 50_000,
  eventsPerTrial: 2000,
  /** An hour. Beyond it a time is a mistake, and sums of such times could overflow. */
  durationMs: 3_600_000,
};

/** Checks the size first, so that a huge collection is refused before its entries are looked at. */
function atMost<Value>(limit: number, collection: z.ZodType<Value>): z.ZodType<Value> {
  const fits = (value: unknown): boolean =>
    typeof value !== 'object' || (Array.isArray(value) ? value : Object.keys(value ?? {})).length <= limit;
  return z.custom(fits, `expected at most ${limit} entries`).pipe(collection);
}

function openMap<Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value>> {
  return atMost(LIMITS.mapKeys, z.record(name, value));
}

const id = z.string().regex(/^[\w.:-]{1,128}$/, 'expected 1 to 128 letters, digits or "_.:-"');
const name = z.string().max(LIMITS.nameChars);
const text = z.string().max(LIMITS.textChars);
const count = z.int32().nonnegative();
const instant = z.iso.datetime();
const durationMs = z.number().nonnegative().max(LIMITS.durationMs);
const durations = atMost(LIMITS.framesPerTrial, z.array(durationMs));

export const hashSchema = z.string().regex(/^[0-9a-f]{64}$/, 'expected a SHA-256 hash');

const switchValues = openMap(z.union([name, atMost(LIMITS.mapKeys, z.array(name))]));
export type SwitchValues = z.infer<typeof switchValues>;

const mode = z.enum(['paced', 'saturated']);
export type Mode = z.infer<typeof mode>;

/** A reading that a device cannot give is null with the reason, never 0. */
const reading = z.union([z.object({ value: z.number() }), z.object({ value: z.null(), reason: text })]);
export type Reading = z.infer<typeof reading>;

/** Keys carry their unit, as in `cpuC`, `powerW` and `pssKb`. results/figures/readings.ts lists them. */
const telemetry = openMap(reading);
export type Telemetry = z.infer<typeof telemetry>;

const deviceInfo = z.object({
  /** The same for one physical device from run to run. */
  id: name,
  kind: z.enum(['desktop', 'android', 'link', 'appium', 'imported']),
  name,
  os: name,
  /** Product and version, such as `Chrome/156.0.8078.159`. */
  browser: name,
  /** The system on a chip, and the GPU driver's version. Absent or null where unknown. */
  soc: name.nullish(),
  driver: name.nullish(),
  /** A test double for a phone, whose figures say nothing about any phone. */
  standIn: z.boolean(),
});
export type DeviceInfo = z.infer<typeof deviceInfo>;

const adapter = z.object({ name, software: z.boolean(), blockFormat: name, timer: z.boolean() });
export type Adapter = z.infer<typeof adapter>;

/** `commit` is null outside a git checkout. */
const build = z.object({ version: name, commit: name.nullable(), dirty: z.boolean() });

const protocol = openMap(z.union([z.number(), z.boolean(), name, z.null()]));
export type Protocol = z.infer<typeof protocol>;

const progress = z.object({
  step: text,
  /** One for each cell in each round, however many tries it took. */
  trialsDone: count,
  /** It grows when open verdicts call for another round. */
  trialsPlanned: count,
  /** An estimate for the trials now planned. */
  endsAt: instant.nullable(),
});

export const runSchema = z.object({
  id,
  suite: name,
  /** ISO 8601, UTC. */
  startedAt: instant,
  endedAt: instant.nullable(),
  status: z.enum(['running', 'finished', 'interrupted', 'failed']),
  /** Of several builds, the last. */
  build,
  /** Only where several builds took turns. Each is compared with the first. */
  builds: atMost(LIMITS.mapKeys, z.array(build.extend({ label: name }))).optional(),
  /** Absent means `experiment`. */
  purpose: z.enum(['experiment', 'nightly', 'confirm', 'bisect']).optional(),
  /** The git ref that `build` was made from, where the run was told. */
  ref: name.optional(),
  /** The suite's protocol, with every default filled in. */
  protocol: protocol.optional(),
  /** Speeds within this share of each other count as the same. */
  sameWithin: z.number().positive().max(1).optional(),
  /** A gate passes only once a slowdown of this share is ruled out. */
  maxSlowdown: z.number().positive().max(10).optional(),
  /** The user said that this build is meant to draw other pictures than the one that it is compared with. */
  picturesAccepted: z.boolean().optional(),
  /** By figure: the upper limits within which the best picture is wanted. */
  limits: openMap(z.number()).optional(),
  progress: progress.optional(),
  /** The battery's level while the run waits for it to charge. It stays in a run that ended in that wait. */
  chargingAtPct: z.number().optional(),
  /** Why no further round began. Absent in a run that was cut short. */
  stoppedBy: z.enum(['trials', 'settled', 'no-verdict', 'max-trials', 'time-limit', 'deadline']).optional(),
  /** Tries that gave no trial, such as a crash or a pulled cable, and the error that ended a failed run. */
  incidents: atMost(
    LIMITS.cellsPerRun,
    z.array(z.object({ at: instant, step: text, reason: text })),
  ).optional(),
  device: deviceInfo,
  /** What the device counted as, in a suite whose size or length depends on that. */
  deviceClass: z.enum(['software', 'phone', 'desktop', 'fast-desktop']).optional(),
  /** Any adapter in the run was a software GPU. */
  software: z.boolean(),
  /** A generator made it up, for tests and benchmarks. */
  invented: z.boolean().optional(),
  /** The `configName` that the others are compared with. */
  baseline: name,
  skipped: atMost(LIMITS.cellsPerRun, z.array(z.object({ configName: name, reason: text }))),
  /** What a reader must know to trust the figures, such as a failed self-test. */
  warnings: atMost(LIMITS.cellsPerRun, z.array(text)),
  /** What the device could not measure or use, such as a GPU timer. */
  lacks: atMost(LIMITS.mapKeys, z.array(text)).optional(),
  /** The blob that says how to resume the run. It names local folders, so an export leaves it behind. */
  recipe: hashSchema.optional(),
  /** When its raw frames were deleted to save space. */
  prunedAt: instant.optional(),
});
export type Run = z.infer<typeof runSchema>;

const cameraScalar = z.union([z.number(), z.boolean(), name, z.null()]);
const cameraList = atMost(LIMITS.mapKeys, z.array(cameraScalar));
const cameraValue: z.ZodType<unknown> = z.union([
  cameraScalar,
  cameraList,
  atMost(LIMITS.mapKeys, z.array(cameraList)),
]);

const world = z.object({
  /** What its tiles are cached under. It changes with the baker's code, so it never says which world this is. */
  id: name,
  name,
  /** The folder that the user declared for an imported world. A generated world's name gives its seed. */
  folder: name.optional(),
  /** A hash of the world as baked, which changes only if the world does. Absent where the baker gave none. */
  content: name.optional(),
});

/** Stands for whatever a native app draws. */
export const APP_WORLD = { id: 'app', name: "the app's own" };

const scenario = z.object({
  name,
  world,
  widthPx: count,
  heightPx: count,
  frames: count,
  /** Scalars, lists of them and lists of such lists, so nothing in a run nests without bound. */
  camera: openMap(cameraValue),
});
export type Scenario = z.infer<typeof scenario>;

/** `shader` did not compile or link; `gpu` is the API's own validation. One entry stands for all its repeats. */
const pageError = z.object({ kind: z.enum(['uncaught', 'shader', 'gpu']), message: name });
export type PageErrorReport = z.infer<typeof pageError>;
/** Absent where errors were not watched. */
const pageErrors = atMost(LIMITS.mapKeys, z.array(pageError)).optional();

/** The range that each tile of a picture kept to over several loads. */
const signature = z.object({
  columns: count,
  rows: count,
  /** In pixels, as in "1280x720". Absent if the loads differed in it. */
  size: name.optional(),
  loads: count,
  /** Every load drew the same, so the ranges hold only the motion of nearby frames. */
  steady: z.boolean().optional(),
  /** Base64. `high` is empty where it would repeat `low`. */
  low: text,
  high: text,
});
export type Signature = z.infer<typeof signature>;

const replay = z.object({
  counters: openMap(z.number()),
  /** Counters that another replay might not repeat, which therefore join no series. */
  inexact: atMost(LIMITS.mapKeys, z.array(name)).optional(),
  /** Why the page cannot give a figure, by the figure's name. */
  missing: openMap(text).optional(),
  correctness: z
    .object({
      passed: z.boolean(),
      samples: count,
      wrongSamples: count,
      meanError: z.number(),
      /** For a blend with no CPU twin: the score that stood in for the samples. */
      leastPsnrDb: z.number().optional(),
    })
    .nullable(),
  quality: z.object({
    psnrDb: z.number().nullable(),
    ssim: z.number().nullable(),
    flip: z.number().nullable().optional(),
    shimmer: z.number().nullable().optional(),
  }),
  /** The config that drew the reference. Without it, `quality` is against the cell's own tier, mesh and texture format. */
  look: switchValues.optional(),
  /** With `look`: the scores against a reference of the cell's own tier, mesh and texture format. */
  ownQuality: z.object({ psnrDb: z.number().nullable(), ssim: z.number().nullable() }).optional(),
  /** Of what no commit should change unnoticed: a user's page's picture, or the terrain's reference picture. */
  signature: signature.optional(),
  errors: pageErrors,
  /** Hashes of WebP blobs. `full` is null in a run that was pruned, or exported with thumbnails only. */
  picture: z.object({ full: hashSchema.nullable(), thumbnail: hashSchema }),
});
export type Replay = z.infer<typeof replay>;

/** `figure` names a metric, a counter or a quality figure. */
const budget = z.object({ figure: name, bound: z.enum(['min', 'max']), limit: z.number() });
export type Budget = z.infer<typeof budget>;

export const cellSchema = z.object({
  id,
  runId: id,
  /** The place in the suite's own order. */
  index: count,
  scenario,
  mode,
  configName: name,
  /** A hash of what the user wrote of it, with no default or preset filled in. A series is keyed by this. */
  declaration: name.optional(),
  /** The switches that the suite and its presets set. */
  declaredConfig: switchValues,
  /** With every default filled in. */
  config: switchValues,
  /** Null until the untimed replay has run. */
  replay: replay.nullable(),
  /** Why the cell has no figures or why they do not count, such as a wrong picture. */
  failure: text.nullable(),
  /** The label of its build, in a run of several. */
  build: name.optional(),
  /** The cell that it is compared with; its own ID in a baseline. By default, the run's baseline config. */
  baselineId: id.optional(),
  budgets: atMost(LIMITS.mapKeys, z.array(budget)).optional(),
  /** The deadline came before it had the suite's fewest trials. */
  missedDeadline: z.boolean().optional(),
});
export type Cell = z.infer<typeof cellSchema>;

/** What names a cell in any run of its suite. */
export const cellKeySchema = z.object({ scenario: z.string(), mode, configName: z.string() });
export type CellKey = z.infer<typeof cellKeySchema>;

const mark = z.object({
  kind: z.enum([
    'throttled',
    'lost-foreground',
    'refresh-changed',
    'not-cooled',
    'other-work',
    'battery-saver',
    'waited',
    'missing-frames',
    'mean-only',
    'cut-short',
  ]),
  detail: text,
  /** Where only frame times showed throttling: when they slowed, from the start of the first timed frame. */
  fromMs: z.number().nonnegative().optional(),
});
export type Mark = z.infer<typeof mark>;

/** `atMs` counts from the start of the first timed frame. A reading that was missed is left out. */
const sample = z.object({ atMs: z.number(), values: openMap(z.number()) });
export type ProbeSample = z.infer<typeof sample>;

const coolDown = z.object({
  waitedMs: z.number().nonnegative(),
  /** A telemetry key. This and the temperatures are null where none could be read. */
  sensor: name.nullable(),
  targetC: z.number().nullable(),
  reachedC: z.number().nullable(),
  cooled: z.boolean(),
});
export type CoolDown = z.infer<typeof coolDown>;

/** A count per frame. `low` and `high` take in its mean and all but the lowest and highest tenth of the frames. */
const countRange = z.object({ mean: z.number(), low: z.number(), high: z.number() });
export type CountRange = z.infer<typeof countRange>;

export const trialSchema = z.object({
  id,
  cellId: id,
  /** From 0. A cell has at most one trial that counts in each round. */
  round: count,
  /** How many earlier trials of this cell and round were left out. */
  attempt: count.optional(),
  startedAt: instant,
  /** The version of the way in which frames were timed; 1 if absent. Times of two methods are not comparable. */
  method: count.optional(),
  adapter,
  /** Paced: the interval that followed each frame. Saturated: each frame's share of its batch's time. */
  frameMs: durations,
  cpuMs: durations,
  /** Such as `pagesRendered`, with one value for each timed frame. */
  countsByFrame: openMap(atMost(LIMITS.framesPerTrial, z.array(z.number()))).optional(),
  /** Those counts' ranges, under the names of the replay's counters. */
  work: openMap(countRange).optional(),
  /** Null without a GPU timer. Passes can overlap, so never sum them. */
  gpuMsByPass: openMap(durationMs).nullable(),
  /** An app's own means, by keys such as `appMs.GameThread`, `appKb.memoryHeapSizeMax` and `app.DrawCalls`. */
  appFigures: openMap(z.number()).optional(),
  /** What its engine said, on the frames' clock. */
  events: atMost(LIMITS.eventsPerTrial, z.array(z.object({ atMs: z.number(), text: name }))).optional(),
  /** The rate at which an app's frames sat, where that looks like a cap. */
  capHz: z.number().positive().optional(),
  refreshHz: z.number().positive().nullable(),
  pacedHz: z.number().positive().nullable(),
  telemetry: z.object({ before: telemetry, after: telemetry }),
  errors: pageErrors,
  /** What the page server sent during this page load. */
  transferredBytes: z.number().nonnegative(),
  /** The suite's protocol, as asked for. */
  protocol: protocol.optional(),
  /** What became of each phone setting. `refused` is null where it took effect. */
  settings: openMap(z.object({ value: name, refused: text.nullable() })).optional(),
  coolDown: coolDown.optional(),
  /** The clock caps and cooling state that the phone had when cool, by their telemetry keys. */
  coolLimits: openMap(z.number()).optional(),
  /** On a phone: the mean frame time in each tenth of the frames, which later trials are compared with. */
  frameMsByTenth: z.array(durationMs).length(10).optional(),
  marks: atMost(LIMITS.mapKeys, z.array(mark)).optional(),
  /** A mark keeps the trial out of every figure and verdict. */
  excluded: z.boolean().optional(),
  /** Long enough that heat is the result, not a disturbance. */
  soak: z.boolean().optional(),
  samples: atMost(LIMITS.samplesPerTrial, z.array(sample)).optional(),
  /** How far `atMs` can be from the frames' clock. */
  clockErrorMs: durationMs.optional(),
  /** The first and last index of each stretch of frames that was drawn while memory was read. */
  disturbedFrames: atMost(LIMITS.samplesPerTrial, z.array(z.tuple([count, count]))).optional(),
  /** The last frames to reach the screen, by the system compositor's account. */
  presented: z
    .union([z.object({ intervalsMs: durations }), z.object({ intervalsMs: z.null(), reason: text })])
    .optional(),
  /** Its frames and samples were deleted. These metrics were computed from them. */
  pruned: z.object({ metrics: openMap(z.number()) }).optional(),
});
export type Trial = z.infer<typeof trialSchema>;

export interface RunRecord {
  run: Run;
  cells: Cell[];
  trials: Trial[];
}

/** Returns the checked value, or says where `subject` first breaks the format. */
export function validate<Value>(schema: z.ZodType<Value>, value: unknown, subject: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new ResultsError(
    `${subject} is not valid at ${z.core.toDotPath(path) || 'its top level'}: ${message}`,
  );
}
