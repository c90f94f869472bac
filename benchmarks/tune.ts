// Holds `tune` against an exhaustive run, and against `delta-force-bare` at its own cost and look, on this machine's GPU.
// npm run bench:tune -- [DATA FOLDER]

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execaNode } from 'execa';
import { median, sum } from '../results/statistics/describe.ts';
import type { CellSummary, RunSummary } from '../results/summary/format.ts';
import { loadSuite } from '../scenarios/suite.ts';
import { formatSwitches } from '../scenarios/switches.ts';
import { PACKAGE_ROOT } from '../system/paths.ts';

const [data = '.terralab/tune'] = process.argv.slice(2);
const GRID = join(PACKAGE_ROOT, 'benchmarks', 'exhaustive.yaml');
const MAX_GPU_BYTES = 120e6;
const GOALS = { configs: 200, flip: 1.03, trials: 1 / 5 };
const { size, scenarios } = loadSuite(GRID);
const SCENE = ['--size', `${size.widthPx}x${size.heightPx}`, '--seconds', String(scenarios[0].frames / 60)];

async function terralab(...words: string[]) {
  const options = { stderr: 'inherit', reject: false, nodeOptions: [] } as const;
  const { stdout } = await execaNode(
    join(PACKAGE_ROOT, 'dist/harness/main.js'),
    [...words, '--data', data, '--json'],
    options,
  );
  return JSON.parse(stdout);
}

async function tune(limits: Record<string, number>, ...words: string[]) {
  const max = Object.entries(limits).map(([figure, limit]) => `${figure}=${limit}`);
  const { choices, runs } = await terralab('tune', 'poi-static', '--max', max.join(), ...SCENE, ...words);
  const [{ config, figures, text }] = choices;
  if (!config) throw new Error(text);
  return { config: formatSwitches(config), ...figures, trials: runs[0].trials, run: runs[0].id };
}

const rowOf = ({ declaredConfig, metrics, counters, quality }: CellSummary) => {
  return {
    config: formatSwitches(declaredConfig),
    frameMs: Number(metrics.frameMs),
    gpuBytes: counters.gpuBytes,
    flip: Number(quality.flip),
  };
};

const grid: RunSummary = await terralab('run', GRID);
const rows = grid.cells.filter(({ trialCount }) => trialCount > 0).map(rowOf);
// Half of the grid is too slow, so the limit binds on any GPU.
const limits = {
  frameMs: Number(median(rows.map(({ frameMs }) => frameMs)).toPrecision(3)),
  gpuBytes: MAX_GPU_BYTES,
};
const [best] = rows
  .filter(({ frameMs, gpuBytes }) => frameMs <= limits.frameMs && gpuBytes <= limits.gpuBytes)
  .sort((a, b) => a.flip - b.flip);
const gridTrials = sum(grid.cells.map(({ trialCount }) => trialCount));
console.log('exhaustive', { limits, ...best, trials: gridTrials, run: grid.id });

const found = await tune(limits);
console.log('tune', found);

const suite = join(data, 'bare.yaml');
await writeFile(
  suite,
  `scenarios: [poi-static]\nconfigs: [delta-force-bare]\nsize: ${SCENE[1]}\nseconds: ${SCENE[3]}\ntrials: 3\n`,
);
const { cells }: RunSummary = await terralab('run', suite);
const bare = rowOf(cells[0]);
console.log('delta-force-bare', bare);
// Its own cost is the top of its interval, as `tune` judges a cost.
const rival = await tune(
  { frameMs: Number(cells[0].frameMsInterval?.[1]), gpuBytes: bare.gpuBytes },
  '--preset',
  'delta-force-bare',
);
console.log('tune at its cost and look', rival);

const met = {
  'a grid of 200 configs': rows.length >= GOALS.configs,
  'within 3% of the best FLIP': found.flip <= GOALS.flip * best.flip,
  'a fifth of the trials': found.trials <= GOALS.trials * gridTrials,
  "as good as delta-force's picture": rival.flip <= bare.flip,
};
console.log(grid.adapters[0].name, met);
process.exitCode = Object.values(met).every(Boolean) ? 0 : 1;
