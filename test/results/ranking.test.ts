import { describe, expect, test } from 'vitest';
import { answerFor, summingUp } from '../../results/ranking/answer.ts';
import { byReference } from '../../results/ranking/frontier.ts';
import { rowsOf } from '../../results/ranking/rows.ts';
import { summariseRun } from '../../results/summary/summary.ts';
import { referenceDifferences, SCHEME_SWITCHES, SHAPING_SWITCHES } from '../../results/verdicts/reference.ts';
import { resolveConfig } from '../../runtime/config.ts';
import { runOn } from '../dashboard/costs.ts';
import { twoBuilds } from './builds.ts';
import { makeRecord, makeReplay, makeScenario } from './runs.ts';

const DEVICES = { placeOf: ({ run }) => run.device.name, noun: 'device' };

function said(...records) {
  const { headline, details } = answerFor(rowsOf(records.map(summariseRun)), DEVICES);
  return [headline, ...details].join(' ');
}

test.each([
  [[{ splat: 8, ids: 4 }], /^ids is the fastest: 2.00× faster than splat/],
  [[{ splat: 8, ids: 4, floor: 1 }], /^ids is the fastest/],
  [[{ splat: 8, ids: 8.001 }], /^splat and ids are the fastest, and the same/],
  [[{ splat: 8, ids: 4, vt: 4.001 }], /^ids and vt share the lead/],
  [
    [
      { splat: 8, ids: 4 },
      { splat: 9, ids: 3 },
    ],
    /^ids is the fastest on both devices, at 2.00–3.00× the speed of splat/,
  ],
  [
    [
      { splat: 8, ids: 4 },
      { splat: 8, ids: 4 },
      { splat: 8, ids: 12 },
    ],
    /^ids .* 2 of 3 devices.*splat is the fastest on P2/,
  ],
  [
    [
      { splat: 8, ids: 4, vt: 4.001 },
      { splat: 8, ids: 4.001, vt: 4 },
    ],
    /^ids and vt share the lead on both/,
  ],
  [
    [
      { splat: 8, ids: 8.001 },
      { splat: 8, ids: 8.001 },
    ],
    /^No config is clearly/,
  ],
])('the answer for %j claims no more than the verdicts', (devices, expected) => {
  const rows = rowsOf(devices.map((costs, index) => summariseRun(runOn(`P${index}`, costs))));
  const { headline, details } = answerFor(rows, DEVICES);
  expect([headline, ...details].join(' ')).toMatch(expected);
});

test('one trial of each config is given as a ratio, not as a verdict', () => {
  const rows = rowsOf([summariseRun(makeRecord([{ ms: [8] }, { configName: 'ids', ms: [2] }]))]);
  expect(answerFor(rows, DEVICES)).toEqual({
    headline: 'ids has the lowest time, 2.00 ms a frame, 4.00× the speed of splat.',
    details: [expect.stringContaining('no verdict')],
  });
});

test('of better pictures that cost the same, only the best is offered', () => {
  const cells = [
    ['splat', 8, 47],
    ['fastest', 2, 26],
    ['soft', 2.02, 28],
    ['square', 3.35, 31],
    ['sharp', 3.36, 37],
  ].map(([configName, ms, psnrDb]) => ({ configName, ms: [ms, ms + 0.001, ms], psnrDb }));
  const rows = rowsOf([summariseRun(makeRecord(cells))]);
  rows.forEach((row, index) => (row.quality = { psnrDb: cells[index].psnrDb, ssim: 0.9 }));
  const offer = answerFor(rows, DEVICES).details.at(-1);
  expect(offer.match(/\w+(?= \(\d)/g)).toEqual(['soft', 'sharp', 'splat']);
});

test.each([
  [{ psnrDb: 31.9, ssim: 0.94, flip: 0.071 }, /ids comes with a worse picture.*worse picture than splat\.$/],
  [{ psnrDb: 32.5, ssim: 0.93, flip: 0.053 }, /ids comes with a worse picture.*worse picture than splat\.$/],
  [{ psnrDb: 31.9, ssim: 0.94, flip: 0.056 }, /ids comes with as good a picture.*None has a better picture/],
  [{ psnrDb: 35.3, ssim: 0.94, flip: 0.06 }, /ids comes with a picture 3.0 dB better/],
])('a picture that scores %j is as good as the baseline only if every score agrees', (quality, expected) => {
  const record = makeRecord([
    { ms: [8, 8.001, 8], replay: makeReplay({ quality: { psnrDb: 32.3, ssim: 0.94, flip: 0.053 } }) },
    { configName: 'ids', ms: [3, 3.001, 3], replay: makeReplay({ quality }) },
  ]);
  expect(said(record)).toMatch(expected);
});

test('a baseline that is absent or failed is named, and no tie is claimed', () => {
  const absent = runOn('A', { ids: 3.05, vt: 10.3 });
  expect(said(absent)).toBe(
    'There is no verdict: the baseline, splat, was not measured in this scene. ids has the lowest time, 3.05 ms a frame.',
  );
  const failed = runOn('B', { splat: 8, ids: 3.05, vt: 10.3 });
  failed.cells[0].failure = 'the GPU device was lost';
  expect(said(failed)).toMatch(
    /^There is no verdict: the baseline, splat, failed\..*Not ranked: splat \(failed\)/,
  );
  expect(said(runOn('C', { splat: 8, ids: 4 }), absent)).toMatch(
    /^On C: ids is the fastest.*no verdict on A: the baseline, splat,/,
  );
});

test('a config that failed is not passed over in silence', () => {
  const record = runOn('A', { splat: 8, ids: 4, vt: 1 });
  record.cells[2].failure = 'wrong picture';
  expect(said(record)).toMatch(/^ids is the fastest.*Not ranked: vt \(failed\)\.$/);
});

test('a report sums up each setting that has its own baseline, and floor never wins', () => {
  const costsMs = {
    'splat tier=high': 8,
    'splat tier=low': 4,
    'ids tier=high': 4,
    'ids tier=low': 6,
    'floor tier=high': 1,
  };
  const record = runOn('A', costsMs, { baseline: 'splat tier=high' });
  record.cells.forEach((cell, index) => (cell.baselineId = record.cells[index % 2].id));
  record.cells[4].config = { blend: 'floor' };
  const summary = summariseRun(record);
  expect(summingUp(summary, summary.cells)).toMatchObject([
    { setting: 'tier=high', headline: expect.stringMatching(/^ids is the fastest/) },
    { setting: 'tier=low', headline: 'splat is the fastest.' },
  ]);
});

test('configs against their own copies are not taken for devices', () => {
  const record = runOn('A', { splat: 8, 'splat again': 8, ids: 4, 'ids again': 4 });
  record.cells.forEach((cell, index) => (cell.baselineId = record.cells[index - (index % 2)].id));
  expect(said(record)).toBe(
    'In this scene, the speed is the same on both sides for splat again and ids again.',
  );
  record.cells[3].configName = 'vt';
  expect(said(record)).toMatch(/on any of 2 baselines/);
});

test('a config that alone has errors cannot win, and nothing wins a scene too short to time', () => {
  const record = runOn('A', { splat: 8, ids: 4, broken: 1 });
  for (const cell of record.cells) cell.replay.errors = [];
  record.cells[2].replay.errors.push({ kind: 'shader', message: 'it did not link' });
  expect(said(record)).toMatch(/^ids is the fastest.*Not ranked: broken \(errors/);
  expect(said(runOn('A', { splat: 0.008, ids: 0.004 }))).toMatch(
    /^There is no verdict: the scene is too short[^.]*\.\d+ ms a trial\)\.$/,
  );
});

describe('the reference picture', () => {
  const cell = (config, changes = {}) => ({
    config: resolveConfig(config),
    scenario: { ...makeScenario('s'), ...changes },
  });

  test("every one of the runtime's switches is known either to shape it or not to", () => {
    const defaults = resolveConfig({});
    expect([...Object.keys(SHAPING_SWITCHES), ...SCHEME_SWITCHES].sort()).toEqual(
      Object.keys(defaults).sort(),
    );
    expect(defaults).toMatchObject(SHAPING_SWITCHES);
  });

  test.each([
    [cell({ blend: 'splat', vt: 'on', api: 'webgl2' }), cell({}), []],
    [cell({ tier: 'low', mesh: 'fine' }), cell({}), ['tier', 'mesh']],
    [cell({ cliffs: 'lazy' }), cell({ cliffs: 'biplanar' }), []],
    [cell({ cliffs: 'lazy' }), cell({}), ['cliffs']],
    [cell({ plants: ['trees', 'grass'] }), cell({ plants: ['grass', 'trees'] }), []],
    [cell({ unheardOf: 'on' }), cell({}), ['unheardOf']],
    [{ ...cell({}), config: { blend: 'splat' } }, cell({}), []],
    [cell({}, { widthPx: 640, frames: 6, camera: {} }), cell({}), ['size', 'camera', 'length']],
    [cell({}, { world: { id: 'w2', name: 'Test world', content: 'a' } }), cell({}), []],
    [cell({}, { world: { id: 'w1', name: 'Other world' } }), cell({}), ['world']],
    [...['a', 'b'].map((content) => cell({}, { world: { id: 'w', name: 'W', content } })), ['world']],
  ])('differs in what shapes it, case %#', (a, b, differences) => {
    expect([referenceDifferences(a, b), referenceDifferences(b, a)]).toEqual([differences, differences]);
  });

  test('a build that draws another view has another reference', () => {
    const [whole, half] = [0.8, 0.4].map((terrainPixelShare) => ({
      ms: [8, 8],
      replay: makeReplay({
        counters: { terrainPixelShare },
        quality: { psnrDb: 30 / terrainPixelShare, ssim: 0.9 },
      }),
    }));
    const referencesOf = (after) => byReference(rowsOf([summariseRun(twoBuilds(whole, after))])).length;
    expect([whole, half].map(referencesOf)).toEqual([1, 2]);
  });

  test('no picture is offered as better than one of another reference', () => {
    const plans = [
      ['splat', 'high', 8, 47],
      ['cheap', 'low', 2, 30],
      ['ids', 'high', 3, 40],
      ['sharp', 'low', 5, 36],
    ].map(([configName, tier, ms, psnrDb]) => ({
      configName,
      config: { tier },
      ms: [ms, ms + 0.001, ms],
      replay: makeReplay({ quality: { psnrDb, ssim: 0.9 } }),
    }));
    const text = said(makeRecord(plans));
    expect(text).toMatch(/cheapest first: sharp \(36\.0 dB, [^)]*\)\. /);
    expect(text).toMatch(/not ranked against ids and splat: their references differ in tier\.$/);
    expect(said(makeRecord(plans.slice(0, 2)))).not.toMatch(/better picture/);
  });
});
