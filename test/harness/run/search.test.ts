import { expect, test } from 'vitest';
import { Random } from '../../../bake/materials/random.ts';
import { Search } from '../../../harness/run/search/search.ts';
import { Guide } from '../../../harness/run/search/guide.ts';
import { Effects } from '../../../results/statistics/effects.ts';
import { lookOf } from '../../../runtime/measure/reference.ts';
import { PRESETS } from '../../../scenarios/presets.ts';
import { loadScenario } from '../../../scenarios/scenario.ts';
import { searchSpace } from '../../../scenarios/search-space.ts';
import { parseSet, refusalOf, withDefaults } from '../../../scenarios/switches.ts';

const START = { blend: 'splat', variants: ['layer-count'] };
const STILL = loadScenario('poi-static');
const SPACE = searchSpace(START, [], [], STILL);

/** A made-up device. Switches act on each other, as real ones do, and no figure here was measured. */
function figuresFor(declared) {
  const config = withDefaults(declared);
  const is = (key, value) => Number([config[key]].flat().includes(value));
  const low = is('tier', 'low');
  const paged = is('vt', 'on') || is('vt', 'chunks');
  const blend = {
    splat: [8, 0],
    'square-id': [4.4, 40],
    'triangle-id': [3.2, 27],
    'block-id': [7, 12],
    'vertex-id': [2, 70],
  }[config.blend];
  const [blendMs, blendLoss] = config.splatLayers === '4' ? [4.5, 55] : blend;
  const [meshMs, meshLoss] = { coarse: [1.6, 12], normal: [2, 7], fine: [3.4, 0] }[config.mesh];
  const [pool, poolLoss] = { full: [1, 0], small: [0.75, 1], half: [0.5, 4] }[config.pool];
  const directMs = blendMs * (1 - 0.2 * is('variants', 'skip-zero') + 0.4 * is('materialArray', 'adaptive'));
  const shadingMs = paged
    ? 1.2 - 0.6 * is('pageGradients', 'implicit') + 0.5 * is('vt', 'chunks')
    : directMs * (1 - 0.2 * is('vt', 'far-bake'));
  const poolMb = paged * pool * (low ? 60 : 280) * (is('pageCompression', 'on') ? 0.27 : 1);
  return {
    frameMs: (meshMs + shadingMs) * (low ? 0.6 : 1) * (1 - 0.05 * is('precision', 'half')),
    gpuBytes: 1e6 * (40 + poolMb + (low ? 11 : 90) * (is('materialArray', 'adaptive') ? 0.3 : 1)),
    flip:
      (50 +
        30 * low +
        blendLoss +
        meshLoss +
        poolLoss +
        2 * paged +
        9 * is('vt', 'chunks') +
        14 * is('vt', 'far-bake') +
        5 * is('pageCompression', 'on') -
        is('distantPages', 'streamed')) /
      1000,
  };
}

async function search(limits, seed = 1, changes = {}, ownBlends = []) {
  const random = new Random(seed);
  const spent = { trials: 0, surveys: 0 };
  const bench = {
    surveysAtOnce: 4,
    survey: async (some) =>
      some.map(({ config }) => (spent.surveys++, { ...figuresFor(config), frameMs: undefined })),
    async time({ config }) {
      spent.trials++;
      const figures = figuresFor(config);
      return { ...figures, frameMs: figures.frameMs * (0.98 + 0.04 * random.next()) };
    },
    confirm: async ({ config }) => ((spent.trials += 3), figuresFor(config).frameMs <= limits.frameMs),
    hasTime: async () => true,
    ...changes,
  };
  const guide = new Guide(SPACE, limits, 'splat');
  const winner = await new Search(guide, bench).run(20, ownBlends);
  return { winner, ...spent, timed: guide.candidates.filter(({ isTimed }) => isTimed) };
}

test('the space keeps the look and what was set, and holds only configs that can run', () => {
  const { configs } = searchSpace({ ...PRESETS['delta-force-bare'], tier: 'low' }, ['tier'], ['mine'], STILL);
  const looks = configs.map((config) => JSON.stringify([lookOf(withDefaults(config), {}), config.tier]));
  expect(new Set(looks).size).toBe(1);
  expect(configs.filter((config) => refusalOf(config))).toEqual([]);
  expect(new Set(configs.map(({ blend }) => blend))).toEqual(
    new Set(['triangle-id', 'splat', 'square-id', 'block-id', 'mine']),
  );
});

test.each([
  [4, 100e6],
  [2.5, 150e6],
  [6, 130e6],
  [1.5, 70e6],
  [12, 500e6],
])('within %d ms and %d bytes, it comes near the best FLIP in 40 trials', async (frameMs, gpuBytes) => {
  const fitting = SPACE.configs
    .map(figuresFor)
    .filter((each) => each.frameMs <= frameMs && each.gpuBytes <= gpuBytes);
  const best = Math.min(...fitting.map(({ flip }) => flip));
  const { winner, trials } = await search({ frameMs, gpuBytes });
  expect(fitting).toContainEqual(figuresFor(winner.config));
  expect(winner.figures.flip / best).toBeLessThan(1.03);
  expect(trials).toBeLessThanOrEqual(40);
});

test('a config that was only lucky in the search does not win', async () => {
  const tried = [];
  const confirm = async ({ name }) => tried.push(name) > 1;
  const { winner } = await search({ frameMs: 4 }, 1, { confirm });
  expect(tried).toEqual([expect.any(String), winner.name]);
});

test('limits that nothing meets end the search early, with no winner', async () => {
  for (const limits of [{ frameMs: 0.1 }, { frameMs: 4, gpuBytes: 1e6 }]) {
    const { winner, trials } = await search(limits);
    expect([winner, trials <= 13]).toEqual([undefined, true]);
  }
});

test('effects are learned from sums of them, with a spread that shrinks to the noise', () => {
  const effects = new Effects([10, 10, 10], 0.01);
  expect(effects.predict([0, 1, 2]).spread).toBeGreaterThan(17);
  for (const [some, value] of [
    [[0], 1],
    [[0, 1], 3],
    [[0, 2], 5],
  ])
    effects.observe(some, value);
  expect(effects.predict([0, 1, 2])).toEqual({ mean: expect.closeTo(7, 3), spread: expect.closeTo(0.02, 3) });
});

test('a config is named by its differences from the start, and no two alike', () => {
  const { candidates } = new Guide(SPACE, { frameMs: 4 }, 'splat');
  expect(candidates[0].name).toBe('splat');
  expect(new Set(candidates.map(({ name }) => name)).size).toBe(candidates.length);
  for (const { name, config } of candidates.slice(1, 200))
    expect(withDefaults({ ...START, ...parseSet([name.replace('splat ', '')]) })).toEqual(
      withDefaults(config),
    );
});

test("a team's own blend is timed beside the leader, however poor it looks", async () => {
  const timesIt = async (ownBlends) =>
    (await search({ frameMs: 12 }, 1, {}, ownBlends)).timed.some(
      ({ config }) => config.blend === 'square-id',
    );
  expect([await timesIt([]), await timesIt(['square-id'])]).toEqual([false, true]);
});

test('the pace of pages is searched only where the camera moves', () => {
  const paces = (scenario) =>
    new Set(
      searchSpace({ vt: 'on', blend: 'splat' }, ['vt', 'blend'], [], scenario).configs.map(
        (each) => each.pageDemand,
      ),
    );
  expect(paces(STILL)).toEqual(new Set([undefined]));
  expect(paces(loadScenario('poi-walk'))).toEqual(new Set([undefined, 'lazy']));
});
