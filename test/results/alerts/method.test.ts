import { expect, test } from 'vitest';
import { listTracks, loadSeries } from '../../../results/series/index.ts';
import { textureFormatsMigration } from '../../../results/store/migrations/texture-formats.ts';
import { summariseRun } from '../../../results/summary/summary.ts';
import { compareRuns } from '../../../results/verdicts/between-runs.ts';
import { pictureChange } from '../../../results/verdicts/picture.ts';
import { twoBuilds } from '../builds.ts';
import { makeReplay } from '../runs.ts';
import { answering, madeUpLab, steady } from './lab.ts';

const NEW = { trial: { method: 2 } };

test.each([8, 12])('a new timing method that moves 10 ms to %i is noted, and is no step', async (ms) => {
  const { store, live, alerts } = await madeUpLab();
  const remeasure = answering('confirmed');
  await live([...steady(10, 10), ...steady(10, ms, NEW)], remeasure);
  expect([await alerts(), remeasure.asked]).toEqual([[], []]);
  const [{ id }] = await listTracks(store);
  expect((await loadSeries(store, `${id}:frameMs`)).environmentChanges).toEqual([
    { what: 'method', from: '1', to: '2', index: 10 },
  ]);

  await live([{ ...NEW, ms: 1.3 * ms }], remeasure);
  expect(await alerts()).toMatchObject([{ status: 'open', cause: 'code', environmentChanges: [] }]);
});

test('a new timing method neither recovers an alert nor hides a change in a counter', async () => {
  const { live, alerts } = await madeUpLab();
  await live([...steady(10, 10), ...steady(2, 13)], answering('confirmed'));
  await live(steady(6, 10, { ...NEW, draws: 6 }));
  expect(await alerts()).toMatchObject([
    { status: 'open', metrics: [{ metric: 'frameMs' }] },
    { status: 'open', metrics: [{ metric: 'counters.drawCalls' }] },
  ]);
});

test('a comparison of two runs warns that their timing methods differ', async () => {
  const { store, live } = await madeUpLab();
  await live([{ run: { id: 'old' } }, { ...NEW, run: { id: 'new' } }]);
  const { warnings } = compareRuns(await store.loadMeasuredRun('old'), await store.loadMeasuredRun('new'));
  expect(warnings).toContain('The runs differ in timing method: 1, then 2.');
});

test('a run of two builds warns only if their timing methods differ', () => {
  const warnings = (older: object) =>
    summariseRun(twoBuilds({ ms: [10], ...older }, { ms: [10], ...NEW })).warnings;
  expect(warnings({})).toEqual([expect.stringContaining('differ in timing method (1 and 2)')]);
  expect(warnings(NEW)).toEqual([]);
});

const onOneScale = (psnrDb) => ({
  cell: {
    replay: makeReplay({
      counters: { drawCalls: 4 },
      quality: { psnrDb, ssim: null },
      ownQuality: { psnrDb: 40, ssim: null },
      look: { cliffs: 'off' },
    }),
  },
});

test('scoring against the best picture of a look is noted and is no step, though a later loss is', async () => {
  const { store, live, alerts } = await madeUpLab();
  await live([...steady(3, 10), ...steady(3, 10, onOneScale(31))]);
  expect(await alerts()).toEqual([]);
  const [{ id }] = await listTracks(store);
  expect(await loadSeries(store, `${id}:quality.psnrDb`)).toMatchObject({
    values: [40, 40, 40, 31, 31, 31],
    environmentChanges: [{ what: 'scale', index: 3 }],
  });

  await live([onOneScale(29)]);
  expect(await alerts()).toMatchObject([{ metrics: [{ metric: 'quality.psnrDb' }] }]);
});

test('a build that scores only against its own tier and mesh is compared on that scale', () => {
  const { replay } = onOneScale(31).cell;
  const older = (psnrDb) => makeReplay({ quality: { psnrDb, ssim: null } });
  expect([40, 43].map((db) => pictureChange(older(db), replay).verdict)).toEqual(['identical', 'worse']);
});

test('a change of texture format is noted, even after nights that were stored without it', async () => {
  const { store, live } = await madeUpLab();
  const using = (blockFormat) => ({
    trial: { adapter: { name: 'Test GPU', software: false, timer: true, blockFormat } },
  });
  await live(steady(2, 10, using('bc')));
  await store.query(async (db) => {
    await db.updateTable('points').set({ facts: '{}' }).execute();
    await textureFormatsMigration.up(db);
  });
  await live([using('astc')]);
  const [{ id }] = await listTracks(store);
  expect((await loadSeries(store, `${id}:frameMs`)).environmentChanges).toEqual([
    { what: 'textureFormat', from: 'bc', to: 'astc', index: 2 },
  ]);
});
