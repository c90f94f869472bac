import { basename, dirname, resolve } from 'node:path';
import { z } from 'zod';
import type { BlendFolder } from '../runtime/blend/own.ts';
import { MODES, type Mode, type SwitchValues } from '../runtime/measure/protocol.ts';
import { appShape, isApk, namesApp, readApp, type OwnApp } from './app.ts';
import { blendsIn, joinBlends } from './blends.ts';
import { budgetsField, readBudgets, type SuiteBudget } from './budgets.ts';
import { byDeviceField, readFits, type Fits } from './by-device.ts';
import { configsShape, expandConfigs, shapeWith, type SuiteConfigs } from './configs.ts';
import { ScenarioError } from './errors.ts';
import { orShort, type Form } from './input/editor.ts';
import { duration, list, mapping, name, note, number, oneOf, path, size, trials } from './input/fields.ts';
import type { Size } from './input/fields.ts';
import { quote } from './input/wording.ts';
import { YamlFile } from './input/yaml-file.ts';
import { builtInNames, locate, nameOfFile } from './library.ts';
import { LIMITS } from './limits.ts';
import { namesOwnPage, ownPageShape, readOwnPage, type OwnPage } from './own-page.ts';
import { protocolField, resolveProtocol, writtenProtocolKeys, type Protocol } from './protocol.ts';
import { override, parseScenarioFile, readScenarioFile, SCENARIO_DEFAULTS } from './scenario.ts';
import { scenarioShape, type Scenario } from './scenario.ts';
import type { WorldSource } from './world.ts';

export interface Suite extends SuiteConfigs {
  name: string;
  scenarios: Scenario[];
  modes: Mode[];
  size: Size;
  /** What takes the place of `size` and the scenarios' lengths on some classes of device. */
  byDevice?: Fits;
  /** Every cell gets this many, and more while a verdict is open, up to `maxTrials`. */
  trials: number;
  maxTrials: number;
  /** No round beyond `trials` begins that would end later than this after the start. */
  timeLimitS: number | null;
  /** A share: speeds this close count as the same. */
  sameWithin: number;
  /** A share: `--against` passes only once a slowdown this large is ruled out. */
  maxSlowdown: number;
  /** From `--accept-pictures`. */
  picturesAccepted?: boolean;
  targetHz: number;
  protocol: Protocol;
  /** The keys of `protocol` that the file sets. */
  writtenProtocol?: string[];
  budgets: SuiteBudget[];
  /** Only where the user's own page takes the place of the built-in runtime. */
  ownPage?: OwnPage;
  /** Or a native app. */
  app?: OwnApp;
  blends?: BlendFolder[];
  /** Only for `tune`, whose one config is where the search starts. */
  search?: SearchSettings;
}

export interface SearchSettings {
  limits: Record<string, number>;
  /** The switches that are not searched. */
  fixed: string[];
  mostTrials: number;
}

/** What a suite draws. */
type Content = Pick<Suite, keyof SuiteConfigs | 'scenarios' | 'ownPage' | 'app' | 'blends'>;

/** From the command line. Each wins over the file. */
export interface SuiteOverrides {
  set?: SwitchValues;
  blends?: BlendFolder[];
  world?: WorldSource;
  size?: Size;
  /** Fixes the count, whatever the verdicts and the suite's time limit. */
  trials?: number;
  /** Lifts the suite's time limit too. */
  maxTrials?: number;
  mode?: Mode;
}

const DEFAULT_TRIALS = { trials: 3, maxTrials: 30 };

const SCENARIO_REFERENCE: Form = { type: 'string', examples: builtInNames('scenario') };

const scenarioEntry = z.preprocess(
  (given) => (typeof given === 'string' ? { from: given } : given),
  mapping({
    from: path('a built-in scenario or a file', SCENARIO_REFERENCE).optional(),
    ...scenarioShape,
  }),
);

export const suiteSchema = mapping({
  name: name.optional().describe('What results call the suite. The default is the file’s name.'),
  about: note.optional().describe('A note for the reader.'),
  scenarios: list(orShort(scenarioEntry, SCENARIO_REFERENCE), 'scenarios').describe(
    'Built-in names, files relative to this one, or mappings of a scenario’s keys. A mapping needs a `name`, or a scenario to start `from`.',
  ),
  ...configsShape,
  modes: list(oneOf(MODES), 'modes')
    .default(['saturated'])
    .describe('`saturated` gives the cost of a frame. `paced` gives jank, heat and power at `targetHz`.'),
  size: size.prefault('1920x1080').describe('The pixels drawn, whatever the screen has.'),
  trials: trials
    .optional()
    .describe(
      `Trials for each cell, ${DEFAULT_TRIALS.trials} by default. Without \`maxTrials\`, it is a fixed count. A verdict needs two.`,
    ),
  maxTrials: trials
    .optional()
    .describe(
      `Cells whose verdict is open get more trials, up to this many. The default is \`trials\` if that is given, or else ${DEFAULT_TRIALS.maxTrials}.`,
    ),
  timeLimit: duration('1s', '48h')
    .optional()
    .describe('No round beyond `trials` starts if it would end later than this after the run’s start.'),
  sameWithinPct: number(0.1, 50).default(3).describe('Speeds within this percentage count as the same.'),
  maxSlowdownPct: number(0.1, 100)
    .default(10)
    .describe('The gate passes only once a slowdown of this percentage is ruled out.'),
  protocol: protocolField.optional().describe('How a phone is set up, cooled and charged.'),
  budgets: budgetsField.optional().describe('Limits on figures. A broken one gives exit code 1.'),
  targetHz: number(1, 240).default(60).describe('The frame rate of paced mode.'),
  world: scenarioShape.world.describe('Replaces the world of every scenario.'),
  seconds: scenarioShape.seconds.describe('Replaces the length of every scenario.'),
  byDevice: byDeviceField
    .optional()
    .describe('A `size` and `seconds` for each class of device, in place of the suite’s.'),
});

export const ownPageSuiteSchema = mapping({
  ...suiteSchema.omit({ blends: true, matrix: true, baselinePer: true, world: true }).shape,
  ...ownPageShape,
});

/** An app sets its own size and pace. */
const appSuiteSchema = mapping({
  ...suiteSchema.omit({
    blends: true,
    matrix: true,
    baselinePer: true,
    world: true,
    size: true,
    modes: true,
    byDevice: true,
  }).shape,
  ...appShape,
}).transform((written) => ({
  ...written,
  size: { widthPx: 0, heightPx: 0 },
  modes: ['paced'] as Mode[],
  byDevice: undefined,
}));

/** `reference` is a built-in suite's name or a file's path. */
export function loadSuite(reference: string, overrides: SuiteOverrides = {}): Suite {
  const file = fileOf(reference);
  const written = namesApp(file)
    ? file.parse(appSuiteSchema)
    : namesOwnPage(file)
      ? file.parse(ownPageSuiteSchema)
      : parseRuntimeSuite(file);
  const subject = (given: SuiteOverrides, seconds = written.seconds): Content =>
    'app' in written
      ? readApp(file, { ...written, seconds }, given)
      : 'page' in written
        ? readOwnPage(file, { ...written, seconds }, given)
        : readRuntime(file, { ...written, seconds }, given);
  const suite: Suite = {
    name: written.name ?? nameOfFile(file.path),
    ...subject(overrides),
    modes: overrides.mode ? [overrides.mode] : [...new Set(written.modes)],
    size: overrides.size ?? written.size,
    byDevice: readFits(written, overrides.size, (seconds) => subject(overrides, seconds).scenarios),
    ...countTrials(file, written, overrides),
    sameWithin: written.sameWithinPct / 100,
    // What counts as the same speed cannot also be a slowdown.
    maxSlowdown: written.maxSlowdownPct / 100,
    targetHz: written.targetHz,
    protocol: resolveProtocol(file, written.protocol ?? {}, written.targetHz),
    writtenProtocol: writtenProtocolKeys(file),
    budgets: written.budgets
      ? readBudgets(file, written.budgets, { ...subject({ blends: overrides.blends }), modes: written.modes })
      : [],
  };
  const counts = [suite.scenarios.length, suite.configs.length, suite.modes.length];
  const cells = counts.reduce((product, count) => product * count);
  if (cells > LIMITS.cells) {
    file.fail(
      ['scenarios'],
      `scenarios × configs × modes is ${counts.join(' × ')} = ${cells} cells. The limit is ${LIMITS.cells}.`,
    );
  }
  return suite;
}

/** A scenario file that lists configs, such as a saved flight, runs as a suite of that one scenario. */
function parseRuntimeSuite(file: YamlFile): z.infer<typeof suiteSchema> {
  const keys = Object.keys(Object(file.parse(z.unknown())));
  if (keys.includes('scenarios') || !keys.includes('camera'))
    return file.parse(
      mapping({ ...suiteSchema.shape, ...shapeWith(blendsIn(file).map((blend) => blend.name)) }),
    );
  return suiteSchema.parse({ scenarios: [resolve(file.path)] });
}

/** A suite with no configs or matrix of its own takes the configs of its first scenario file that lists any. */
function configSource(
  file: YamlFile,
  written: z.infer<typeof suiteSchema>,
): [YamlFile, z.infer<typeof suiteSchema>] {
  if (written.configs || written.matrix) return [file, written];
  for (const { from } of written.scenarios) {
    if (from === undefined) continue;
    const source = new YamlFile(
      locate('scenario', from, dirname(file.path), (message) => file.fail([], message)),
    );
    const { configs } = parseScenarioFile(source);
    if (configs) return [source, { ...written, configs }];
  }
  return [file, written];
}

function readRuntime(
  file: YamlFile,
  written: z.infer<typeof suiteSchema>,
  { world, set, blends: given = [] }: SuiteOverrides,
): Content {
  const scenarios = readScenarios(file, written).map((each) => ({ ...each, world: world ?? each.world }));
  const digs = scenarios.some(({ craters }) => craters);
  const [source, configs] = configSource(file, written);
  const blends = joinBlends([...blendsIn(file), ...blendsIn(source), ...given], (message) =>
    file.fail(['blends'], message),
  );
  const names = blends.map((blend) => blend.name);
  return {
    scenarios,
    ...expandConfigs(source, configs, set ?? {}, digs, names),
    ...(blends.length > 0 && { blends }),
  };
}

/** `trials` alone is a fixed count. */
function countTrials(
  file: YamlFile,
  written: Pick<z.infer<typeof suiteSchema>, 'trials' | 'maxTrials' | 'timeLimit'>,
  { trials: fixed, maxTrials: most }: SuiteOverrides,
): Pick<Suite, 'trials' | 'maxTrials' | 'timeLimitS'> {
  const maxTrials = written.maxTrials ?? written.trials ?? DEFAULT_TRIALS.maxTrials;
  const trials = written.trials ?? Math.min(DEFAULT_TRIALS.trials, maxTrials);
  if (maxTrials < trials) file.fail(['maxTrials'], `${maxTrials} is fewer than trials, which is ${trials}.`);
  if (fixed !== undefined) return { trials: fixed, maxTrials: fixed, timeLimitS: null };
  if (most !== undefined) return { trials: Math.min(trials, most), maxTrials: most, timeLimitS: null };
  return { trials, maxTrials, timeLimitS: written.timeLimit ?? null };
}

/** An entry's own keys win over the suite's `world` and `seconds`, which win over the scenario it starts from. */
function readScenarios(
  file: YamlFile,
  { scenarios, world, seconds }: z.infer<typeof suiteSchema>,
): Scenario[] {
  const names = new Set<string>();
  return scenarios.map((entry, index) => {
    const keys = ['scenarios', index];
    const failFrom = (message: string): never => file.fail([...keys, 'from'], message);
    const base: Scenario =
      entry.from === undefined
        ? {
            ...SCENARIO_DEFAULTS,
            name: entry.name ?? file.fail(keys, 'give it a "name", or a scenario to start "from".'),
          }
        : readScenarioFile(locate('scenario', entry.from, dirname(file.path), failFrom));
    if (entry.from !== undefined && builtInNames('scenario').includes(entry.from))
      base.written = { from: entry.from };
    const scenario = override(override(base, { world, seconds }, file, []), entry, file, keys);
    if (names.has(scenario.name)) {
      file.fail(keys, `two scenarios are called ${quote(scenario.name)}. Give one its own name.`);
    }
    names.add(scenario.name);
    return scenario;
  });
}

/** The names that `--set blend=` may take from the suite's own file. */
export function ownBlendsOf(reference: string): string[] {
  return blendsIn(fileOf(reference)).map((blend) => blend.name);
}

function fileOf(reference: string): YamlFile {
  if (isApk(reference)) return new YamlFile(reference, JSON.stringify({ app: basename(reference) }));
  return new YamlFile(
    locate('suite', reference, '.', (message) => {
      throw new ScenarioError(message);
    }),
  );
}
