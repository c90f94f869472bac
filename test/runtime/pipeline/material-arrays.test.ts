import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { AdaptiveArrays } from '../../../runtime/surface/arrays/adaptive.ts';
import { pageFootprintM } from '../../../runtime/surface/arrays/footprint.ts';
import { uploadFullArrays } from '../../../runtime/surface/arrays/full.ts';
import { HOLD_FRAMES } from '../../../runtime/surface/arrays/recent-needs.ts';
import { chainBytes, MAX_MATERIALS } from '../../../runtime/surface/format.ts';
import { dryGpu, openDryRun } from './dry-run.ts';

const SIZE_PX = 64;
const SPARSE_IDS = Array.from({ length: 32 }, (_, index) => 255 - 7 * index);
const HERE = { eyeM: [0, 0, 0] };

/** Every byte of a material is its ID. */
const sparseSet = {
  materials: SPARSE_IDS.map((id) => ({ id, repeatM: 1 })),
  format: 'bc',
  sizePx: SIZE_PX,
  maps: ['colour'],
  eachImage: async (wanted, use) =>
    wanted.forEach((image) =>
      use(
        { ...image, map: 'colour' },
        new Uint8Array(chainBytes(SIZE_PX >> image.step)).fill(image.material),
      ),
    ),
};

/** `read` gives what materials.wesl would find for an ID: the material in every mip of its layer, and their size. */
function recordingGpu(copiesLayers = true) {
  let table;
  const gpu = dryGpu({
    createTexture: (spec) => ({ spec, layers: [] }),
    writeTexture: ({ layers }, { layer, mip }, bytes) => ((layers[layer] ??= [])[mip] = bytes[0]),
    copyLayer:
      copiesLayers && ((from, fromLayer, to, layer) => (to.layers[layer] = [...from.layers[fromLayer]])),
    writeBuffer: (_, bytes) => (table = new Float32Array(bytes.slice().buffer)),
  });
  const read = ({ resources }, id) => {
    const place = table[4 * id + 3];
    const { spec, layers } = resources[`colourMaps${Math.floor(place / MAX_MATERIALS) || ''}`];
    return { materials: new Set(layers[place % MAX_MATERIALS]), sizePx: spec.width };
  };
  return { gpu, read };
}

async function openAdaptive(copiesLayers = true) {
  const { gpu, read } = recordingGpu(copiesLayers);
  const arrays = new AdaptiveArrays(gpu, sparseSet);
  arrays.plan(Uint8Array.from(SPARSE_IDS), 0);
  await arrays.load(false);
  /** Each use is a material and the size at which it shows. */
  const play = (frame, uses, view = HERE) => {
    arrays.beginFrame(view, frame);
    const reduced = uses.map(([id, sizePx]) => arrays.use(Uint8Array.of(id), 1 / sizePx));
    arrays.commit();
    return reduced;
  };
  return {
    gpu,
    arrays,
    play,
    read,
    share: () => gpu.bytesByPurpose.materials / (SPARSE_IDS.length * chainBytes(SIZE_PX)),
  };
}

const size = fc.integer({ min: 1, max: SIZE_PX });
const use = fc.tuple(fc.constantFrom(...SPARSE_IDS), size);

test('whatever frames ask for, each finds its own materials, as large as it needs them', async () => {
  const frames = fc.array(fc.record({ uses: fc.array(use, { maxLength: 20 }), teleports: fc.boolean() }), {
    maxLength: 30,
    size: 'max',
  });
  await fc.assert(
    fc.asyncProperty(frames, fc.boolean(), async (frames, copiesLayers) => {
      const { arrays, play, read } = await openAdaptive(copiesLayers);
      let xM = 0;
      frames.forEach(({ uses, teleports }, frame) => {
        const reduced = play(frame, uses, { eyeM: [(xM += teleports ? 1000 : 1), 0, 0] });
        uses.forEach(([id, sizePx], index) => {
          expect(read(arrays, id).materials).toEqual(new Set([id]));
          expect(read(arrays, id).sizePx).toBeGreaterThanOrEqual(reduced[index] ? sizePx : SIZE_PX);
        });
      });
    }),
    { seed: 5, numRuns: 40 },
  );
});

test('8 of 32 materials take at most a quarter of the bytes, at any mix of sizes', async () => {
  const sizes = fc.array(
    fc.oneof({ weight: 5, arbitrary: fc.constant(SIZE_PX) }, { weight: 1, arbitrary: size }),
    { minLength: 8, maxLength: 8 },
  );
  await fc.assert(
    fc.asyncProperty(sizes, async (sizes) => {
      const { play, share } = await openAdaptive();
      play(
        0,
        sizes.map((sizePx, index) => [SPARSE_IDS[index], sizePx]),
      );
      expect(share()).toBeLessThanOrEqual(0.25);
    }),
    { seed: 5, numRuns: 100 },
  );
});

test('the array shrinks once materials have gone unused, but not over a warm-up or a rest', async () => {
  const { play, share } = await openAdaptive();
  const first = (count) => SPARSE_IDS.slice(0, count).map((id) => [id, SIZE_PX]);
  play(0, first(16));
  for (let tick = 0; tick < 3 * HOLD_FRAMES; tick++) play(0, first(4));
  for (let frame = 1; frame < 3 * HOLD_FRAMES; frame++) play(frame, []);
  expect(share()).toBe(16 / 32);
  for (let frame = 1; frame <= 2 * HOLD_FRAMES + 1; frame++) play(frame, first(4));
  expect(share()).toBe(4 / 32);
  play(0, first(2), { eyeM: [1000, 0, 0] });
  expect(share()).toBe(2 / 32);
});

test.each([
  [true, 1],
  [false, 9],
])('with copying of layers %s, growing from 8 materials to 9 uploads %i', async (copiesLayers, uploads) => {
  const { arrays, play } = await openAdaptive(copiesLayers);
  const uses = SPARSE_IDS.map((id) => [id, SIZE_PX]);
  play(0, uses.slice(0, 8));
  play(1, uses.slice(0, 9));
  expect(arrays.frameCounts).toMatchObject({
    materialLayers: 9,
    materialResizes: 1,
    materialUploads: uploads,
  });
});

/** Plays a frame of regions that can wait, as pages do. Gives those that were admitted. */
function playPatiently(arrays, frame, regions, view = HERE) {
  arrays.beginFrame(view, frame);
  const admitted = regions.filter(([ids, sizePx]) => arrays.admits(ids, 1 / sizePx));
  const drawn = admitted.map(([ids, sizePx]) => ({ ids, sizePx, reduced: arrays.use(ids, 1 / sizePx) }));
  arrays.commit();
  return drawn;
}

test('where layers cannot be copied, regions that can wait cost a frame one material at most, and all get drawn', async () => {
  const region = fc.tuple(
    fc
      .uniqueArray(fc.constantFrom(...SPARSE_IDS), { minLength: 1, maxLength: 8 })
      .map((ids) => Uint8Array.from(ids)),
    fc.oneof(fc.constant(SIZE_PX), size),
  );
  const stop = fc.record({
    regions: fc.array(region, { minLength: 1, maxLength: 4 }),
    frames: fc.constantFrom(1, 3, SPARSE_IDS.length + 2, HOLD_FRAMES),
    teleports: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(stop, { minLength: 2, maxLength: 6 }), async (stops) => {
      const { gpu, arrays, read } = await openAdaptive(false);
      const mostBytes = chainBytes(SIZE_PX) + 16 * MAX_MATERIALS;
      let [frame, xM] = [0, 0];
      for (const { regions, frames, teleports } of stops) {
        const view = { eyeM: [(xM += teleports ? 1000 : 1), 0, 0] };
        const wrong = [];
        let [missing, uploaded] = [regions, 0];
        for (let tick = 0; tick < frames; tick++) {
          const before = gpu.work.uploadedBytes;
          const drawn = playPatiently(arrays, ++frame, regions, view);
          uploaded = Math.max(uploaded, gpu.work.uploadedBytes - before);
          missing = missing.filter(([ids]) => !drawn.some((each) => each.ids === ids));
          for (const { ids, sizePx, reduced } of drawn) {
            for (const id of ids) {
              const found = read(arrays, id);
              if (`${[...found.materials]}` !== `${id}` || found.sizePx < (reduced ? sizePx : SIZE_PX))
                wrong.push(id);
            }
          }
        }
        expect(wrong).toEqual([]);
        expect(uploaded).toBeLessThanOrEqual(mostBytes);
        if (frames > SPARSE_IDS.length) expect(missing).toEqual([]);
      }
    }),
    { seed: 5, numRuns: 40 },
  );
});

test.each([
  ['layers can be copied', true, 1],
  ['a scene is settling', false, 0],
])('nothing waits while %s', async (_, copiesLayers, frame) => {
  const { arrays } = await openAdaptive(copiesLayers);
  expect(playPatiently(arrays, frame, [[Uint8Array.from(SPARSE_IDS), SIZE_PX]])).toHaveLength(1);
  expect(arrays.frameCounts).toMatchObject({ materialUploads: SPARSE_IDS.length, materialWaits: 0 });
});

test('the viewer draws a material small until it arrives, and holds its pages back', async () => {
  const { gpu, read } = recordingGpu();
  const arrays = new AdaptiveArrays(gpu, sparseSet);
  await arrays.load(true);
  const ids = Uint8Array.of(SPARSE_IDS[3]);
  const play = () => (arrays.beginFrame(HERE, 0), arrays.use(ids, 0), arrays.commit(), read(arrays, ids[0]));
  expect(arrays.haveArrived(ids, 0)).toBe(false);
  expect(play()).toEqual({ materials: new Set(ids), sizePx: SIZE_PX / 16 });
  await expect.poll(() => arrays.haveArrived(ids, 0)).toBe(true);
  expect(play()).toEqual({ materials: new Set(ids), sizePx: SIZE_PX });
});

test('a full array of sparse IDs has a layer for each material, and no more', async () => {
  const { gpu, read } = recordingGpu();
  const arrays = uploadFullArrays(gpu, sparseSet);
  await arrays.filled;
  expect(arrays.conditions.LAYER_TABLE).toBe(true);
  expect(arrays.resources.colourMaps.spec.layers).toBe(SPARSE_IDS.length);
  for (const id of SPARSE_IDS) expect(read(arrays, id).materials).toEqual(new Set([id]));
});

let dry;
beforeAll(async () => void (dry = await openDryRun()));
afterAll(() => dry?.close());

test('looking down at the settlement, only its eight materials are fetched and resident', async () => {
  const scene = { camera: { heightM: 6, pitchDeg: -70 } };
  const { stage } = await dry.open({ materialArray: 'adaptive', tier: 'low' }, scene);
  const { frameCounts, chains } = stage.materials.adaptive;
  expect(frameCounts.materialLayers).toBe(8);
  expect(Math.max(chains.bytes, stage.gpu.bytesByPurpose.materials)).toBeLessThanOrEqual(8 * chainBytes(512));
});

test('a page needs the mips of the far tiling only from the level at which that shows', () => {
  const footprints = [-7, -6, -5, -4, -3].map((log) => Math.log2(pageFootprintM({ farTiling: 'on' }, log)));
  expect(footprints).toEqual([-7, -6, -6, -6, -5]);
});
