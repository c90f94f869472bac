import type { BlendFolder } from '../../runtime/blend/own.ts';
import type { SwitchValues } from '../../runtime/measure/protocol.ts';
import { blendsFromFlags } from '../../scenarios/blends.ts';
import { presetsWith } from '../../scenarios/configs.ts';
import { oneOf } from '../../scenarios/input/fields.ts';
import { parseFlag } from '../../scenarios/input/flag.ts';
import { parseSet, refusalOf } from '../../scenarios/switches.ts';
import { uniqueBy } from '../../system/collections.ts';
import { InputError } from '../../system/errors.ts';

export interface ConfigFlags {
  preset?: string;
  set?: string[];
  blend?: string[];
}

export interface DeclaredConfig {
  declared: SwitchValues;
  blends: BlendFolder[];
}

/** `--set` laid over `--blend`, over `--preset`, or without a preset over `saved`. */
export function declaredConfig(flags: ConfigFlags, saved: Partial<DeclaredConfig> = {}): DeclaredConfig {
  const { blends: given, set } = blendsFromFlags(flags);
  const blends = uniqueBy([...given, ...(saved.blends ?? [])], ({ name }) => name);
  const names = blends.map(({ name }) => name);
  const presets = presetsWith(names);
  const { preset } = flags;
  const base =
    preset === undefined
      ? saved.declared
      : presets[parseFlag('--preset', oneOf(Object.keys(presets)), preset)];
  const declared = { ...base, ...(given.length > 0 && { blend: given[0].name }), ...parseSet(set, names) };
  const refusal = refusalOf(declared);
  if (refusal) throw new InputError(`--set: ${refusal}.`);
  return { declared, blends };
}
