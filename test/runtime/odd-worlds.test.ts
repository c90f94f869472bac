import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importWorld } from '../../bake/world/import/index.ts';
import { sceneOf } from '../../harness/subjects/terrain/scene.ts';
import { resolveConfig } from '../../runtime/config.ts';
import { builtInNames } from '../../scenarios/library.ts';
import { loadScenario } from '../../scenarios/scenario.ts';
import { HILLS_PNG, pngFile } from '../bake/world/files.ts';
import { scratchDir } from '../support/scratch.ts';
import { sharedLab } from './pipeline/draw.ts';

/** A tall strip has ground at every distance, and few tiles to bake. */
const PLACES_OF_ALPINE = ['cliff', 'typical'];
const SIZE = { widthPx: 24, heightPx: 108 };
const config = resolveConfig({ blend: 'triangle-id', tier: 'low' });

test.each([
  ['tiny', HILLS_PNG, '256x256', '0:60'],
  ['flat', pngFile(2, [7, 7, 7, 7]), '1000', '0:100'],
  ['narrow and below the sea', HILLS_PNG, '6000x300', '-900:-700'],
  ['huge', HILLS_PNG, '131072x131072', '0:8000'],
])(
  'every built-in scenario draws correct ground on a world that is %s',
  async (_name, png, extent, range) => {
    const dir = scratchDir({ 'a.png': png });
    await importWorld({ height: join(dir, 'a.png'), out: join(dir, 'world'), extent, range });
    const lab = await sharedLab();
    const world = await lab.addWorld({ dir: join(dir, 'world') });
    const sceneFor = (name) => ({ ...sceneOf(loadScenario(name), world, SIZE), frames: 1 });
    for (const name of builtInNames('scenario').filter((each) => !PLACES_OF_ALPINE.includes(each))) {
      const { correctness, counters } = await lab.runJob({ kind: 'replay', config, scene: sceneFor(name) });
      expect(correctness, name).toMatchObject({ passed: true });
      expect(counters.terrainPixelShare, name).toBeGreaterThan(0.05);
    }
    const trial = { kind: 'trial', mode: 'saturated', targetHz: 60, config, scene: sceneFor('flyover') };
    expect((await lab.runJob(trial)).frameMs).toHaveLength(1);
  },
);
