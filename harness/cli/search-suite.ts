import type { Maxima } from '../../results/ranking/limits.ts';
import { MODES } from '../../runtime/measure/protocol.ts';
import { SCRIPT_HZ } from '../../runtime/world/scene.ts';
import { blendsFromFlags } from '../../scenarios/blends.ts';
import { presetsWith } from '../../scenarios/configs.ts';
import { oneOf, seconds, size, trials } from '../../scenarios/input/fields.ts';
import { parseFlag } from '../../scenarios/input/flag.ts';
import { loadScenario } from '../../scenarios/scenario.ts';
import { withoutDefaults } from '../../scenarios/search-space.ts';
import { loadSuite, type Suite } from '../../scenarios/suite.ts';
import { joinName, parseSet, refusalOf } from '../../scenarios/switches.ts';
import { worldFromFlag } from '../../scenarios/world.ts';
import { InputError } from '../../system/errors.ts';
import type { ConfigFlags } from './declared-config.ts';

export interface SearchFlags extends ConfigFlags {
  max?: Maxima;
  world?: string;
  size: string;
  seconds: string;
  mode: string;
  maxTrials: string;
}

/** The suite of a search: one scenario, and the config that it starts from. */
export function searchSuite(reference: string, flags: SearchFlags): Suite {
  const { max: limits, world, preset = 'splat' } = flags;
  if (!limits) throw new InputError('Give the limits, as in --max frameMs=4,gpuBytes=100MB.');
  const scenario = loadScenario(reference);
  const { blends, set } = blendsFromFlags(flags);
  const names = blends.map(({ name }) => name);
  const given = parseSet(set, names);
  const presets = presetsWith(names);
  const start = { ...presets[parseFlag('--preset', oneOf(Object.keys(presets)), preset)], ...given };
  const refusal = refusalOf(start, scenario.craters !== undefined);
  if (refusal) throw new InputError(`--set: ${refusal}.`);
  if (start.blend === 'floor')
    throw new InputError('blend=floor draws one material, so it has no look to keep.');
  const declared = withoutDefaults(start);
  const name = joinName(preset, given);
  const frames = Math.max(Math.round(parseFlag('--seconds', seconds, flags.seconds) * SCRIPT_HZ), 1);
  return {
    ...loadSuite('blend', { trials: 1 }),
    name: `tune ${scenario.name}`,
    scenarios: [
      {
        ...scenario,
        frames: Math.min(frames, scenario.frames),
        ...(world !== undefined && { world: worldFromFlag(world) }),
      },
    ],
    configs: [{ name, declared: { ...declared, ...given } }],
    baseline: name,
    modes: [parseFlag('--mode', oneOf(MODES), flags.mode)],
    size: parseFlag('--size', size, flags.size),
    byDevice: undefined,
    ...(blends.length > 0 && { blends }),
    search: {
      limits,
      fixed: Object.keys(given),
      mostTrials: parseFlag('--max-trials', trials, flags.maxTrials),
    },
  };
}
