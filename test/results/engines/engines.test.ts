import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runOfFiles } from '../../../results/engines/run.ts';
import { summariseRun } from '../../../results/summary/summary.ts';
import { isSoftware } from '../../../runtime/gpu/adapter.ts';
import { scratchDir } from '../../support/scratch.ts';
import { MACROBENCHMARK, UNITY, unrealCsv } from './samples.ts';

const read = (content: string | Buffer, options = {}) =>
  runOfFiles([join(scratchDir({ file: content }), 'file')], options, isSoftware);

const CSV = unrealCsv();

test.each([
  ['as Unreal writes it', CSV],
  ['with a byte order mark and CRLF', `\ufeff${CSV.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\ufeff${CSV}`, 'utf16le')],
  ['with CR alone', CSV.replaceAll('\n', '\r')],
  ['padded by a spreadsheet', CSV.replaceAll('\n', ',,,\n')],
  ['with blank lines', `\n${CSV}\n\n`],
])("Unreal's profile %s gives its threads, passes and events, and nothing private", async (_, content) => {
  const record = await read(content);
  expect(summariseRun(record).cells[0].metrics).toMatchObject({
    frameMs: expect.closeTo(21),
    cpuMs: 4,
    gpuMsByPass: { total: 9, Terrain: 6, Shadows: 1.98 },
    appFigures: { 'appMs.GameThread': 4, 'appMs.RenderThread': 5 },
  });
  expect(record.trials[0].frameMs).toHaveLength(100);
  expect(record.trials[0].events).toEqual([
    { atMs: 210, text: 'Boss spawned' },
    { atMs: 210, text: '<b>GC</b>' },
  ]);
  expect(record.run.device.name).toBe('acme Phone 1');
  expect(JSON.stringify(record)).not.toMatch(/9f3e77aa|hunter2/);
});

test('a capture that is cut anywhere keeps only whole frames, and is marked', async () => {
  await expect(read(unrealCsv({ isWhole: false }))).rejects.toThrow('Name it with --device');
  for (let cut = 200; cut < 260; cut += 3) {
    const { trials } = await read(CSV.slice(0, cut), { device: 'Phone' });
    expect(trials).toMatchObject([{ marks: [{ kind: 'cut-short' }], gpuMsByPass: { Terrain: 6 } }]);
    expect(new Set(trials[0].frameMs)).toEqual(new Set([21]));
  }
});

test.each(Object.entries(UNITY))("Unity's %s is read in its own units", async (_, content) => {
  const record = await read(content);
  expect(record.run).toMatchObject({ startedAt: '2023-11-14T22:13:20.000Z', device: { name: 'Headset 2' } });
  expect(record.cells).toMatchObject([{ scenario: { name: 'Tests.Forest' }, failure: null }]);
  expect(record.trials).toMatchObject([{ frameMs: [10, 12, 14], gpuMsByPass: { 'App GPU Time': 4 } }]);
  expect(record.trials[0].appFigures).toEqual({ 'appMs.Camera.Render': 2, 'appKb.Allocated': 3072 });
  expect(JSON.stringify(record)).not.toContain('laptop');
});

test('thinned samples give their mean and no percentile, and a failed test fails its cell', async () => {
  const thinned = UNITY['version 1'].replace(
    '"Samples":[10000',
    '"SampleCount":50,"Average":20000,"Samples":[10000',
  );
  expect(summariseRun(await read(thinned)).cells[0].metrics).toMatchObject({
    frameMs: expect.closeTo(20),
    p95Ms: null,
  });
  expect((await read(UNITY.NUnit.replace('Passed', 'Failed'))).cells[0].failure).toBe(
    'The test failed in Unity.',
  );
});

test("each of Macrobenchmark's iterations is a trial", async () => {
  const { cells, trials } = await read(MACROBENCHMARK);
  expect(cells).toMatchObject([{ scenario: { name: 'Frames.scroll' } }]);
  expect(trials).toMatchObject([
    {
      frameMs: [4, 6],
      appFigures: { 'app.frameCount': 2, 'appKb.memoryHeapSizeMax': 100, 'app.frameOverrunMs': -2 },
    },
    { frameMs: [5], appFigures: { 'appKb.memoryHeapSizeMax': 300 } },
  ]);
});

test.each([
  ['', 'it is not a run file'],
  [CSV.replaceAll(',', ';'), 'not as a spreadsheet saved it'],
  [CSV.replace(',21,4', ',fast,4'), 'line 2 has no usable number under FrameTime'],
  ['{"Results":[{"SampleGroups":1}]}', 'Results[0].SampleGroups'],
  ['<test-run/>', 'none of its tests has a performance result'],
  ['['.repeat(100_000), 'Cannot import'],
])('bad file %# is refused with the cause', (content, message) =>
  expect(read(content)).rejects.toThrow(message),
);

test.each([
  ['Adreno (TM) 740', false],
  ['Google SwiftShader', true],
])('a capture from %s is marked as a software GPU: %s', async (gpu, software) => {
  const record = await read(CSV.replace('Adreno (TM) 740', gpu));
  expect([record.run.software, record.trials[0].adapter.software]).toEqual([software, software]);
});
