import { Random } from '../../../bake/materials/random.ts';
import { resolveConfig, SWITCHES } from '../../../runtime/config.ts';
import { CONSTRAINTS } from '../../../runtime/constraints.ts';

/** Each value of a list is a switch of its own, which is in or out. */
const FACTORS = Object.entries(SWITCHES).flatMap(([key, { kind, values }]) =>
  kind === 'list' ? values.map((value) => ({ key, levels: [[], [value]] })) : [{ key, levels: values }],
);

const MOST_LEVELS = Math.max(...FACTORS.map(({ levels }) => levels.length));
/** The changes tried before a pair counts as impossible, and those tried to make a config cover more. */
const MEND_STEPS = 600;
const CLIMB_STEPS = 600;
/** How many new pairs a config gives up to save a second. More than this gives more configs, and no shorter run. */
const PAIRS_PER_SECOND = 0.15;

/** A row is a level for each factor. */
function configOf(row) {
  const config = {};
  FACTORS.forEach(({ key, levels }, factor) => {
    const level = levels[row[factor]];
    config[key] = Array.isArray(level) ? [...(config[key] ?? []), ...level] : level;
  });
  return config;
}

/** SwiftShader's WebGPU has no 16-bit floats. */
export function needsHardware({ api, precision }) {
  return api === 'webgpu' && precision === 'half';
}

/**
 * The CPU's pages are not compressed, and in plain light ETC2's loss alone can fail the picture check on ground of
 * many colours. So that pair is drawn only on one material, without decals.
 */
function failsByLoss({ pageCompression, lighting, blend, decals }) {
  return pageCompression === 'etc2' && lighting === 'plain' && (blend !== 'floor' || decals === 'on');
}

function faultsOf(row) {
  const config = configOf(row);
  return (
    CONSTRAINTS.filter(([refused]) => refused(config)).length +
    Number(needsHardware(config) || failsByLoss(config))
  );
}

/** Roughly, in seconds of a software GPU, so that dear values come together no more often than they must. */
function priceOf(row) {
  const config = configOf(row);
  const [large, many, full] = [
    config.tier === 'high',
    config.materials === '256',
    config.materialArray === 'full',
  ];
  // All three at once are over 700 MB of materials, which a software GPU does not survive. No pair needs them.
  if (large && many && full) return 10_000;
  const pages = { off: 0, 'far-bake': 10, on: 20, chunks: config.chunkLoading === 'all' ? 150 : 60 }[
    config.vt
  ];
  const fetches =
    ({ floor: 1, splat: 8 }[config.blend] ?? 4) *
    ({ biplanar: 2, triplanar: 3 }[config.cliffs] ?? 1) *
    (config.farTiling === 'on' ? 2 : 1) *
    (large ? 4 : 1);
  // Arm's encoder takes a second for each of the 256 materials' colours.
  const encoding = many && config.textureFormat === 'astc' ? (full ? 300 : 20) : 0;
  const streamed = config.distantPages === 'streamed' ? 8 : 0;
  return (large ? 4 : 0) + (many ? (full ? 20 : 6) : 0) + streamed + encoding + (pages * (4 + fetches)) / 60;
}

function pairOf(row, a, b) {
  return ((a * MOST_LEVELS + row[a]) * row.length + b) * MOST_LEVELS + row[b];
}

function pairsOf(row) {
  const pairs = [];
  for (let a = 0; a < row.length; a++) {
    for (let b = a + 1; b < row.length; b++) pairs.push(pairOf(row, a, b));
  }
  return pairs;
}

/** Valid configs that between them have every pair of values for which a search finds any valid config. */
export function pairwiseConfigs(seed) {
  const random = new Random(seed);
  const below = (count) => Math.floor(random.next() * count);
  /** Changes one factor at a time, but never those of the pair, keeping what scores no lower. */
  const climb = (row, pair, steps, scoreOf, enough = Infinity) => {
    for (let score = scoreOf(row); steps > 0 && score < enough; steps--) {
      const factor = below(row.length);
      const next = row.with(factor, below(FACTORS[factor].levels.length));
      const nextScore = pair.includes(factor) || next[factor] === row[factor] ? -Infinity : scoreOf(next);
      if (nextScore >= score) [row, score] = [next, nextScore];
    }
    return row;
  };

  const defaults = resolveConfig({});
  const plain = FACTORS.map(({ key, levels }) => Math.max(levels.indexOf(defaults[key]), 0));
  const settings = FACTORS.flatMap(({ levels }, factor) => levels.map((_, level) => [factor, level]));
  // Those of the widest switches come first, since they set the number of configs.
  const width = ([factor]) => FACTORS[factor].levels.length;
  const pairs = settings
    .flatMap((first) => settings.filter(([factor]) => factor > first[0]).map((second) => [first, second]))
    .sort((one, other) => width(other[0]) * width(other[1]) - width(one[0]) * width(one[1]));

  const covered = new Set();
  const worthOf = (row) =>
    faultsOf(row) > 0
      ? -Infinity
      : pairsOf(row).filter((pair) => !covered.has(pair)).length - PAIRS_PER_SECOND * priceOf(row);
  const configs = [];
  for (const [[a, levelA], [b, levelB]] of pairs) {
    const wanted = plain.with(a, levelA).with(b, levelB);
    if (covered.has(pairOf(wanted, a, b))) continue;
    const valid = climb(wanted, [a, b], MEND_STEPS, (row) => -faultsOf(row), 0);
    if (faultsOf(valid) > 0) continue;
    const best = climb(valid, [a, b], CLIMB_STEPS, worthOf);
    for (const pair of pairsOf(best)) covered.add(pair);
    configs.push(configOf(best));
  }
  return configs;
}

/** A few of `configs` that between them have every pair of values that any has. Earlier ones are preferred. */
export function coverPairs(configs) {
  const pairsIn = (config) => {
    const settings = Object.entries(config).map((setting) => setting.join('='));
    return settings.flatMap((first, index) =>
      settings.slice(index + 1).map((second) => `${first} ${second}`),
    );
  };
  const missing = new Set(configs.flatMap(pairsIn));
  const gainOf = (config) => pairsIn(config).filter((pair) => missing.has(pair)).length;
  const chosen = [];
  while (missing.size > 0) {
    chosen.push(configs.reduce((best, config) => (gainOf(config) > gainOf(best) ? config : best)));
    for (const pair of pairsIn(chosen.at(-1))) missing.delete(pair);
  }
  return chosen;
}
