import { expect, test } from 'vitest';
import { DEMAND_TICKS, PageDemand } from '../../../runtime/cache/virtual/demand.ts';
import { PageCache } from '../../../runtime/cache/virtual/page-cache.ts';
import { fillProfile } from '../../../runtime/geometry/cdlod/profile.ts';
import { mesherOf } from '../../../runtime/geometry/cdlod/reference.ts';
import { Selection } from '../../../runtime/geometry/cdlod/selection.ts';
import { GridCaster } from '../../../runtime/geometry/grid-caster.ts';
import { TIERS } from '../../../runtime/tier.ts';
import { landOf, viewFrom } from '../land.ts';

const tier = TIERS.high;
const rangeCells = tier.lodRangeCells;

function demandOn(land) {
  return new PageDemand(
    land,
    { fillProfile: (view, profile) => fillProfile(land, rangeCells, view, profile) },
    tier,
  );
}

/** The pages that pixels all over the picture ask for, from the differences between neighbouring rays. */
function pagesOfPixels(land, view) {
  const selection = new Selection(land, rangeCells);
  selection.select(view);
  const nodes = selection.nodes.slice(0, selection.count);
  const caster = new GridCaster(view, nodes, mesherOf(land, view, rangeCells));
  const groundAt = (x, y) => {
    const ray = view.rayThrough(x, y);
    const hit = caster.intersect(ray);
    return hit && [0, 2].map((axis) => view.eyeM[axis] + ray[axis] * hit.distance);
  };
  return Array.from({ length: 400 }, (_, sample) => {
    const [x, y] = [2400 * ((sample * 0.7549) % 1), 1080 * ((sample * 0.5698) % 1)];
    const [here, ...next] = [groundAt(x, y), groundAt(x + 0.01, y), groundAt(x, y + 0.01)];
    if (!here || next.includes(undefined)) return undefined;
    const stepsM = next.map((other) => 100 * Math.hypot(other[0] - here[0], other[1] - here[1]));
    const widthM = Math.max(Math.min(...stepsM), Math.max(...stepsM) / tier.anisotropy);
    const level = Math.max(Math.floor(Math.log2(widthM * tier.texelsPerM)), 0);
    return [level, (2 * here[0]) >> level, (2 * here[1]) >> level];
  }).filter(Boolean);
}

test.each([
  ['walking', { altitudeM: 1.7, pitchRad: -0.14 }, 0.1],
  ['looking straight down from a plane', { altitudeM: 300, pitchRad: -Math.PI / 2 }, 1.5],
])('%s at 2400 × 1080, 95%% of pixels find the page level that they ask for', (_, pose, stepM) => {
  const land = landOf(
    (xM, zM) => 120 * Math.sin(xM / 300) * Math.cos(zM / 410) + 0.4 * Math.sin(xM / 6 + zM / 9),
    4096,
  );
  const demand = demandOn(land);
  const cache = new PageCache(demand.topLevel + 1, tier.poolPages, DEMAND_TICKS);
  let view;
  for (let frame = 0; frame < 200; frame++) {
    const moved = Math.max(frame - 80, 0);
    view = viewFrom(land, { xM: 2000, zM: 3000 - moved * stepM, headingRad: 0.004 * moved, ...pose });
    cache.beginFrame();
    demand.sweep(view, frame, cache);
    cache.load(tier.pagesPerFrame);
  }
  const pages = pagesOfPixels(land, view);
  expect(pages.length).toBeGreaterThan(200);
  expect(pages.filter((page) => cache.slotOf(...page) >= 0).length / pages.length).toBeGreaterThanOrEqual(
    0.95,
  );
});

test('ground behind a ridge asks for no page of its own', () => {
  const land = landOf((_, zM) => 60 * Math.exp(-(((zM - 900) / 30) ** 2)), 2048);
  const demand = demandOn(land);
  const farthestZM = [];
  const sink = { want: (level, _x, z) => level < demand.topLevel && farthestZM.push(((z + 1) << level) / 2) };
  for (let tick = 0; tick < DEMAND_TICKS; tick++)
    demand.sweep(viewFrom(land, { xM: 1000, zM: 1000, altitudeM: 1.7 }), tick, sink);
  expect(farthestZM.length).toBeGreaterThan(100);
  expect(Math.min(...farthestZM)).toBeGreaterThan(880);
});

test('a page is worth less to pixels whose footprint is nearly that of the next level', () => {
  const land = landOf(() => 0, 2048);
  const worthAt = (texelsPerPixel) => {
    const pose = { xM: 1000, zM: 1000, altitudeM: 1, pitchRad: -Math.PI / 2 };
    const altitudeM = (texelsPerPixel * viewFrom(land, pose).focalPx) / tier.texelsPerM;
    let worth = 0;
    const sink = { want: (level, _x, _z, pixels) => (worth += level === 4 ? pixels : 0) };
    demandOn(land).sweep(viewFrom(land, { ...pose, altitudeM }), 0, sink, 1);
    return worth;
  };
  expect(worthAt(28) / worthAt(16.01)).toBeCloseTo(0.25, 1);
});
