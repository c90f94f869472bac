import { expect, test } from 'vitest';
import { draw, psnrBetween } from './draw.ts';

const NARROW = { fovDeg: 12 };

/** Looks down at the settlement, and in the last frame is among rocks or has turned to the mountains. */
const lastFrameAt = (...pose) => ({
  frames: 4,
  camera: {
    ...NARROW,
    route: [
      [0, 4588, 0, 7209, 30, -80],
      [0.04, 4588, 0, 7209, 30, -80],
      [0.04, ...pose],
    ],
  },
});
const MOVES = {
  teleport: lastFrameAt(5898, 0, 8274, 340, -25),
  'fast turn': lastFrameAt(4588, 0, 7209, 210, 2),
};
const LOOK = { heightBlend: 'on', farTiling: 'on', cliffs: 'stochastic' };

const mostApart = (a, b) => Math.max(...a.pixels.map((byte, index) => Math.abs(byte - b.pixels[index])));

test.each([
  ['fast turn', { vt: 'off' }],
  ['teleport', { vt: 'on', ...LOOK }],
  ['fast turn', { vt: 'on', ...LOOK }],
  ['teleport', { blend: 'splat', api: 'webgl2' }],
  ['teleport', { vt: 'off', ...LOOK, tier: 'high' }],
])('in the frame of a %s, adaptive arrays draw what full ones do, with %j', async (move, config) => {
  const full = await draw('shot', config, MOVES[move]);
  const adaptive = await draw('shot', { ...config, materialArray: 'adaptive' }, MOVES[move]);
  expect(adaptive.counters.materialUploads).toBeGreaterThan(0);
  expect(adaptive.counters.materialResizes).toBeGreaterThan(0);
  expect(adaptive.counters['gpuBytes.materials']).toBeLessThan(0.6 * full.counters['gpuBytes.materials']);
  expect(adaptive.counters.fetchesPerPixel).toBe(full.counters.fetchesPerPixel);
  expect(mostApart(adaptive, full)).toBeLessThanOrEqual(1);
});

test('on WebGL2, pages wait for an array to fill, show no wrong material, and catch up', async () => {
  const full = { vt: 'on', ...LOOK, api: 'webgl2' };
  const adaptive = { ...full, materialArray: 'adaptive' };
  // A replay checks its middle frame, which here is the third after the teleport.
  const waiting = await draw('replay', adaptive, { ...MOVES.teleport, frames: 10 });
  expect(waiting.counters.materialWaits).toBeGreaterThan(1);
  expect(waiting.correctness.passed).toBe(true);

  const later = { ...MOVES.teleport, frames: 40 };
  expect(mostApart(await draw('shot', adaptive, later), await draw('shot', full, later))).toBeLessThanOrEqual(
    1,
  );
});

test('256 materials are drawn as the CPU expects, in other colours than 32, for the same fetches', async () => {
  const scene = { camera: { at: 'vista', heightM: 60, pitchDeg: -10 } };
  const few = await draw('shot', { materialArray: 'adaptive' }, scene);
  const many = await draw('replay', { materialArray: 'adaptive', materials: '256', api: 'webgl2' }, scene);
  expect(many.correctness.passed).toBe(true);
  expect(many.counters.materialLayers).toBeGreaterThan(200);
  expect(many.counters.fetchesPerPixel).toBe(few.counters.fetchesPerPixel);
  expect(psnrBetween(few, many)).toBeLessThan(42);
});

test('a splat of four layers reads one weight map, and loses materials where eight meet', async () => {
  const [four, eight] = [
    await draw('replay', { blend: 'splat', splatLayers: '4' }),
    await draw('replay', { blend: 'splat' }),
  ];
  expect(four.correctness.passed).toBe(true);
  expect([four, eight].map(({ counters }) => counters.fetchesPerPixel)).toEqual([1 + 4, 2 + 8]);
  expect(2 * four.counters['gpuBytes.control']).toBe(eight.counters['gpuBytes.control']);
  expect(four.quality.psnrDb).toBeLessThan(eight.quality.psnrDb - 3);
});

test('on a cliff, the top mip that adaptive arrays leave out of pages does not show', async () => {
  const full = { vt: 'on', ...LOOK, tier: 'high', variants: ['layer-count', 'distance', 'cliff-region'] };
  const scene = { camera: { at: 'vista', heightM: 25, pitchDeg: -58, fovDeg: 8 } };
  const adaptive = await draw('shot', { ...full, materialArray: 'adaptive' }, scene);
  expect(psnrBetween(adaptive, await draw('shot', full, scene))).toBeGreaterThan(60);
});
