import { describe, expect, test } from 'vitest';
import { POOL_FORMATS } from '../../../runtime/cache/virtual/layout.ts';
import { imageBytes } from '../../../runtime/gpu/formats.ts';
import { tierOf } from '../../../runtime/tier.ts';
import { PRESETS } from '../../../scenarios/presets.ts';
import { useSmallScene } from '../small-scene.ts';
import { draw, psnrBetween } from './draw.ts';

const SMALL_SCENE = useSmallScene();

describe('page compression', () => {
  test.each([
    ['bc', 'webgpu'],
    ['etc2', 'webgl2'],
  ])('to %s on %s keeps colours and normals', async (format, api) => {
    const { correctness, counters } = await draw('replay', {
      vt: 'on',
      tier: 'high',
      pageCompression: format,
      api,
    });
    expect(correctness.passed).toBe(true);
    expect(counters.pageColourPsnrDb).toBeGreaterThanOrEqual(35);
    expect(counters.pageColourPsnrDb).toBeLessThan(60);
    expect(counters['gpuBytes.pages']).toBeLessThan(80e6);
  });

  test('takes a quarter of the bytes', () => {
    const bytes = (format) => POOL_FORMATS[format].reduce((sum, each) => sum + imageBytes(each, 64, 64), 0);
    expect([bytes('bc'), bytes('etc2')]).toEqual([bytes('plain') / 4, bytes('plain') / 4]);
  });
});

test('implicit gradients draw the same picture, reading again only where pixels straddle pages', async () => {
  const explicit = await draw('shot', { vt: 'on' });
  const implicit = await draw('shot', { vt: 'on', pageGradients: 'implicit' });
  const extra = implicit.counters.fetchesPerPixel - explicit.counters.fetchesPerPixel;
  expect(extra).toBeGreaterThan(0);
  expect(extra).toBeLessThan(0.1);
  expect(psnrBetween(implicit, explicit)).toBeGreaterThan(55);
});

// Seen from the side, most of the error is the mesh's outline, which no page can mend.
test.each([
  ['from above', { heightM: 2500, pitchDeg: -80 }, 2.5],
  ['from the side', { heightM: 60, pitchDeg: -4 }, 0.25],
])('with streamed pages, a coarse mesh comes closer to a fine one %s', async (_, pose, leastGainDb) => {
  // Pixels as small as those of a 2400 × 1080 screen, so that the same pages are chosen.
  const telephoto = { camera: { at: 'vista', fovDeg: 10, ...pose }, widthPx: 360, heightPx: 202 };
  const shoot = (switches) => draw('shot', { vt: 'on', tier: 'high', ...switches }, telephoto);
  const fine = await shoot({ vt: 'off', mesh: 'fine' });
  const drawn = await shoot({ mesh: 'coarse' });
  const streamed = await shoot({ mesh: 'coarse', distantPages: 'streamed' });
  expect(streamed.counters.triangles).toBeLessThan(fine.counters.triangles / 2);
  expect(psnrBetween(streamed, fine) - psnrBetween(drawn, fine)).toBeGreaterThan(leastGainDb);
});

test('the whole pipeline matches its CPU reference and draws one picture on both APIs', async () => {
  const config = { ...PRESETS['delta-force'], tier: 'high' };
  const webgpu = await draw('replay', config, SMALL_SCENE);
  const webgl2 = await draw('replay', { ...config, api: 'webgl2' }, SMALL_SCENE);
  expect([webgpu.correctness, webgl2.correctness]).toMatchObject([{ passed: true }, { passed: true }]);
  expect(psnrBetween(webgpu, webgl2)).toBeGreaterThanOrEqual(40);
  expect(webgpu.counters.pageColourPsnrDb).toBeGreaterThanOrEqual(35);
});

describe('with more pages wanted than a frame may draw, every pixel still shows the right ground', () => {
  const config = { ...PRESETS['delta-force'], tier: 'low', distantPages: 'drawn', plants: [] };
  const { pagesPerFrame } = tierOf(config);
  const size = { widthPx: 480, heightPx: 216 };
  const pose = (seconds, xM) => [seconds, xM, -1000, 5000, 0, -10];

  test.each([
    ['in a fast turn', { frames: 12, camera: { turnDegPerS: 720, heightM: 30, pitchDeg: -35, fovDeg: 5 } }],
    [
      'after a teleport',
      { frames: 12, camera: { route: [pose(0, 3000), pose(0.02, 3000), pose(0.02, 7000)] } },
    ],
  ])('%s', async (_, scene) => {
    const { correctness, counters } = await draw('replay', config, { ...size, ...scene });
    expect(correctness.passed).toBe(true);
    expect(counters.pageLevelHitRateMin).toBeLessThan(0.8);
    expect(counters.pagesRendered).toBeGreaterThan(pagesPerFrame / 2);
    expect(counters.pagesRendered).toBeLessThanOrEqual(pagesPerFrame);
  });
});
