import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { resolveConfig } from '../../../runtime/config.ts';
import { loopOn } from '../../../runtime/measure/loop.ts';
import { timePasses } from '../../../runtime/measure/pass-times.ts';
import { drawOwnReference } from '../../../runtime/measure/reference.ts';
import { Downloads } from '../../../runtime/world/download.ts';
import { LEG_FRAMES } from '../../../runtime/world/legs.ts';
import { PRESETS } from '../../../scenarios/presets.ts';
import { heldBuffers, openDryRun } from './dry-run.ts';

let dry;
beforeAll(async () => void (dry = await openDryRun()));
afterAll(() => dry?.close());

const SCENE = { frames: 5 * LEG_FRAMES, camera: { speedMps: 60 }, widthPx: 96, heightPx: 54 };

const BLANK = { readPixels: async () => new Uint8Array(16) };

async function playRoute(switches, scene, wholeRouteBytes) {
  const { stage, renderer, play } = await dry.open({ ...switches, tier: 'low' }, scene, BLANK, {
    wholeRouteBytes,
  });
  const work = [];
  renderer.shading.resetCounters?.();
  for (let frame = 0; frame < scene.frames; frame++) {
    await stage.world.legs.reach(frame);
    play(frame);
    work.push([stage.gpu.work.drawCalls, stage.gpu.work.triangles]);
  }
  const { xM, zM } = dry.world.landmarks.poi;
  const holdsStart = !Number.isNaN(stage.world.land.heightM(xM, zM, 0));
  // This draws pages from all along the route again.
  await renderer.shading.readCounters(scene.frames, []);
  work.push([stage.gpu.work.drawCalls, stage.gpu.work.triangles]);
  return { work, holdsStart, stage, renderer };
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

test.each(['splat', 'delta-force', 'sanmou', 'rdr2'])(
  '%s keeps few of the files of any kind that it has flown past',
  async (preset) => {
    const paths = new Map();
    const { each } = Downloads.prototype;
    const spy = vi.spyOn(Downloads.prototype, 'each').mockImplementation(function (items, pathOf, use) {
      return each.call(this, items, pathOf, (item, bytes) => {
        paths.set(bytes, pathOf(item));
        use(item, bytes);
      });
    });
    onTestFinished(() => spy.mockRestore());
    const { stage, renderer } = await playRoute(PRESETS[preset], SCENE, 0);
    await stage.world.legs.rewind(SCENE.frames - 1);

    const inUse = new Set(heldBuffers(stage.world.sets));
    const held = new Set(heldBuffers(renderer));
    const passed = [...paths].filter(([bytes, path]) => path.includes('/tiles/') && !inUse.has(bytes));
    const kindOf = ([, path]) => path.split('/')[4];
    expect(passed.length).toBeGreaterThan(50);
    for (const kind of new Set(passed.map(kindOf))) {
      const files = passed.filter((file) => kindOf(file) === kind);
      const kept = files.filter(([bytes]) => held.has(bytes));
      // An atlas keeps a tile until its slot is needed.
      expect(kept.length, kind).toBeLessThan(files.length / 2);
    }
  },
);

test("a config's own reference has the decals of a leg that was let go of", async () => {
  const tables = [];
  const backend = {
    ...BLANK,
    writeTexture: ({ spec }, _region, texels) => spec.format === 'rgba32float' && tables.push(texels),
  };
  const switches = { ...PRESETS['delta-force'], tier: 'low' };
  for (const wholeRouteBytes of [Infinity, 0]) {
    const { stage } = await dry.open(switches, SCENE, backend, { wholeRouteBytes });
    await stage.world.legs.rewind(SCENE.frames - 1);
    await drawOwnReference(stage, resolveConfig(switches), 0);
  }
  expect(tables).toHaveLength(2);
  expect(tables[0].some((value) => value !== 0)).toBe(true);
  expect(Buffer.from(tables[1].buffer).equals(Buffer.from(tables[0].buffer))).toBe(true);
});

test('the CPU reference gets back the tiles of pages that have outlasted their leg', async () => {
  const { stage, renderer } = await playRoute(PRESETS['triangle-id-vt'], SCENE, 0);
  await stage.world.legs.rewind(SCENE.frames - 1);
  renderer.shading.askForCached();
  expect(stage.world.incomplete).toBe(true);
  await stage.world.satisfy(() => renderer.shading.askForCached());
  const { cache, drawn } = renderer.shading;
  expect(cache.heldPages().filter(({ level, x, z }) => !drawn.isReady(level, x, z))).toEqual([]);
});

test.each(['splat-vt', 'delta-force', 'sanmou', 'rdr2'])(
  '%s times its passes after a route whose end it has let go of',
  async (preset) => {
    const adapter = { name: 'none', software: true, blockFormat: 'bc', timer: true };
    const backend = { adapter, readTimer: async (passes) => new Array(passes).fill(1) };
    const scene = { ...SCENE, camera: { speedMps: 200, heightM: 30 }, widthPx: 240, heightPx: 108 };
    const { stage, renderer, output, play } = await dry.open(
      { ...PRESETS[preset], tier: 'low', plants: [] },
      scene,
      backend,
      { wholeRouteBytes: 0 },
    );
    const restoreCache = renderer.shading.checkpoint?.();
    const loop = async (draw, count, options) => {
      await loopOn(stage.gpu)(draw, count, options);
      return { frameMs: Array(count).fill(50), cpuMs: Array(count).fill(5) };
    };
    const timed = await loop(play, scene.frames, { estimateMs: 1, reach: stage.world.legs.reach });

    const { gpuMsByPass } = await timePasses({ renderer, outputs: [output], loop, restoreCache }, timed);
    expect(gpuMsByPass.base).toBe(1);
  },
);
