import type { JSX } from 'preact';
import { resolveConfig, type Config } from '../../../runtime/config.ts';
import type { SwitchValues } from '../../../runtime/measure/protocol.ts';
import type { Switch } from '../../../runtime/switch.ts';
import type { ViewerSetUp } from '../../api/viewer-schema.ts';
import { navigate } from '../browser.ts';
import { changedSwitches, switchesWith, writeConfig, type Side } from './address.ts';

type Presets = ViewerSetUp['presets'];

/** A preset says nothing of the API or the tier, so choosing one keeps them. */
export function withPreset({ api, tier }: Config, preset: SwitchValues): Config {
  return resolveConfig({ api, tier, ...preset });
}

function presetOf(config: Config, presets: Presets): string | undefined {
  const spelling = (each: Config): string => JSON.stringify(changedSwitches(each));
  return Object.keys(presets).find(
    (name) => spelling(withPreset(config, presets[name])) === spelling(config),
  );
}

export function titleOf(config: Config, presets: Presets): string {
  const others = Object.entries(changedSwitches(config)).filter(([key]) => key !== 'blend');
  return (
    presetOf(config, presets) ??
    [config.blend, ...others.slice(0, 2).map(([key, value]) => `${key}=${[value].flat().join('+')}`)].join(
      ', ',
    ) + (others.length > 2 ? '…' : '')
  );
}

function SwitchField(props: {
  name: string;
  spec: Switch;
  value: string | string[];
  disabled: boolean;
  set(value: string | string[]): void;
}): JSX.Element {
  const { name, spec, value, disabled, set } = props;
  if (spec.kind === 'list') {
    const toggle = (word: string): void =>
      set(spec.values.filter((each) => value.includes(each) !== (each === word)));
    return (
      <fieldset title={spec.about}>
        <legend>{name}</legend>
        {spec.values.map((word) => (
          <label key={word}>
            <input type="checkbox" checked={value.includes(word)} onChange={() => toggle(word)} /> {word}
          </label>
        ))}
      </fieldset>
    );
  }
  return (
    <label class="field" title={spec.about}>
      <span>{name}</span>
      <select disabled={disabled} value={String(value)} onChange={(event) => set(event.currentTarget.value)}>
        {spec.values.map((word) => (
          <option key={word}>{word}</option>
        ))}
      </select>
    </label>
  );
}

/** A control for every switch that the runtime has. */
export function Switches(props: {
  title: string;
  side: Side;
  config: Config;
  presets: Presets;
  hasWebGpu: boolean;
  ownBlends: string[];
}): JSX.Element {
  const { title, side, config, presets, hasWebGpu, ownBlends } = props;
  const apply = (next: SwitchValues): void => navigate(writeConfig(side, next));
  return (
    <section class="switches" aria-label={title}>
      <h2>{title}</h2>
      <label class="field preset">
        <span>Preset</span>
        <select
          value={presetOf(config, presets) ?? ''}
          onChange={(event) => apply(withPreset(config, presets[event.currentTarget.value]))}
        >
          <option value="" disabled>
            Custom
          </option>
          {Object.keys(presets).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      {Object.entries(switchesWith(ownBlends)).map(([name, spec]) => (
        <SwitchField
          key={name}
          name={name}
          spec={spec}
          value={config[name as keyof Config]}
          disabled={name === 'api' && !hasWebGpu}
          set={(value) => apply({ ...config, [name]: value })}
        />
      ))}
    </section>
  );
}
