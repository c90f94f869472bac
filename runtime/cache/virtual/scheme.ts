import type { Resources } from '../../gpu/backend.ts';
import { Stillness } from '../../world/stillness.ts';
import type { View } from '../../world/view.ts';
import type { ShadingContext } from '../shading.ts';
import { DEMAND_TICKS, PageDemand, type PageSink } from './demand.ts';
import { pagesWithin } from './layout.ts';
import type { PageCache } from './page-cache.ts';

/** `pageDemand=lazy` sweeps half as often, and passes over what would sharpen little of a moving picture. */
const PACES = {
  eager: { ticks: DEMAND_TICKS, leastShare: 0 },
  lazy: { ticks: 2 * DEMAND_TICKS, leastShare: 0.002 },
};

/** Which pages a view wants, and which of them a pixel reads. Drawing and keeping them is the same for every scheme. */
export interface PageScheme {
  /** The sweeps that it takes to ask for all of a view's pages. */
  readonly ticksPerCycle: number;
  /** The base pass's `shading` slot. */
  readonly shader: string;
  readonly resources: Resources;
  /** It may grow while a route is planned. */
  readonly poolPages: number;
  sweep(view: View, tick: number, sink: PageSink): void;
  /** Asked once a frame: whether `sweep` would only repeat that of a cycle ago, and can be left out. */
  repeats?(view: View): boolean;
  /** After `repeats`: the pixels that a page must sharpen, unless it is the frame's first. */
  leastWorth?(view: View): number;
  /** Once the frame's pages have their slots. */
  arrange?(view: View, cache: PageCache): void;
  /** For the CPU reference: no pixel there reads a finer level. Its fraction is the share of the next. */
  leastLevelAt?(xM: number, zM: number): number;
  resetCounters?(): void;
  readCounters?(frames: number): Record<string, number>;
}

/** `vt=on`: each pixel gets the page that its footprint asks for. */
export function byFootprint({ world, surface, tier, config, coats, craters }: ShadingContext): PageScheme {
  const reachPages = Math.min(...coats.map(({ reachFootprints = Infinity }) => pagesWithin(reachFootprints)));
  const demand = new PageDemand(world.land, surface, tier, reachPages);
  const stillness = new Stillness();
  const { ticks, leastShare } = PACES[config.pageDemand];
  let stillFrames = 0;
  return {
    ticksPerCycle: ticks,
    shader: 'cache/virtual/lookup',
    resources: {},
    poolPages: tier.poolPages,
    sweep: (view, tick, sink) => demand.sweep(view, tick, sink, ticks),
    repeats(view) {
      stillFrames = stillness.count(view);
      // Arriving tiles and craters change the ground under a still view.
      return !world.streaming && !craters && stillFrames >= ticks;
    },
    leastWorth: (view) => (stillFrames > 0 ? 0 : Math.floor(leastShare * view.widthPx * view.heightPx)),
  };
}
