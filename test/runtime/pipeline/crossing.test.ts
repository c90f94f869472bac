import { afterAll, beforeAll, expect, test } from 'vitest';
import { PRESETS } from '../../../scenarios/presets.ts';
import { loadScenario } from '../../../scenarios/scenario.ts';
import { openDryRun } from './dry-run.ts';

/** The same way in a tenth of the frames, through a narrow window, so that there is little to bake. */
const HASTE = 10;
/** With an empty cache it bakes thousands of tiles, beside whatever else is being tested. */
const BAKE_LIMIT_MS = 1_800_000;

let dry;
beforeAll(async () => void (dry = await openDryRun()));
afterAll(() => dry?.close());

test(
  'a flight from corner to corner keeps its memory flat, and spreads its uploads',
  { timeout: BAKE_LIMIT_MS },
  async () => {
    const { frames, camera } = loadScenario('crossing');
    const scene = {
      frames: frames / HASTE,
      camera: { ...camera, speedMps: camera.speedMps * HASTE },
      widthPx: 24,
      heightPx: 108,
    };
    const { stage, play } = await dry.open({ ...PRESETS['delta-force'], tier: 'low', plants: [] }, scene);
    const { gpu } = stage;
    const atStart = gpu.totalBytes;
    const [held, uploaded] = [[], []];
    for (let frame = 0; frame < scene.frames; frame++) {
      const before = gpu.work.uploadedBytes;
      await stage.world.legs.reach(frame);
      play(frame);
      held.push(gpu.totalBytes);
      uploaded.push(gpu.work.uploadedBytes - before);
    }

    expect(Math.min(stage.view.eyeM[0], stage.view.eyeM[2])).toBeGreaterThan(10_000);
    expect(uploaded.reduce((sum, bytes) => sum + bytes)).toBeGreaterThan(2 * atStart);
    expect(Math.max(...held)).toBeLessThan(1.05 * atStart);
    expect(Math.max(...uploaded)).toBeLessThan(1e6);
  },
);
