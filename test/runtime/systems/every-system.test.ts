import { describe, expect, test } from 'vitest';
import { refusal, resolveConfig, SWITCHES } from '../../../runtime/config.ts';
import { PRESETS } from '../../../scenarios/presets.ts';
import { loadSuite } from '../../../scenarios/suite.ts';
import { formatSwitches } from '../../../scenarios/switches.ts';
import { draw, psnrBetween } from '../pipeline/draw.ts';
import { useSmallScene } from '../small-scene.ts';
import { needsHardware, pairwiseConfigs } from './pairwise.ts';

const WALKING = useSmallScene();
const PAIRWISE = pairwiseConfigs(1);

/** Only what differs from the defaults, as `--set` takes it. */
function nameOf(config) {
  const defaults = resolveConfig({});
  return formatSwitches(
    Object.fromEntries(Object.entries(config).filter(([key, value]) => `${value}` !== `${defaults[key]}`)),
  );
}

async function expectCorrect(config) {
  const { correctness, counters } = await draw('replay', config, WALKING);
  expect(correctness).toMatchObject({ passed: true });
  expect(counters.terrainPixelShare).toBeGreaterThan(0.3);
  expect(counters.heightErrorPx).toBeGreaterThanOrEqual(0);
}

test('the systems suite runs every preset, standing and walking', () => {
  const { configs, scenarios } = loadSuite('systems');
  expect(configs.map(({ name }) => name).sort()).toEqual(Object.keys(PRESETS).sort());
  expect(scenarios.map(({ camera }) => camera.speedMps > 0)).toEqual([false, true]);
});

test('the view in which configs are drawn shows decals, streamed pages and cliffs', async () => {
  const bare = await draw('shot', { vt: 'on' }, WALKING);
  for (const feature of [{ decals: 'on' }, { distantPages: 'streamed' }, { cliffs: 'triplanar' }])
    expect(psnrBetween(await draw('shot', { vt: 'on', ...feature }, WALKING), bare)).toBeLessThan(60);
});

// The APIs take turns. pipeline/pages.test.ts draws `delta-force` on both.
test.each(
  Object.keys(PRESETS)
    .filter((name) => !name.startsWith('delta-force'))
    .map((name, index) => [name, SWITCHES.api.values[index % 2]]),
)('the preset %s on %s matches its CPU reference', (name, api) =>
  expectCorrect({ tier: 'high', ...PRESETS[name], api }),
);

describe('the pairwise sample', () => {
  test('is valid, and has every pair of values that works with the other switches at their defaults', () => {
    expect(PAIRWISE.map((config) => refusal(config)).filter(Boolean)).toEqual([]);
    const settings = Object.entries(SWITCHES).flatMap(([key, { kind, values }]) =>
      values.map((value) => [key, kind === 'list' ? [value] : value]),
    );
    const has = (config, [key, value]) => [config[key]].flat().includes(`${value}`);
    const missed = settings
      .flatMap((first) => settings.filter(([key]) => key > first[0]).map((second) => [first, second]))
      .filter((pair) => !refusal(resolveConfig(Object.fromEntries(pair))))
      .filter((pair) => !needsHardware(Object.fromEntries(pair)))
      .filter((pair) => !PAIRWISE.some((config) => pair.every((setting) => has(config, setting))));
    expect(missed).toEqual([]);
  });

  for (const config of PAIRWISE)
    test(`${nameOf(config)} matches its CPU reference`, () => expectCorrect(config));
});
