import { expect, test } from 'vitest';
import { sceneOf } from '../../harness/subjects/terrain/scene.ts';
import { ScriptedCamera } from '../../runtime/world/camera.ts';
import { TILE_CELLS } from '../../runtime/world/format.ts';
import { View } from '../../runtime/world/view.ts';
import { builtInNames } from '../../scenarios/library.ts';
import { loadScenario } from '../../scenarios/scenario.ts';
import { landOf, steepHeightM } from '../runtime/land.ts';

const SIZE = { widthPx: 128, heightPx: 72 };
const SCENARIOS = builtInNames('scenario');

function worldOf(sizeXM: number, sizeZM: number) {
  // As near to a corner as a landmark can be, and facing it.
  const cornered = { xM: 0.12 * sizeXM, zM: 0.12 * sizeZM, headingDeg: 315 };
  const centre = { xM: sizeXM / 2, zM: sizeZM / 2, headingDeg: 0 };
  return {
    id: '',
    name: '',
    sizeXM,
    sizeZM,
    rootLevel: Math.ceil(Math.log2(Math.max(sizeXM, sizeZM) / TILE_CELLS)),
    landmarks: { poi: cornered, vista: cornered, centre },
  };
}

test.each([
  [256, 256],
  [9000, 700],
  [131_072, 131_072],
])('every built-in camera stays inside and above a world of %i × %i m', (sizeXM, sizeZM) => {
  const [world, land] = [worldOf(sizeXM, sizeZM), landOf(steepHeightM, sizeXM, sizeZM)];
  const view = new View(SIZE.widthPx, SIZE.heightPx, 50);
  // The others stand at coordinates of the built-in world, and are refused where those do not exist.
  for (const name of SCENARIOS.filter((each) => !Array.isArray(loadScenario(each).camera.at))) {
    const { camera, frames } = sceneOf(loadScenario(name), world, SIZE);
    for (let step = 0; step <= 20; step++) {
      new ScriptedCamera(camera, world, land).place(view, (step * frames) / 20);
      const [xM, yM, zM] = view.eyeM;
      expect(Math.min(xM, zM, land.sizeXM - xM, land.sizeZM - zM), name).toBeGreaterThan(0);
      expect(yM - land.heightM(xM, zM, 0), name).toBeGreaterThan(1);
    }
  }
});

test('on the built-in world, they are as written', () => {
  for (const scenario of SCENARIOS.map(loadScenario))
    expect(sceneOf(scenario, worldOf(10_240, 10_240), SIZE).camera).toEqual(scenario.camera);
});
