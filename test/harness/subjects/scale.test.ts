import { UnsupportedError } from '../../../harness/subjects/program.ts';
import { expect, test } from 'vitest';
import { scoreReplay } from '../../../harness/subjects/terrain/score.ts';
import { decodePng } from '../../../harness/subjects/png.ts';
import { scoreFrames } from '../../../harness/subjects/terrain/score.ts';
import { draw } from '../../runtime/pipeline/draw.ts';
import { useSmallScene } from '../../runtime/small-scene.ts';

const WALKING = { ...useSmallScene(), frames: 12, widthPx: 96 };

function flat(value) {
  return { data: new Uint8Array(4 * 16 * 16).fill(value), width: 16, height: 16 };
}

test.each([
  [[104, 104], 0],
  [[104, 96], 8],
])('errors of frames at %j against 100 shimmer by %i, whatever the PSNR', async (values, shimmer) => {
  const frames = values.map((value) => ({ picture: flat(value), expected: flat(100), mask: flat(255) }));
  expect(await scoreFrames(frames)).toMatchObject({ shimmer, psnrDb: expect.closeTo(36.09, 1) });
});

test('the tier and the texture format show as losses against the one reference of a look', async () => {
  const drawn = new Map();
  const reference = (look) => {
    const key = JSON.stringify(look);
    return drawn.get(key) ?? drawn.set(key, draw('reference', look, WALKING).then(Object.values)).get(key);
  };
  const score = async (switches) => {
    const replay = await draw('replay', { blend: 'splat', variants: ['layer-count'], ...switches }, WALKING);
    const player = { reference: async (look) => (await reference(look)).filter((each) => each?.png) };
    return scoreReplay(replay, await decodePng(replay.png), player);
  };
  const [high, low] = [await score({ tier: 'high' }), await score({ mesh: 'coarse', textureFormat: 'etc2' })];
  expect(drawn.size).toBe(1);
  expect(low.ownQuality.psnrDb).toBeGreaterThan(40);
  expect(low.quality.psnrDb).toBeLessThan(high.quality.psnrDb - 1);
  expect(low.quality.flip).toBeGreaterThan(high.quality.flip);
  expect(low.quality.shimmer).toBeGreaterThan(high.quality.shimmer);
});

test('a device that cannot draw the best reference keeps its own score, and says why it has no other', async () => {
  const player = { reference: () => Promise.reject(new UnsupportedError('no anisotropy')) };
  expect(await scoreReplay({ look: {}, quality: { psnrDb: 40 } }, flat(0), player)).toMatchObject({
    quality: { psnrDb: null, flip: null },
    ownQuality: { psnrDb: 40 },
    missing: { flip: expect.stringContaining('no anisotropy') },
  });
});
