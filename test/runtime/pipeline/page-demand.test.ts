import { afterAll, beforeAll, expect, test } from 'vitest';
import { tierOf, TIERS } from '../../../runtime/tier.ts';
import { PRESETS } from '../../../scenarios/presets.ts';
import { refusalOf, withDefaults } from '../../../scenarios/switches.ts';
import { openDryRun } from './dry-run.ts';

const FRAMES = 90;

let dry;
beforeAll(async () => void (dry = await openDryRun()));
afterAll(() => dry?.close());

/** The pages that a walk draws, and those in the pool when it has come to rest. */
async function walk(pageDemand) {
  const { renderer, output, play } = await dry.open(
    { vt: 'on', tier: 'low', pageDemand },
    { frames: FRAMES, camera: { speedMps: 6 } },
  );
  const { shading } = renderer;
  const addresses = () => shading.cache.wantedPages().map(({ level, x, z }) => [level, x, z].join());
  const atStart = addresses();
  let drawn = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    play(frame);
    drawn += shading.frameCounts.pagesRendered;
  }
  await renderer.settle(output, 0);
  return { drawn, atStart: atStart.sort(), backAtRest: addresses().sort() };
}

test('lazy demand draws fewer pages on the move, and as many at rest', async () => {
  const eager = await walk('eager');
  const lazy = await walk('lazy');
  expect(lazy.drawn).toBeGreaterThan(0.3 * eager.drawn);
  expect(lazy.drawn).toBeLessThan(0.8 * eager.drawn);
  expect(lazy.atStart).toEqual(eager.atStart);
  expect(lazy.backAtRest.length).toBe(lazy.atStart.length);
});

test('a preset with lazy demand can be given another cache, which keeps its whole budget', () => {
  const chunks = { ...PRESETS['delta-force'], vt: 'chunks', pool: 'full', pageGradients: 'explicit' };
  expect(refusalOf(chunks)).toBeUndefined();
  expect(tierOf(withDefaults(chunks)).pagesPerFrame).toBe(TIERS.high.pagesPerFrame);
});
