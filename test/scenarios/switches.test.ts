import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SWITCHES } from '../../runtime/config.ts';
import type { Switch } from '../../runtime/switch.ts';
import { PRESETS } from '../../scenarios/presets.ts';
import { formatSwitches, parseSet, refusalOf } from '../../scenarios/switches.ts';

const switches = Object.entries<Switch>(SWITCHES);

it('reads back any switches that it wrote', () => {
  const values = switches.map(([key, spec]) => [
    key,
    spec.kind === 'list' ? fc.subarray([...spec.values]) : fc.constantFrom(...spec.values),
  ]);
  const anySwitches = fc.record<Record<string, string | string[]>>(Object.fromEntries(values), {
    requiredKeys: ['api'],
  });
  fc.assert(
    fc.property(anySwitches, (set) => void expect(parseSet([formatSwitches(set)])).toEqual(set)),
    { seed: 1 },
  );
});

it('joins repeated flags, the later winning', () => {
  expect(parseSet(['vt=on, tier = low', 'vt=off,variants=none'])).toEqual({
    vt: 'off',
    tier: 'low',
    variants: [],
  });
});

it.each([
  ['blnd=splat', '--set: "blnd" is not a switch. Did you mean "blend"? Allowed: api, precision,'],
  ['api=WebGPU', '--set api: "WebGPU" is not allowed. Did you mean "webgpu"? Allowed: webgpu, webgl2.'],
  ['vt', '--set: "vt" is not key=value.'],
  ['vt=', '--set vt: an empty value is not allowed. Allowed: off, on'],
  ['variants=none+layer-count', '"none" cannot be joined'],
  ['constructor=x', '"constructor" is not a switch'],
])('refuses --set %s', (flag, message) => {
  expect(() => parseSet([flag])).toThrow(message);
});

it('has only presets that can run', () => {
  for (const preset of Object.values(PRESETS)) expect(refusalOf(preset)).toBeUndefined();
});
