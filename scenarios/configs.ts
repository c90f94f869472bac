/** A suite's configs: its list, crossed with its matrix, with `--set` laid over the result. */
import { z } from 'zod';
import type { SwitchValues } from '../runtime/measure/protocol.ts';
import { blendsField } from './blends.ts';
import { orShort } from './input/editor.ts';
import { list, mapping, name, oneOf } from './input/fields.ts';
import { choices, quote } from './input/wording.ts';
import type { YamlFile } from './input/yaml-file.ts';
import { LIMITS } from './limits.ts';
import { PRESETS } from './presets.ts';
import { formatSwitches, joinName, refusalOf, SWITCH_SCHEMAS, switchShape } from './switches.ts';

export interface NamedConfig {
  name: string;
  declared: SwitchValues;
  /** Where `declared` holds a preset's switches, the same with the preset's name in their place. */
  written?: SwitchValues;
  /** The name of the entry of `configs` that it came from, before the matrix and `--set` added to it. */
  entry?: string;
  /** The config that it is compared with, where that is not the suite's baseline. */
  baseline?: string;
}

export interface Skipped {
  configName: string;
  reason: string;
}

export interface SuiteConfigs {
  configs: NamedConfig[];
  skipped: Skipped[];
  baseline: string;
}

/** Each of the user's own blends is a preset too. */
export function presetsWith(ownBlends: readonly string[]): typeof PRESETS {
  return {
    ...PRESETS,
    ...Object.fromEntries(ownBlends.map((blend) => [blend, { blend, variants: ['layer-count'] }])),
  };
}

type Entry = { name?: string; preset?: string };
type Matrix = Record<string, SwitchValues[string][] | undefined>;

/** The keys that name blends. */
export function shapeWith(ownBlends: readonly string[]): {
  configs: z.ZodOptional<z.ZodType<Entry[]>>;
  matrix: z.ZodOptional<z.ZodType<Matrix>>;
} {
  const presets = Object.keys(presetsWith(ownBlends));
  const entry = z.preprocess(
    (given) => (typeof given === 'string' ? { preset: given } : given),
    mapping({
      name: name.optional(),
      preset: oneOf(presets).optional(),
      ...switchShape((value) => value, ownBlends),
    }),
  );
  return {
    configs: list(orShort(entry, { enum: presets }), 'presets or configs')
      .optional()
      .describe(
        'Presets, or mappings of switches with an optional `name` and a `preset` to start from. Required unless there is a matrix.',
      ),
    matrix: mapping(switchShape((value) => list(value, 'values'), ownBlends))
      .optional()
      .describe('A list of values for each of some switches. Every config is run with every combination.'),
  };
}

export const configsShape = {
  blends: blendsField,
  ...shapeWith([]),
  baseline: z
    .string({ error: ({ input }) => `${quote(input)} is not the name of a config.` })
    .optional()
    .describe('The config that the others are compared with. The default is the first.'),
  baselinePer: list(oneOf(Object.keys(SWITCH_SCHEMAS)), 'switches')
    .optional()
    .describe('Switches of the matrix. Each of their values gets its own baseline.'),
};

type Written = z.infer<z.ZodObject<typeof configsShape>>;

/** An entry of `configs` at one point of the matrix. */
interface Combination {
  base: NamedConfig;
  point: SwitchValues;
}

/** `digs` says whether any of the suite's scenarios has craters. */
export function expandConfigs(
  file: YamlFile,
  given: Written,
  set: SwitchValues,
  digs: boolean,
  ownBlends: string[] = [],
): SuiteConfigs {
  const written = withUnusedBlends(given, set, ownBlends);
  if (!written.configs && !written.matrix) {
    file.fail(
      ['configs'],
      `missing. Give configs, a matrix or both. Presets: ${Object.keys(PRESETS).join(', ')}.`,
    );
  }
  const combinations = cross(file, readEntries(file, written, presetsWith(ownBlends)), written.matrix ?? {});
  const baseline = findBaseline(file, written.baseline?.normalize(), combinations);
  const axes = written.baselinePer ?? [];
  const stray = axes.findIndex((axis) => !written.matrix?.[axis]);
  if (stray >= 0) file.fail(['baselinePer', stray], `${quote(axes[stray])} is not a switch of the matrix.`);
  const withBaseline = (each: Combination): NamedConfig => {
    if (axes.length === 0) return configOf(each, set);
    const { base, point } = baseline ?? combinations[0];
    const shared = Object.fromEntries(axes.map((axis) => [axis, each.point[axis]]));
    return { ...configOf(each, set), baseline: configOf({ base, point: { ...point, ...shared } }, set).name };
  };

  // Setting a switch that is an axis of the matrix folds that axis into one point.
  const byName = new Map(combinations.map(withBaseline).map((config) => [config.name, config]));
  const judged = [...byName.values()].map((config) => ({ config, reason: refusalOf(config.declared, digs) }));
  const configs = judged.filter(({ reason }) => !reason).map(({ config }) => config);
  const skipped = judged.flatMap(({ config, reason }) =>
    reason ? [{ configName: config.name, reason }] : [],
  );
  if (configs.length === 0) file.fail(['configs'], `every config is refused: ${skipped[0].reason}.`);
  const baselineName = baseline ? configOf(baseline, set).name : configs[0].name;
  const lost = digs && skipped.find(({ configName }) => configName === baselineName);
  if (lost) file.fail(['baseline'], `${quote(baselineName)} is refused: ${lost.reason}.`);
  return { configs, skipped, baseline: baselineName };
}

/** A blend that is named is meant to be measured. */
function withUnusedBlends(written: Written, set: SwitchValues, ownBlends: string[]): Written {
  const { configs = [], matrix } = written;
  const used = [
    set.blend,
    ...(matrix?.blend ?? []),
    ...configs.map((entry) => (entry as SwitchValues).blend ?? entry.preset),
  ];
  const unused = ownBlends.filter((blend) => !used.includes(blend));
  if (unused.length === 0) return written;
  if (matrix?.blend) return { ...written, matrix: { ...matrix, blend: [...matrix.blend, ...unused] } };
  const ours = written.configs ?? [matrix ? {} : { preset: 'splat' }];
  return { ...written, configs: [...ours, ...unused.map((preset) => ({ preset }))] };
}

function readEntries(file: YamlFile, { configs, matrix }: Written, presets: typeof PRESETS): NamedConfig[] {
  if (!configs) return [{ name: '', declared: {} }];
  const names = new Set<string>();
  return configs.map(({ name, preset, ...rest }, index) => {
    const switches = rest as SwitchValues;
    const config = {
      name: name ?? joinName(preset ?? '', switches),
      declared: { ...(preset && presets[preset]), ...switches },
      ...(preset && { written: { preset, ...switches } }),
    };
    if (names.has(config.name)) {
      file.fail(['configs', index], `two configs are called ${quote(config.name)}. Give one its own name.`);
    }
    names.add(config.name);
    const refusal = matrix ? undefined : refusalOf(config.declared);
    if (refusal) file.fail(['configs', index], `${refusal}.`);
    return config;
  });
}

function cross(file: YamlFile, bases: NamedConfig[], matrix: NonNullable<Written['matrix']>): Combination[] {
  let combinations: Combination[] = bases.map((base) => ({ base, point: {} }));
  for (const [key, values = []] of Object.entries(matrix)) {
    const spellings = values.map((value) => formatSwitches({ [key]: value }));
    const repeat = spellings.findIndex((spelling, index) => spellings.indexOf(spelling) < index);
    if (repeat >= 0) file.fail(['matrix', key, repeat], `${spellings[repeat]} is listed twice.`);
    if (combinations.length * values.length > LIMITS.cells) {
      file.fail(['matrix', key], `the matrix makes more than ${LIMITS.cells} cells, which is the limit.`);
    }
    combinations = combinations.flatMap(({ base, point }) =>
      values.map((value) => ({ base, point: { ...point, [key]: value } })),
    );
  }
  return combinations;
}

/** An entry's own name stands for its first point of the matrix that can run. */
function findBaseline(
  file: YamlFile,
  written: string | undefined,
  all: Combination[],
): Combination | undefined {
  if (written === undefined) return undefined;
  const runnable = all.filter((each) => !refusalOf(configOf(each).declared));
  const found = runnable.find((each) => [each.base.name, configOf(each).name].includes(written));
  if (found) return found;
  const names = new Set(runnable.map((each) => each.base.name || configOf(each).name));
  file.fail(
    ['baseline'],
    `${quote(written)} is not a config that this suite runs. ${choices(written, [...names])}`,
  );
}

/** The name shows the matrix point, and any setting that contradicts what the entry's name stands for. */
function configOf({ base, point }: Combination, set: SwitchValues = {}): NamedConfig {
  const shown = Object.entries(set).filter(
    ([key, value]) => key in point || (key in base.declared && String(base.declared[key]) !== String(value)),
  );
  return {
    name: joinName(base.name, { ...point, ...Object.fromEntries(shown) }),
    declared: { ...base.declared, ...point, ...set },
    ...(base.written && { written: { ...base.written, ...point, ...set } }),
    entry: base.name,
  };
}
