import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readyPages } from '../../runtime/cache/virtual/streaming.ts';
import { Selection } from '../../runtime/geometry/cdlod/selection.ts';
import { thinFlight } from '../../runtime/live/flight.ts';
import { FreeCamera, steer } from '../../runtime/live/free-camera.ts';
import { poseAt, RouteCamera } from '../../runtime/world/route.ts';
import { TileSet } from '../../runtime/world/tile-set.ts';
import { View } from '../../runtime/world/view.ts';
import { landOf, steepHeightM } from './land.ts';

const land = landOf(steepHeightM, 2048);
const START = { xM: 1000, yM: 0, zM: 1000, headingDeg: 90, pitchDeg: 0, walking: true };
const between = (min, max) => fc.double({ min, max, noNaN: true });

test('a route moves in straight lines, jumps between keyframes at one time, and stays above the ground', () => {
  const route = [
    [1, 100, 9000, 100, 0, 0],
    [3, 300, 9000, 100, 90, 0],
    [3, 900, -9000, 900, 0, 0],
  ];
  const view = new View(160, 90, 50);
  const eyeAt = (frame) => (new RouteCamera(route, land).place(view, frame), [...view.eyeM]);
  expect([eyeAt(0), eyeAt(120)]).toEqual([
    [100, 9000, 100],
    [200, 9000, 100],
  ]);
  expect(eyeAt(180)).toEqual([900, land.heightM(900, 900, 0) + 0.5, 900]);
});

test('however it is steered, the camera stays in the world and above the ground, and its flight thins faithfully', () => {
  const steering = fc.record({
    aheadS: between(-9, 9),
    rightS: between(-9, 9),
    upS: between(-2, 2),
    turnDeg: between(-90, 90),
    tiltDeg: between(-60, 60),
  });
  fc.assert(
    fc.property(fc.array(steering, { minLength: 1, maxLength: 40 }), (moves) => {
      let pose = START;
      const samples = moves.map((move, index) => {
        pose = steer(pose, move, land);
        expect(Math.min(pose.xM, pose.zM, 2048 - pose.xM, 2048 - pose.zM)).toBeGreaterThanOrEqual(0);
        expect(pose.yM - land.heightM(pose.xM, pose.zM, 0)).toBeGreaterThan(1.69);
        return [index, pose.xM, pose.yM, pose.zM, pose.headingDeg, pose.pitchDeg];
      });
      const route = thinFlight(samples);
      for (const sample of samples)
        poseAt(route, sample[0], [0, 0, 0, 0, 0, 0]).forEach((value, part) =>
          expect(Math.abs(value - sample[part])).toBeLessThanOrEqual(0.05),
        );
      expect(thinFlight(samples, 5).length).toBeLessThanOrEqual(5);
    }),
    { seed: 3, numRuns: 25 },
  );
});

test('a straight flight thins to its two ends', () => {
  expect(
    thinFlight(Array.from({ length: 600 }, (_, frame) => [frame / 60, frame, 50, 7, 90, 0])),
  ).toHaveLength(2);
});

test('until fine tiles can be drawn, coarser patches cover the same ground', () => {
  const view = new View(160, 90, 50);
  new FreeCamera({ ...START, pitchDeg: -89 }, land).place(view);
  const selection = new Selection(land, 64);
  selection.select(view, ({ level }) => level >= 2);
  const nodes = selection.nodes.slice(0, selection.count);
  expect(Math.min(...nodes.map(({ ground }) => ground.level))).toBe(2);
  const holds = (cell, tile, { cells, ground }) =>
    1000 >= (tile * 64 + cell) << ground.level && 1000 < (tile * 64 + cell + cells) << ground.level;
  expect(
    nodes.filter((node) => holds(node.cellX, node.ground.x, node) && holds(node.cellZ, node.ground.z, node)),
  ).toHaveLength(1);
});

test('a page whose tile has not arrived is wanted as the finest one over it that can be drawn', () => {
  const wanted = [];
  for (const missingLevel of [-1, 8, 10])
    readyPages((level) => level !== missingLevel, 11, { want: (...wish) => wanted.push(wish) }).want(
      1,
      1024,
      512,
      9,
    );
  expect(wanted).toEqual([
    [1, 1024, 512, 9],
    [9, 4, 2, 9],
  ]);
});

test('tiles that go unused are forgotten, and those in use are kept', async () => {
  const tiles = new TileSet(
    { each: async (keys, _, use) => keys.forEach((key) => use(key, new ArrayBuffer(0))) },
    'w',
    'ground',
    () => ({}),
  );
  for (let x = 0; x < 100; x++) {
    tiles.get(3, 0, 0);
    tiles.get(0, x, 0);
    await tiles.loadMissing();
    tiles.age(10);
  }
  expect([tiles.get(3, 0, 0), tiles.get(0, 99, 0), tiles.get(0, 70, 0)]).toEqual([{}, {}, undefined]);
});
