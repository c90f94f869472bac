import { afterAll, beforeAll, expect, test } from 'vitest';
import { LEG_FRAMES } from '../../../runtime/world/legs.ts';
import { PRESETS } from '../../../scenarios/presets.ts';
import { openDryRun } from './dry-run.ts';

let dry;
beforeAll(async () => void (dry = await openDryRun()));
afterAll(() => dry?.close());

const SCENE = { frames: 5 * LEG_FRAMES, camera: { speedMps: 60 }, widthPx: 96, heightPx: 54 };

async function playRoute(switches, scene, wholeRouteBytes) {
  const { stage, play } = await dry.open({ ...switches, tier: 'low' }, scene, {}, { wholeRouteBytes });
  const work = [];
  for (let frame = 0; frame < scene.frames; frame++) {
    await stage.world.legs.reach(frame);
    play(frame);
    work.push([stage.gpu.work.drawCalls, stage.gpu.work.triangles]);
  }
  const { xM, zM } = dry.world.landmarks.poi;
  return { work, holdsStart: !Number.isNaN(stage.world.land.heightM(xM, zM, 0)) };
}

test.each([
  ['splat', {}],
  ['delta-force', {}],
  ['sanmou', {}],
  ['rdr2', {}],
  ['triangle-id-vt', { craters: [[LEG_FRAMES, 9, 0, 5, 2]] }],
])('%s does the same work a leg at a time, and lets go of the ground behind it', async (preset, more) => {
  const whole = await playRoute(PRESETS[preset], { ...SCENE, ...more }, Infinity);
  const inLegs = await playRoute(PRESETS[preset], { ...SCENE, ...more }, 0);
  expect(inLegs.work).toEqual(whole.work);
  expect(whole.holdsStart).toBe(true);
  if (!('craters' in more)) expect(inLegs.holdsStart).toBe(false);
});
