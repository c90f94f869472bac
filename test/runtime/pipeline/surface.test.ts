import { describe, expect, test } from 'vitest';
import { draw, psnrBetween } from './draw.ts';

const DOWN_A_CLIFF = { camera: { at: 'vista', heightM: 25, pitchDeg: -58, fovDeg: 30 } };

describe('the height blend', () => {
  test('changes the borders near the camera, as its CPU reference does', async () => {
    const close = { camera: { pitchDeg: -20, fovDeg: 25 } };
    const on = await draw('replay', { heightBlend: 'on' }, close);
    expect(on.correctness.passed).toBe(true);
    expect(psnrBetween(on, await draw('shot', {}, close))).toBeLessThan(38);
  });

  test('is the weight blend from afar', async () => {
    const high = { camera: { heightM: 90, pitchDeg: -90 } };
    const on = await draw('shot', { heightBlend: 'on' }, high);
    expect(psnrBetween(on, await draw('shot', {}, high))).toBeGreaterThan(70);
  });
});

test.each(['webgpu', 'webgl2'])(
  'plain light on %s has a flat sky, as its CPU reference does',
  async (api) => {
    const plain = await draw('replay', { lighting: 'plain', api });
    expect(plain.correctness.passed).toBe(true);
    expect(psnrBetween(plain, await draw('shot', { api }))).toBeLessThan(25);
  },
);

test.each([
  ['cdlod', 'webgpu'],
  ['components', 'webgl2'],
  ['tiles', 'webgpu'],
])('light by the vertex of %s on %s costs no fetch, and is as its CPU reference', async (geometry, api) => {
  const config = { blend: 'floor', geometry, api };
  const vista = { camera: { at: 'vista', heightM: 60, pitchDeg: -10, fovDeg: 20 } };
  const byVertex = await draw('replay', { ...config, bakedLight: 'vertex' }, vista);
  const byPixel = await draw('shot', config, vista);
  expect(byVertex.correctness.passed).toBe(true);
  expect(byVertex.counters.lightFetchesPerPixel).toBe(0);
  expect(byPixel.counters.lightFetchesPerPixel).toBeGreaterThanOrEqual(1);
  expect(psnrBetween(byVertex, byPixel)).toBeLessThan(40);
});

describe('cliffs', () => {
  const PROJECTIONS = { lazy: 1, stochastic: 1, biplanar: 2, triplanar: 3 };
  const every = ['off', 'on'].flatMap((vt) => Object.keys(PROJECTIONS).map((cliffs) => [cliffs, vt]));

  test.each(every)('%s with vt=%s matches its CPU reference', async (cliffs, vt) => {
    const { correctness, counters } = await draw('replay', { cliffs, vt }, DOWN_A_CLIFF);
    expect(correctness.passed).toBe(true);
    if (vt === 'off') expect(counters.fetchesPerPixel).toBe(3 + 3 * PROJECTIONS[cliffs]);
  });

  test('stochastic ones cost no fetch, and come closer to triplanar than stretched ones', async () => {
    const [off, stochastic, triplanar] = [
      await draw('shot', {}, DOWN_A_CLIFF),
      await draw('shot', { cliffs: 'stochastic' }, DOWN_A_CLIFF),
      await draw('shot', { cliffs: 'triplanar' }, DOWN_A_CLIFF),
    ];
    expect(stochastic.counters.fetchesPerPixel).toBe(off.counters.fetchesPerPixel);
    expect(psnrBetween(stochastic, triplanar)).toBeGreaterThan(psnrBetween(off, triplanar) + 2);
  });
});

describe('page variants save fetches and leave the picture alone', () => {
  const look = { vt: 'on', farTiling: 'on', cliffs: 'triplanar', heightBlend: 'on' };

  test.each([
    ['on a cliff', { ...DOWN_A_CLIFF.camera, turnDegPerS: 720 }, ['layer-count', 'distance']],
    ['on gentle ground', { speedMps: 240, pitchDeg: -60 }, ['cliff-region']],
  ])('%s', async (_, camera, variants) => {
    // A shot counts its last frame alone, which must therefore meet new ground.
    const moving = { frames: 4, camera: { ...camera, fovDeg: 8 } };
    const plain = await draw('shot', look, moving);
    for (const variant of variants) {
      const cheaper = await draw('shot', { ...look, variants: [variant] }, moving);
      expect(cheaper.counters.pageFetches, variant).toBeLessThan(0.99 * plain.counters.pageFetches);
      expect(psnrBetween(cheaper, plain), variant).toBeGreaterThan(55);
    }
  });
});

test('cliff-region keeps the side projections of a view that is steep in places', async () => {
  const vista = { camera: { at: 'vista', heightM: 60, pitchDeg: -20 } };
  const plain = await draw('shot', { cliffs: 'triplanar' }, vista);
  const cheaper = await draw('shot', { cliffs: 'triplanar', variants: ['cliff-region'] }, vista);
  expect(cheaper.counters.fetchesPerPixel).toBeGreaterThan(3 + 3);
  expect(cheaper.counters.fetchesPerPixel).toBeLessThan(plain.counters.fetchesPerPixel);
  expect(psnrBetween(cheaper, plain)).toBeGreaterThan(55);
});

test('skip-zero saves fetches and leaves the picture alone', async () => {
  const plain = await draw('shot', { blend: 'splat' });
  const skipping = await draw('shot', { blend: 'splat', variants: ['skip-zero'] });
  expect(skipping.counters.fetchesPerPixel).toBeLessThan(0.7 * plain.counters.fetchesPerPixel);
  expect(psnrBetween(skipping, plain)).toBeGreaterThan(50);
});
