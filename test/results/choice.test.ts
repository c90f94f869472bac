import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Journal } from '../../harness/run/journal.ts';
import { layOutCells } from '../../harness/run/cells.ts';
import { withChoices } from '../../results/ranking/choice.ts';
import { readLimits } from '../../results/ranking/limits.ts';
import { summariseRun } from '../../results/summary/summary.ts';
import { loadSuite } from '../../scenarios/suite.ts';
import { withDefaults } from '../../scenarios/switches.ts';
import { readAmount } from '../../system/amounts.ts';
import { scratchDir } from '../support/scratch.ts';
import { makeRecord, makeReplay, makeRun } from './runs.ts';

function choose(limits, ...configs) {
  const cells = configs.map(([configName, ms, flip, gpuBytes = 50e6, look = {}]) => ({
    configName,
    ms,
    replay: makeReplay({ counters: { gpuBytes }, quality: { psnrDb: 30, ssim: 0.9, flip }, look }),
  }));
  return withChoices(summariseRun(makeRecord(cells, { baseline: configs[0][0] })), readLimits(limits))
    .choices;
}

const steady = (ms) => [ms, 1.001 * ms, 0.999 * ms];

test('the best picture within every limit is chosen', () => {
  const choices = choose(
    'frameMs=4, gpuBytes=100MB',
    ['slow', steady(9), 0.04],
    ['large', steady(3), 0.05, 101e6],
    ['fits', steady(3.9), 0.07],
    ['quick', steady(1), 0.12],
  );
  expect(choices).toMatchObject([
    { configName: 'fits', figures: { gpuBytes: 50e6, flip: 0.07 }, nearest: null },
  ]);
});

test.each([
  [[3.5, 3.9, 4.3], 'but could be'],
  [[3], 'one trial gives no interval'],
])('times of %j are not known to be within 4 ms', (ms, reason) => {
  const [choice] = choose('frameMs=4', ['sure', steady(2), 0.1], ['unsure', ms, 0.05]);
  expect(choice).toMatchObject({ configName: 'sure', text: expect.stringContaining(reason) });
});

test('if none fits, the nearest is named with what it misses by', () => {
  const [choice] = choose('frameMs=4,gpuBytes=40MB', ['far', steady(9), 0.04], ['near', steady(3), 0.1]);
  expect(choice).toMatchObject({ config: null, nearest: { configName: 'near' } });
  expect(choice.text).toContain('50.0 MB, 10.0 MB over the limit');
});

test('a figure that was not measured is never within its limit', () => {
  expect(choose('watts=3', ['a', steady(1), 0.1])).toMatchObject([
    { config: null, text: expect.stringContaining('unknown') },
  ]);
});

test('each look gets its own choice', () => {
  const choices = choose(
    'frameMs=4',
    ['plain', steady(2), 0.04],
    ['rich', steady(3), 0.1, 50e6, { ecology: 'on' }],
  );
  expect(choices.map(({ configName }) => configName)).toEqual(['plain', 'rich']);
  expect(choices[0].text).toContain('differ in ecology');
});

test.each([
  ['gpuBytes', '100MB', 100e6],
  ['gpuBytes', '1.5 GiB', 1.5 * 2 ** 30],
  ['gpuBytes.pages', '64mb', 64e6],
  ['gpuBytes', '1e8', 1e8],
  ['pssKb', '700MiB', 716_800],
  ['frameMs', '500us', 0.5],
  ['gpuMs.base', '2ms', 2],
  ['watts', '1500mW', 1.5],
  ['lateFrameShare', '2%', 0.02],
  ['psnrDb', '30 dB', 30],
  ['frameMs', '4MB', expect.stringContaining('ms, s')],
  ['drawCalls', '4k', expect.stringContaining('is not a number')],
  ['frameMs', '4,5', expect.stringContaining('is not a number')],
])('%s of %s', (figure, text, amount) => {
  expect(readAmount(figure, text)).toEqual(amount);
});

test('a budget takes units, and applies only to the devices that it names', () => {
  const file = join(scratchDir(), 'suite.yaml');
  const budgets = '[{ device: [Pixel 7, tensor], max: { gpuBytes: 100MB } }, { max: { frameMs: 4ms } }]';
  writeFileSync(file, `scenarios: [vista]\nconfigs: [splat]\nbudgets: ${budgets}\n`);
  const suite = loadSuite(file);
  const build = { withDefaults, programFor: () => ({}) };
  const on = (device) => {
    const journal = new Journal(makeRun({ device: { ...makeRun().device, ...device } }));
    const [{ cell }] = layOutCells(
      journal,
      suite,
      [[{ build, scenario: { name: 'vista' } }]],
      suite.configs,
      () => true,
    );
    return [cell.budgets.map(({ limit }) => limit), journal.run.warnings.length];
  };
  expect([{ name: 'Google Pixel 7' }, { soc: 'Google Tensor G3' }, {}].map(on)).toEqual([
    [[100e6, 4], 0],
    [[100e6, 4], 0],
    [[4], 1],
  ]);
});
