/**
 * Babylon.js's terrain materials beside ours, in turns on this machine's GPU.
 * Usage: npm run bench:peer -- [--size 2400x1080] [--tier low] [--frames 600] [--rounds 8] [--out FOLDER]
 */
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'vite';
import type { TerrainSession } from '../../harness/subjects/terrain/session.ts';
import { deviceConnector } from '../../harness/devices/connect.ts';
import { PageBuild } from '../../harness/subjects/page/build.ts';
import type { Program } from '../../harness/subjects/program.ts';
import type { SubjectBuild } from '../../harness/subjects/subject.ts';
import { TerrainBuild } from '../../harness/subjects/terrain/build.ts';
import { williamsOrder } from '../../harness/run/order.ts';
import { withSession } from '../../harness/cli/with-session.ts';
import { compareInterleaved, SAME_WITHIN, type Sample } from '../../results/statistics/compare.ts';
import { geometricMean, mean } from '../../results/statistics/describe.ts';
import { BLOCK_FORMATS } from '../../runtime/gpu/formats.ts';
import type { Counters, Scene, SwitchValues } from '../../runtime/measure/protocol.ts';
import { TIERS } from '../../runtime/tier.ts';
import * as fields from '../../scenarios/input/fields.ts';
import { parseFlag } from '../../scenarios/input/flag.ts';
import { PRESETS } from '../../scenarios/presets.ts';
import { loadScenario } from '../../scenarios/scenario.ts';
import { exportView } from './export.ts';
import { PEER_LAYERS } from './format.ts';

/** The least speed of each of ours, over MixMaterial's. */
const GOALS = { splat: 1, 'delta-force': 2 };
/** The peer's light is plain, with a normal for each vertex. The last is how our presets are run elsewhere. */
const LIGHTINGS = {
  'plain light by vertex': { lighting: 'plain', bakedLight: 'vertex' },
  'plain light': { lighting: 'plain' },
  'full light': {},
};

const GROUND_ONLY = { plants: [], decals3d: 'off' };

const text = (value: string) => ({ type: 'string', default: value }) as const;
const { values: flags } = parseArgs({
  options: {
    size: text('2400x1080'),
    tier: text('low'),
    frames: text('600'),
    rounds: text('8'),
    out: text('.terralab/peer'),
  },
});
const size = parseFlag('--size', fields.size, flags.size);
const tier = parseFlag('--tier', fields.oneOf(['low', 'high']), flags.tier);
const rounds = parseFlag('--rounds', fields.wholeNumber(2, 100), flags.rounds);
const scenario = {
  ...loadScenario('poi-static'),
  frames: parseFlag('--frames', fields.wholeNumber(1, 100_000), flags.frames),
};
const out = resolve(flags.out);

interface Entrant {
  name: string;
  goal?: number;
  page: Program;
  job: { config: SwitchValues; scene: Scene };
  counters: Counters;
  samples: (Sample & { cpuMs: number })[];
}

/** Replays it once, for its counters and its picture. */
async function enter(
  session: TerrainSession,
  name: string,
  built: SubjectBuild,
  declared: SwitchValues,
): Promise<Entrant> {
  const staged = await built.stage(scenario, size);
  const page = built.programFor(declared, staged.scenario);
  const job = { config: built.withDefaults(declared), scene: staged.scene };
  const { png, counters, correctness } = await session.runJob({ kind: 'replay', ...job }, page);
  if (correctness?.passed === false) throw new Error(`${name} drew a wrong picture.`);
  await writeFile(join(out, `${name}.png`), Buffer.from(png, 'base64'));
  return { name, page, job, counters, samples: [] };
}

function report(entrants: Entrant[], software: boolean): void {
  const rule = { sameWithin: SAME_WITHIN, comparisons: entrants.length - 1 };
  const [baseline, ...others] = entrants.map(({ samples }) => samples);
  const speeds = [undefined, ...compareInterleaved(baseline, others, rule)];
  const rows = entrants.map(({ name, goal, samples, counters }, index) => {
    const { ratio = 1, interval } = speeds[index] ?? {};
    const [low, high] = interval ?? [0, Infinity];
    const standing = (least: number): string => (low >= least ? 'met' : high < least ? 'missed' : 'open');
    const row = {
      'ms a frame': Number(geometricMean(samples.map(({ cost }) => cost)).toPrecision(3)),
      'main thread ms': Number(mean(samples.map(({ cpuMs }) => cpuMs)).toPrecision(3)),
      speed: `${ratio.toFixed(2)}×${interval ? ` (${low.toFixed(2)}–${high.toFixed(2)})` : ''}`,
      goal: goal ? `${goal}×: ${software ? 'needs a GPU' : standing(goal)}` : '',
      draws: Math.round(counters.drawCalls),
      triangles: Math.round(counters.triangles),
      'GPU MB': Math.round(counters.gpuBytes / 1e6),
    };
    return [name, row];
  });
  console.table(Object.fromEntries(rows));
}

await withSession(deviceConnector('desktop'), async ({ session, progress, signal }) => {
  const support = (await session.runJob({ kind: 'self-test' })).apis.webgl2;
  if (!support.adapter) throw new Error(`WebGL2 is not available: ${support.reason}`);
  const { name: gpu, software, blockFormat } = support.adapter;

  progress.step('Building the Babylon.js page');
  const outDir = join(out, 'page');
  await mkdir(outDir, { recursive: true });
  await build({
    root: join(import.meta.dirname, 'page'),
    logLevel: 'error',
    build: { outDir, minify: false },
  });
  progress.step('Exporting the view');
  const format = parseFlag('The block format', fields.oneOf(BLOCK_FORMATS), blockFormat);
  await exportView(outDir, { scenario, size, tier: TIERS[tier], format });

  const ours = await TerrainBuild.open(progress);
  const theirs = await PageBuild.open(
    { pages: ['page'], dir: out, warmUpS: 0.5, drawLimitS: 120 },
    undefined,
    {
      progress,
      signal,
    },
  );
  try {
    progress.step('Drawing the pictures');
    const entrants: Entrant[] = [];
    for (const name of Object.keys(PEER_LAYERS))
      entrants.push(await enter(session, name, theirs, { page: 'page', query: `material=${name}` }));
    for (const [light, lighting] of Object.entries(LIGHTINGS)) {
      for (const [preset, goal] of Object.entries(GOALS)) {
        const switches = { ...PRESETS[preset], ...GROUND_ONLY, api: 'webgl2', tier, ...lighting };
        entrants.push({ ...(await enter(session, `${preset}, ${light}`, ours, switches)), goal });
      }
    }

    for (let round = 0; round < rounds; round++) {
      progress.step(`Round ${round + 1} of ${rounds}`);
      for (const { job, page, samples } of williamsOrder(entrants, round)) {
        const { frameMs, cpuMs } = await session.runJob(
          { kind: 'trial', ...job, mode: 'saturated', targetHz: 60 },
          page,
        );
        samples.push({ round, cost: mean(frameMs), cpuMs: mean(cpuMs) });
      }
    }
    progress.note(`The pictures are in ${out}.`);
    console.log(`poi-static at ${flags.size}, tier=${tier}, on WebGL2: ${gpu}`);
    if (software) console.log('This is a software GPU. Its times say nothing about a real one.');
    report(entrants, software);
  } finally {
    await Promise.all([ours.close(), theirs.close()]);
  }
});
