/** Validation of switches in files and in `--set`, derived from the runtime's own table. */
import { z } from 'zod';
import { refusal, resolveConfig, SWITCHES, type Config } from '../runtime/config.ts';
import type { SwitchValues } from '../runtime/measure/protocol.ts';
import type { ChoiceSwitch, ListSwitch, Switch } from '../runtime/switch.ts';
import { ScenarioError } from './errors.ts';
import { orShort, shownAs } from './input/editor.ts';
import { oneOf } from './input/fields.ts';
import { parseFlag } from './input/flag.ts';
import { choices, quote } from './input/wording.ts';

type SwitchValue = SwitchValues[string];

/** Sorted as the switch lists its values, so that one config has one spelling. */
function subsetOf(spec: ListSwitch): z.ZodType<string[]> {
  const schema = z
    .preprocess(
      (given) =>
        typeof given === 'string'
          ? given.split('+').map((word) => word.trim())
          : Array.isArray(given)
            ? given
            : [given],
      z.array(oneOf([...spec.values, 'none'])),
    )
    .refine(
      (words) => words.length < 2 || !words.includes('none'),
      '"none" cannot be joined with other values.',
    )
    .transform((words) => spec.values.filter((value) => words.includes(value)));
  const word = `(${spec.values.join('|')})`;
  const joined = { type: 'string', pattern: `^${word}( *\\+ *${word})+$` } as const;
  return orShort(schema, { anyOf: [{ enum: [...spec.values, 'none'] }, joined] });
}

/** YAML reads a value such as 256 as a number. */
function choiceOf(spec: ChoiceSwitch): z.ZodType<string> {
  const schema = z.preprocess(
    (given) => (typeof given === 'number' ? String(given) : given),
    oneOf(spec.values),
  );
  return shownAs(schema, () => ({
    enum: spec.values.flatMap((value) => (/^\d+$/.test(value) ? [Number(value), value] : value)),
  }));
}

export const SWITCH_SCHEMAS: Record<string, z.ZodType<SwitchValue>> = Object.fromEntries(
  Object.entries<Switch>(SWITCHES).map(([key, spec]) => [
    key,
    shownAs(spec.kind === 'list' ? subsetOf(spec) : choiceOf(spec), (form) => ({
      description: spec.about,
      ...form,
    })),
  ]),
);

function schemasWith(ownBlends: readonly string[]): typeof SWITCH_SCHEMAS {
  if (ownBlends.length === 0) return SWITCH_SCHEMAS;
  return { ...SWITCH_SCHEMAS, blend: oneOf([...SWITCHES.blend.values, ...ownBlends]) };
}

/** One optional key for each switch, for use in a mapping. */
export function switchShape<Value>(
  wrap: (value: z.ZodType<SwitchValue>) => z.ZodType<Value>,
  ownBlends: readonly string[] = [],
): Record<string, z.ZodType<Value | undefined>> {
  return Object.fromEntries(
    Object.entries(schemasWith(ownBlends)).map(([key, value]) => [key, wrap(value).optional()]),
  );
}

/** Reads every `--set key=value[,key=value]`. Of two settings of one switch, the later wins. */
export function parseSet(flags: readonly string[], ownBlends: readonly string[] = []): SwitchValues {
  const keys = Object.keys(SWITCH_SCHEMAS);
  const settings = flags
    .flatMap((flag) => flag.split(','))
    .map((setting) => {
      const [, key, value] = /^([^=]*)=(.*)$/s.exec(setting)?.map((part) => part.trim()) ?? [];
      if (key === undefined) {
        throw new ScenarioError(
          `--set: ${quote(setting)} is not key=value. Join a list's values with +. Switches: ${keys.join(', ')}.`,
        );
      }
      if (!keys.includes(key))
        throw new ScenarioError(`--set: ${quote(key)} is not a switch. ${choices(key, keys)}`);
      return [key, parseFlag(`--set ${key}`, schemasWith(ownBlends)[key], value)];
    });
  return Object.fromEntries(settings);
}

/** As `--set` takes them, such as `blend=splat,variants=none`. */
export function formatSwitches(switches: SwitchValues): string {
  return Object.entries(switches)
    .map(([key, value]) => `${key}=${Array.isArray(value) ? value.join('+') || 'none' : value}`)
    .join(',');
}

/** Such as `splat vt=on,mesh=coarse`: a name, then what `--set` would take. */
export function joinName(name: string, switches: SwitchValues): string {
  return `${name} ${formatSwitches(switches)}`.trim() || 'default';
}

export function withDefaults(declared: SwitchValues): SwitchValues {
  return resolveConfig(declared as Partial<Config>);
}

export function refusalOf(declared: SwitchValues, digs = false): string | undefined {
  return refusal(resolveConfig(declared as Partial<Config>), digs);
}
