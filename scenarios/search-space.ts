import { drawsPages } from '../runtime/cache/switches.ts';
import { refusal } from '../runtime/config.ts';
import type { SwitchValues } from '../runtime/measure/protocol.ts';
import { SWITCHES, type Config } from '../runtime/switches.ts';
import { uniqueBy } from '../system/collections.ts';
import type { Scenario } from './scenario.ts';
import { formatSwitches, withDefaults } from './switches.ts';

/** The configs that `tune` chooses among: every way to draw one look. */

export interface SearchSpace {
  /** With their defaults left out. The first is where the search starts. */
  configs: SwitchValues[];
  /** The switches that change what the others cost. */
  structural: string[];
  /** Those that leave the picture as it is, or nearly. */
  pictureless: string[];
}

const SEARCHED = [
  'blend',
  'splatLayers',
  'vt',
  'distantPages',
  'pool',
  'pageDemand',
  'pageCompression',
  'pageGradients',
  'tier',
  'mesh',
  'precision',
  'bakedLight',
  'materialArray',
  'cliffs',
  'combine',
] as const;
/** Each is on wherever it is allowed, since it only ever saves work. */
const FREE_VARIANTS = ['layer-count', 'distance', 'cliff-region'];
const DEFAULTS = withDefaults({});

export function withoutDefaults(config: SwitchValues): SwitchValues {
  return Object.fromEntries(
    Object.entries(withDefaults(config)).filter(
      ([key, value]) => key === 'blend' || String(value) !== String(DEFAULTS[key]),
    ),
  );
}

/** `fixed` names the switches that the user has set. Those of the look are never searched. */
export function searchSpace(
  start: SwitchValues,
  fixed: string[],
  ownBlends: string[],
  { camera, craters }: Pick<Scenario, 'camera' | 'craters'>,
): SearchSpace {
  const full = withDefaults(start);
  const moves = camera.route !== undefined || camera.speedMps !== 0 || camera.turnDegPerS !== 0;
  const narrowed: Record<string, string[]> = {
    blend: [...SWITCHES.blend.values.filter((blend) => blend !== 'floor'), ...ownBlends],
    pageCompression: ['off', 'on'],
    ...(!moves && { pageDemand: [String(full.pageDemand)] }),
    cliffs: full.cliffs === 'off' ? ['off'] : SWITCHES.cliffs.values.filter((mode) => mode !== 'off'),
    combine: full.decals === 'on' ? ['on', 'fallback'] : ['on'],
  };
  const isValid = (config: SwitchValues): boolean => !refusal(config as Config, craters !== undefined);
  const isFree = (key: string): boolean => !fixed.includes(key);

  let configs = [full];
  for (const key of SEARCHED.filter(isFree))
    configs = configs.flatMap((config) =>
      (narrowed[key] ?? SWITCHES[key].values).map((value) => ({ ...config, [key]: value })),
    );
  const completed = configs.flatMap((config): SwitchValues[] => {
    const implied = {
      ...(isFree('chunkLoading') && { chunkLoading: config.vt === 'chunks' ? 'visible' : 'all' }),
      ...(isFree('pageDemand') && config.vt !== 'on' && { pageDemand: 'eager' }),
      ...(isFree('controlMaps') && !drawsPages({ vt: String(config.vt) }) && { controlMaps: 'atlas' }),
    };
    if (!isFree('variants')) return [{ ...config, ...implied }];
    const bare = { ...config, ...implied, variants: [] };
    if (!isValid(bare)) return [];
    const variants = FREE_VARIANTS.filter((variant) => isValid({ ...bare, variants: [variant] }));
    return [variants, ...(config.vt === 'off' ? [[...variants, 'skip-zero']] : [])].map((each) => ({
      ...bare,
      variants: each,
    }));
  });
  const first = withoutDefaults(start);
  const others = completed.filter(isValid).map(withoutDefaults);
  return {
    configs: uniqueBy([first, ...others], formatSwitches),
    structural: ['vt', 'tier'],
    pictureless: ['variants', 'materialArray', 'pageGradients', 'controlMaps', 'chunkLoading', 'precision'],
  };
}
