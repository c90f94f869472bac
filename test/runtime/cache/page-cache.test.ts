import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SLOT_BITS, TABLE_PAGES, TABLE_REACH_PAGES } from '../../../runtime/cache/virtual/layout.ts';
import { PageCache } from '../../../runtime/cache/virtual/page-cache.ts';
import { PageTable } from '../../../runtime/cache/virtual/page-table.ts';
import { Stillness } from '../../../runtime/world/stillness.ts';
import { View } from '../../../runtime/world/view.ts';
import { dryGpu } from '../pipeline/dry-run.ts';

function frame(cache, wants, budget = 8, admits = undefined, leastWorth = 0) {
  cache.beginFrame();
  for (const want of wants) cache.want(...want);
  cache.load(budget, undefined, admits, leastWorth);
  return cache.loads.slice(0, cache.loadCount).map(({ level, x, z, slot }) => ({ level, x, z, slot }));
}

test('the cache always names exactly the pages that were last drawn into each slot', () => {
  const want = fc.tuple(fc.nat(3), fc.nat(200), fc.nat(3), fc.integer({ min: 1, max: 5000 }));
  fc.assert(
    fc.property(fc.array(fc.array(want, { maxLength: 12 }), { maxLength: 40, size: 'max' }), (frames) => {
      const cache = new PageCache(4, 10, 4);
      const pool = new Map();
      for (const wants of frames) {
        const loads = frame(cache, wants, 3);
        expect(loads.length).toBeLessThanOrEqual(3);
        expect(new Set(loads.map(({ slot }) => slot)).size).toBe(loads.length);
        for (const page of loads) pool.set(page.slot, page);
        for (const { level, x, z, slot } of pool.values()) expect(cache.slotOf(level, x, z)).toBe(slot);
      }
    }),
    { seed: 11, numRuns: 40 },
  );
});

test('each entry of the table names the finest page over it that is in the pool, wherever the eye goes', () => {
  const levels = 4;
  const want = fc.tuple(fc.nat(levels - 1), fc.integer({ min: -9, max: 9 }), fc.integer({ min: -9, max: 9 }));
  const step = fc.tuple(fc.integer({ min: -90, max: 90 }), fc.integer({ min: -3, max: 3 }), fc.array(want));
  fc.assert(
    fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
      const cache = new PageCache(levels, 10, 4);
      const table = new PageTable(dryGpu(), cache, levels);
      cache.onChange = table.update;
      let [eyeX, eyeZ] = [2000, 2000];
      for (const [east, south, wants] of steps) {
        table.follow((eyeX += east), (eyeZ += south));
        frame(
          cache,
          wants.map(([level, x, z]) => [level, (eyeX >> level) + x, (eyeZ >> level) + z, 1000]),
        );
        const wrong = [];
        for (let level = 0; level < levels; level++) {
          for (let z = (eyeZ >> level) - 12; z <= (eyeZ >> level) + 12; z++) {
            for (let x = (eyeX >> level) - TABLE_REACH_PAGES; x <= (eyeX >> level) + TABLE_REACH_PAGES; x++) {
              const slotAt = (above) => cache.slotOf(above, x >> (above - level), z >> (above - level));
              let best = level;
              while (best < levels - 1 && slotAt(best) < 0) best++;
              const entry =
                table.entries[(level * TABLE_PAGES + (z % TABLE_PAGES)) * TABLE_PAGES + (x % TABLE_PAGES)];
              if (entry !== ((best << SLOT_BITS) | Math.max(slotAt(best), 0))) wrong.push([level, x, z]);
            }
          }
        }
        expect(wrong).toEqual([]);
      }
    }),
    { seed: 11, numRuns: 40 },
  );
});

test('a page that is turned away keeps its share of the budget, and evicts nothing', () => {
  const cache = new PageCache(1, 2, 1);
  const want = (x, pixels) => [0, x, 0, pixels];
  frame(cache, [want(1, 20), want(2, 10)]);
  const wants = [want(1, 20), want(3, 900), want(4, 800), want(5, 700)];
  const asked = [];
  const loads = frame(cache, wants, 2, (_, x) => (asked.push(x), x !== 3));
  expect([asked, loads.map(({ x }) => x), cache.slotOf(0, 1, 0)]).toEqual([[3, 4], [4], 0]);
  expect(frame(cache, wants, 1).map(({ x }) => x)).toEqual([3]);
});

test('a short budget goes to the pages that the most pixels want, and the rest follow', () => {
  const cache = new PageCache(1, 8, 4);
  const wants = [
    [0, 1, 0, 10],
    [0, 2, 0, 900],
    [0, 3, 0, 300],
  ];
  expect(frame(cache, wants, 2).map(({ x }) => x)).toEqual([2, 3]);
  expect(frame(cache, wants, 2).map(({ x }) => x)).toEqual([1]);
  expect(frame(cache, wants, 2)).toEqual([]);
});

test('pages of little worth come one a frame, after all that are worth more', () => {
  const cache = new PageCache(1, 8, 1);
  const wants = [10, 900, 20, 300].map((pixels, x) => [0, x, 0, pixels]);
  const loads = Array.from({ length: 4 }, () => frame(cache, wants, 8, undefined, 100).map(({ x }) => x));
  expect(loads).toEqual([[1, 3], [2], [0], []]);
});

test('a page brings the coarser ones over it', () => {
  const loads = frame(new PageCache(3, 8, 4), [[0, 13, 6, 1000]]);
  expect(loads.map(({ level, x, z }) => [level, x, z])).toEqual([
    [0, 13, 6],
    [1, 6, 3],
    [2, 3, 1],
  ]);
});

test('a full pool gives up the page that has been unwanted longest', () => {
  const cache = new PageCache(1, 3, 1);
  for (const x of [0, 1, 2, 0, 3]) frame(cache, [[0, x, 0, 100]]);
  expect([0, 1, 2, 3].map((x) => cache.slotOf(0, x, 0) >= 0)).toEqual([true, false, true, true]);
});

test('a view that wants more than the pool holds comes to rest with the worthiest pages', () => {
  const cache = new PageCache(1, 4, 4);
  const wants = Array.from({ length: 10 }, (_, x) => [0, x, 0, 100 + x]);
  const loads = Array.from({ length: 12 }, () => frame(cache, wants).length);
  expect(loads.slice(1)).toEqual(Array(11).fill(0));
  expect([6, 7, 8, 9].every((x) => cache.slotOf(0, x, 0) >= 0)).toBe(true);
});

test('a page one window away is not mistaken for the one in the pool', () => {
  const cache = new PageCache(1, 4, 1);
  frame(cache, [[0, 20_479, 5, 100]]);
  expect(cache.slotOf(0, 20_479, 5)).toBe(0);
  expect(cache.slotOf(0, 20_479 - 64, 5)).toBe(-1);
});

test('the far corner of the largest world has pages of its own', () => {
  const cache = new PageCache(1, 4, 1);
  const [far, alias] = [2 ** 18 - 5, 2 ** 17 - 5];
  expect(frame(cache, [[0, far, far, 100]])).toMatchObject([{ x: far, z: far }]);
  expect(frame(cache, [[0, far, far, 100]])).toEqual([]);
  expect(frame(cache, [[0, alias, alias, 100]])).toMatchObject([{ x: alias, z: alias }]);
  expect(cache.slotOf(0, far, far)).toBe(-1);
});

test('leaving out the sweeps of a still view changes no load, then or after it moves on', () => {
  // Primes, so that no two pages are worth the same: of those, either may go first.
  const PIXELS = [101, 907, 211, 503, 53, 307, 1801, 149, 701];
  const view = new View(64, 64, 50);
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(5), fc.integer({ min: 1, max: 11 })), { maxLength: 12 }),
      (stays) => {
        const [swept, spared] = [new PageCache(1, 6, 4), new PageCache(1, 6, 4)];
        const stillness = new Stillness();
        const places = stays.flatMap(([place, frames]) => Array(frames).fill(place));
        places.forEach((place, tick) => {
          const x = place + (tick % 4);
          const wants = [[0, x, 0, PIXELS[x]]];
          view.eyeM[0] = place;
          const expected = frame(swept, wants, 1);
          if (stillness.count(view) < 4) frame(spared, wants, 1);
          else {
            spared.repeatFrame();
            spared.load(1);
          }
          expect(spared.loads.slice(0, spared.loadCount)).toEqual(expected);
          expect(spared.wantedCount).toBe(swept.wantedCount);
        });
      },
    ),
    { seed: 12, numRuns: 60 },
  );
});
