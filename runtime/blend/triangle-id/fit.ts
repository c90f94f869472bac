import { type MaterialsById, MAX_MATERIALS } from '../../surface/format.ts';
import { PAINT_SLOTS, sampleIndex, TILE_CELLS, TILE_SAMPLES, TILE_TEXELS } from '../../world/format.ts';
import type { Paint } from '../blend.ts';
import { countBits } from '../cells.ts';
import { MAX_TRIANGLE_MATERIALS } from './repair.ts';
import { type TexelLayout, WEIGHT_STEP } from './texel.ts';

// Coordinate descent on the error that a pixel would show: each texel in turn becomes the best that its triangles allow.

/** The samples that share a triangle with one, going round it. */
const RING = [1, TILE_SAMPLES + 1, TILE_SAMPLES, -1, -TILE_SAMPLES - 1, -TILE_SAMPLES];

/** Samples this near a tile's border stay as they are, so that the next tile agrees there. */
const FROZEN_CELLS = 1;

/**
 * A misplaced weight costs its mean colour, and also its texture, which no other material can make up for. This is that
 * texture's variance in sRGB bytes, summed over the channels, by the tile's level. Mips smooth it away.
 */
const DETAIL_VARIANCES = [900, 400, 200];

/** A sweep makes only the changes that gain this much, so the great ones get a triangle's three places first. */
const LEAST_GAINS = [200, 60, 15, 1, 1];

/** Materials with less of a texel's ideal weight are not tried. */
const LEAST_WEIGHT = 0.02;

const MOST_CANDIDATES = 32;

/** The painted weights that a texel stands for: the integral of their bilinear blend under its own, linear share. */
const FOOTPRINT = [
  [0, 28 / 60],
  ...[1, -1, TILE_SAMPLES, -TILE_SAMPLES].map((offset) => [offset, 5.5 / 60]),
  ...[TILE_SAMPLES + 1, -TILE_SAMPLES - 1].map((offset) => [offset, 4 / 60]),
  ...[TILE_SAMPLES - 1, 1 - TILE_SAMPLES].map((offset) => [offset, 1 / 60]),
];

class Fit {
  readonly texels: Uint32Array;
  private readonly layout: TexelLayout;
  private readonly paint: Paint;
  private readonly variance: number;
  /** Three for each ID. */
  private readonly colours = new Float64Array(3 * MAX_MATERIALS);

  /** The materials around the current texel, and by ID their places in that list. */
  private readonly ids = new Uint8Array(MOST_CANDIDATES + 4 * FOOTPRINT.length);
  private readonly placeOf = new Int8Array(MAX_MATERIALS).fill(-1);
  private count = 0;
  /** By place: the weight that would leave the least error, were any mix allowed. */
  private readonly ideal = new Float64Array(this.ids.length);
  private readonly idealColour = new Float64Array(3);
  /** For each of its triangles, the places that the other two corners use, as bits. */
  private readonly taken = new Int32Array(RING.length);

  constructor(layout: TexelLayout, texels: Uint32Array, paint: Paint, byId: MaterialsById) {
    this.layout = layout;
    this.texels = texels;
    this.paint = paint;
    this.variance = DETAIL_VARIANCES[Math.min(paint.level, DETAIL_VARIANCES.length - 1)];
    byId.forEach(({ id, colour }) => this.colours.set(colour, 3 * id));
  }

  /** Returns what the best change would gain, and makes it if that is enough. */
  improve(sample: number, leastGain: number): number {
    const { layout, texels, ids, ideal, placeOf } = this;
    this.survey(sample);
    const now = texels[sample];
    const errorNow = this.errorOf(
      placeOf[layout.bottomOf(now)],
      placeOf[layout.topOf(now)],
      layout.topWeightOf(now),
    );
    let [best, leastError] = [now, errorNow];

    const count = Math.min(this.count, MOST_CANDIDATES);
    for (let first = 0; first < count; first++) {
      if (ideal[first] < LEAST_WEIGHT || !this.allows(1 << first)) continue;
      for (let second = first; second < count; second++) {
        if (ideal[second] < LEAST_WEIGHT || !this.allows((1 << first) | (1 << second))) continue;
        const steps = second === first ? 0 : Math.round(this.bestShare(first, second) / WEIGHT_STEP);
        const error = this.errorOf(first, second, steps * WEIGHT_STEP);
        if (error >= leastError) continue;
        const otherSteps = Math.round(1 / WEIGHT_STEP) - steps;
        best =
          steps <= otherSteps
            ? layout.pack(ids[first], ids[second], steps)
            : layout.pack(ids[second], ids[first], otherSteps);
        leastError = error;
      }
    }
    if (errorNow - leastError >= leastGain) texels[sample] = best;
    return errorNow - leastError;
  }

  private survey(sample: number): void {
    const { layout, texels, taken, ids, ideal, idealColour, colours } = this;
    const { materials, weights } = this.paint;
    while (this.count > 0) this.placeOf[ids[--this.count]] = -1;
    this.add(layout.bottomOf(texels[sample]), 0);
    this.add(layout.topOf(texels[sample]), 0);

    // A texel's share overlaps its own by 1/2 and each neighbour's by 1/12.
    taken.fill(0);
    for (let side = 0; side < RING.length; side++) {
      const texel = texels[sample + RING[side]];
      const top = layout.topWeightOf(texel);
      const places =
        (1 << this.add(layout.bottomOf(texel), (top - 1) / 6)) |
        (1 << this.add(layout.topOf(texel), -top / 6));
      taken[side] |= places;
      taken[(side + 1) % RING.length] |= places;
    }
    for (let tap = 0; tap < FOOTPRINT.length; tap++) {
      const first = (sample + FOOTPRINT[tap][0]) * PAINT_SLOTS;
      for (let slot = first; slot < first + PAINT_SLOTS && weights[slot] > 0; slot++)
        this.add(materials[slot], (2 / 255) * FOOTPRINT[tap][1] * weights[slot]);
    }

    idealColour.fill(0);
    for (let place = 0; place < this.count; place++)
      for (let channel = 0; channel < 3; channel++)
        idealColour[channel] += ideal[place] * colours[3 * ids[place] + channel];
  }

  private add(id: number, weight: number): number {
    let place = this.placeOf[id];
    if (place < 0) {
      place = this.placeOf[id] = this.count++;
      this.ids[place] = id;
      this.ideal[place] = 0;
    }
    this.ideal[place] += weight;
    return place;
  }

  private allows(places: number): boolean {
    for (let side = 0; side < RING.length; side++)
      if (countBits(this.taken[side] | places) > MAX_TRIANGLE_MATERIALS) return false;
    return true;
  }

  /** Of the second of two materials. */
  private bestShare(first: number, second: number): number {
    const { colours, ids, ideal, idealColour, variance } = this;
    let along = variance * (1 + ideal[second] - ideal[first]);
    let span = 2 * variance;
    for (let channel = 0; channel < 3; channel++) {
      const from = colours[3 * ids[first] + channel];
      const step = colours[3 * ids[second] + channel] - from;
      along += step * (idealColour[channel] - from);
      span += step * step;
    }
    return Math.min(Math.max(along / span, 0), 1);
  }

  /** Less a constant of the texel. */
  private errorOf(first: number, second: number, share: number): number {
    const { colours, ids, ideal, idealColour } = this;
    let error =
      this.variance * ((1 - share) * (1 - share - 2 * ideal[first]) + share * (share - 2 * ideal[second]));
    for (let channel = 0; channel < 3; channel++) {
      const from = colours[3 * ids[first] + channel];
      error += (from + share * (colours[3 * ids[second] + channel] - from) - idealColour[channel]) ** 2;
    }
    return error;
  }
}

/** Improves repaired texels in place. No triangle ever has more than three materials. */
export function fit(
  layout: TexelLayout,
  texels: Uint32Array,
  paint: Paint,
  byId: MaterialsById,
): Uint32Array {
  const fitting = new Fit(layout, texels, paint, byId);
  const free: number[] = [];
  for (let z = FROZEN_CELLS + 1; z < TILE_CELLS - FROZEN_CELLS; z++)
    for (let x = FROZEN_CELLS + 1; x < TILE_CELLS - FROZEN_CELLS; x++) free.push(sampleIndex(x, z));
  for (const sample of free) texels[sample] = layout.pack(layout.bottomOf(texels[sample]), 0, 0);

  // What each texel could gain when it was last tried, unless a neighbour has changed since.
  const gains = new Float32Array(TILE_TEXELS).fill(Infinity);
  for (const leastGain of LEAST_GAINS) {
    for (const sample of free) {
      if (gains[sample] < leastGain) continue;
      gains[sample] = fitting.improve(sample, leastGain);
      if (gains[sample] < leastGain) continue;
      gains[sample] = 0;
      for (const offset of RING) gains[sample + offset] = Infinity;
    }
  }
  return texels;
}
