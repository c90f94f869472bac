import { LEAST_RANGE_CELLS } from './geometry/cdlod/ranges.ts';
import type { ChoiceSwitch } from './switch.ts';

export interface Tier {
  /** How far a level of detail reaches, in its own vertex spacings. This sets the triangle budget. */
  lodRangeCells: number;
  materialSizePx: number;
  /** The virtual texture's finest density, which matches a material with a 2 m repeat. */
  texelsPerM: number;
  normalMaps: boolean;
  anisotropy: number;
  pagesPerFrame: number;
  poolPages: number;
  /** How far `vt=far-bake` blends live layers. */
  liveRangeM: number;
}

export const TIERS = {
  low: {
    lodRangeCells: 64,
    materialSizePx: 512,
    texelsPerM: 256,
    normalMaps: false,
    anisotropy: 1,
    pagesPerFrame: 4,
    poolPages: 160,
    liveRangeM: 64,
  },
  high: {
    lodRangeCells: 120,
    materialSizePx: 1024,
    texelsPerM: 512,
    normalMaps: true,
    anisotropy: 4,
    pagesPerFrame: 8,
    poolPages: 512,
    liveRangeM: 128,
  },
} satisfies Record<string, Tier>;

const RANGE_SCALES = { coarse: 0.7, normal: 1, fine: 1.7 };
const POOL_SCALES = { full: 1, small: 0.75, half: 0.5 };

/** With the switches that scale it. */
export function tierOf({
  tier,
  mesh,
  pool,
  vt,
  pageDemand,
}: {
  tier: keyof typeof TIERS;
  mesh: keyof typeof RANGE_SCALES;
  pool: keyof typeof POOL_SCALES;
  vt: string;
  pageDemand: string;
}): Tier {
  const { lodRangeCells, poolPages, pagesPerFrame, ...rest } = TIERS[tier];
  return {
    ...rest,
    lodRangeCells: Math.max(Math.round(lodRangeCells * RANGE_SCALES[mesh]), LEAST_RANGE_CELLS),
    pagesPerFrame: vt === 'on' && pageDemand === 'lazy' ? pagesPerFrame / 2 : pagesPerFrame,
    poolPages: poolPages * POOL_SCALES[pool],
  };
}

const tier: ChoiceSwitch<keyof typeof TIERS> = {
  kind: 'choice',
  about: 'Triangle budget, texel density, normal maps, anisotropy and pages per frame',
  values: ['low', 'high'],
  default: 'high',
};

export const tierSwitches = { tier };
