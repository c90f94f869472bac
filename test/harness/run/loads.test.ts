import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { replayOf } from '../../../harness/run/replay-record.ts';
import * as pageScore from '../../../harness/subjects/page/score.ts';
import * as terrainScore from '../../../harness/subjects/terrain/score.ts';
import { compareSignatures } from '../../../results/pictures/signature.ts';
import { emptyStore } from '../../support/stores.ts';

/** 64 by 64, in two halves. */
async function png(top, bottom = top) {
  const half = sharp({ create: { width: 64, height: 32, channels: 4, background: top } });
  return (await half.extend({ bottom: 32, background: bottom }).png().toBuffer()).toString('base64');
}

async function replay(resultOf, subject = pageScore) {
  const store = await emptyStore();
  onTestFinished(store.close);
  const loads = [];
  const stored = await replayOf(store, subject, {
    replay: async (load) => {
      loads.push(load);
      return {
        counters: {},
        correctness: null,
        quality: { psnrDb: null, ssim: null },
        ...(await resultOf(load)),
      };
    },
  });
  return { ...stored, loads };
}

const terrain = (result) =>
  replay(
    () => ({ correctness: { passed: true }, quality: { psnrDb: 40, ssim: 0.9 }, ...result }),
    terrainScore,
  );
const verdict = (before, after) => compareSignatures(before.signature, after.signature).verdict;

test("a user's page is loaded twice, and keeps what either load showed", async () => {
  const error = (message) => ({ kind: 'uncaught', message });
  const stored = await replay(async (load) => ({
    png: await png('green'),
    counters: { drawCalls: 3, sparks: 10 + load, triangles: 5 },
    inexact: load === 1 ? ['triangles'] : [],
    errors: [error('always'), error(`in load ${load}`)],
  }));
  expect(stored).toMatchObject({
    loads: [0, 1],
    inexact: ['sparks', 'triangles'],
    errors: ['always', 'in load 0', 'in load 1'].map(error),
    quality: { flip: null },
    missing: { flip: expect.stringMatching(/no reference/) },
  });
});

test('a page whose loads differ is loaded four times, and its still part stays sensitive', async () => {
  const page = (levels, bottom) =>
    replay(async (load) => ({ png: await png({ r: levels[load], g: 0, b: 0 }, bottom) }));
  const before = await page([100, 110, 90, 105], '#008000');
  expect(before.loads).toEqual([0, 1, 2, 3]);
  expect(verdict(before, await page([115, 120, 112, 118], '#008000'))).toBe('same');
  expect(verdict(before, await page([100, 110, 90, 105], '#008800'))).toBe('changed');
});

test("the terrain's FLIP is over its own pixels, and a reference that broke with the picture is a change", async () => {
  const reference = { png: await png('blue', '#00ff00'), maskPng: await png('black', 'white') };
  const sound = await terrain({ png: reference.png, reference });
  expect(sound).toMatchObject({ loads: [0], quality: { psnrDb: 40, flip: 0 } });
  const blueGround = await terrain({ png: await png('blue'), reference });
  expect(blueGround.quality.flip).toBeGreaterThan(0.95);
  expect(verdict(sound, blueGround)).toBe('same');

  const broken = { png: await png('blue'), maskPng: await png('black') };
  const gone = await terrain({ png: broken.png, reference: broken });
  expect([gone.quality.flip, verdict(sound, gone)]).toEqual([null, 'changed']);
});

test("an older build's terrain has no FLIP, and says why", async () => {
  const { quality, missing, signature } = await terrain({ png: await png('blue') });
  expect([quality.flip, signature]).toEqual([null, undefined]);
  expect(missing.flip).toMatch(/does not return its reference/);
});
