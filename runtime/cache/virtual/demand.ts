import type { DrawnSurface, Profile } from '../../geometry/geometry.ts';
import type { Tier } from '../../tier.ts';
import { tileSizeM } from '../../world/format.ts';
import type { Land } from '../../world/ground.ts';
import type { View } from '../../world/view.ts';
import { PAGE_TEXELS, TABLE_REACH_PAGES, tilePageLevel } from './layout.ts';

/** Each frame sweeps one in this many of the view's fans. */
export const DEMAND_TICKS = 4;

/** The spacing of samples on screen. A page that matters is seldom narrower than this. */
const FAN_SPACING_PX = 24;
const STEP_PX = 40;
/** Ground that spans less of a fan than this is counted with the next point. */
const LEAST_SPAN_PX = 4;
const ANGLE_LIMITS_RAD = [0.004, 0.06];
const MAX_STEPS = 4096;
/** Ground just outside the picture counts as seen: it is about to be. */
const PICTURE_MARGIN = 1.03;
const GOLDEN_RATIO = 0.618034;
/** Even a pixel that is about to read the next level wants its own a little. */
const LEAST_GAIN = 0.02;
/** More than any picture has. */
const EVERY_PIXEL = 1 << 24;

export interface PageSink {
  want(level: number, x: number, z: number, pixels: number): void;
}

function angleRad(view: View, spacingPx: number): number {
  return Math.min(Math.max(spacingPx / view.focalPx, ANGLE_LIMITS_RAD[0]), ANGLE_LIMITS_RAD[1]);
}

/**
 * Works out the pages that a view needs, and for how many pixels, without reading anything back from the GPU.
 *
 * It marches outwards along fans of the ground, as a voxel landscape is drawn, keeping the horizon so that hidden
 * ground asks for nothing. At each visible point it finds the footprint that a pixel would have on that triangle.
 */
export class PageDemand {
  readonly topLevel: number;
  private readonly land: Land;
  private readonly surface: DrawnSurface;
  private readonly tier: Tier;
  private readonly reachPages: number;
  /** Of the current sweep. As arguments, these doubles would be boxed for every fan. */
  private readonly spacing = { halfSpreadRad: NaN, stepRad: NaN, fanPx: NaN };
  private readonly profile: Profile = {
    alongX: 0,
    alongZ: 0,
    count: 0,
    rangesM: new Float64Array(MAX_STEPS),
    heightsM: new Float64Array(MAX_STEPS),
    risesX: new Float64Array(MAX_STEPS),
    risesZ: new Float64Array(MAX_STEPS),
  };

  /** No page is wanted farther from the eye than `reachPages` of its own widths. */
  constructor(land: Land, surface: DrawnSurface, tier: Tier, reachPages = Infinity) {
    // Beyond half a window, a page would share its table entry with one on the other side of the eye.
    this.reachPages = Math.min(reachPages, TABLE_REACH_PAGES);
    this.land = land;
    this.surface = surface;
    this.tier = tier;
    this.topLevel = tilePageLevel(tier) + land.topLevel;
  }

  sweep(view: View, tick: number, sink: PageSink, ticks = DEMAND_TICKS): void {
    // The coarsest pages are always wanted, so that every pixel has something to fall back on.
    const topSizeM = tileSizeM(this.land.topLevel);
    for (let z = 0; z * topSizeM < this.land.sizeZM; z++) {
      for (let x = 0; x * topSizeM < this.land.sizeXM; x++) sink.want(this.topLevel, x, z, EVERY_PIXEL);
    }

    const nearestAhead =
      Math.cos(view.pitchRad) - Math.abs(Math.sin(view.pitchRad)) * view.tanY * PICTURE_MARGIN;
    const halfSpreadRad = nearestAhead > 0 ? Math.atan2(view.tanX * PICTURE_MARGIN, nearestAhead) : Math.PI;
    const fanRad = angleRad(view, FAN_SPACING_PX);
    const fans = Math.ceil((2 * halfSpreadRad) / fanRad);
    this.spacing.halfSpreadRad = halfSpreadRad;
    this.spacing.stepRad = angleRad(view, STEP_PX);
    this.spacing.fanPx = fanRad * view.focalPx;
    for (let fan = tick % ticks; fan <= fans; fan += ticks) {
      this.layOut(view, fan, fans);
      this.surface.fillProfile(view, this.profile);
      this.march(view, sink);
    }
  }

  /** Steps grow with distance, and each fan starts at its own point of a step so that their samples do not line up. */
  private layOut(view: View, fan: number, fans: number): void {
    const { profile, land, spacing } = this;
    const bearingRad = view.headingRad + spacing.halfSpreadRad * ((2 * fan) / fans - 1);
    const stagger = (fan * GOLDEN_RATIO) % 1;
    const { eyeM } = view;
    const alongX = (profile.alongX = Math.sin(bearingRad));
    const alongZ = (profile.alongZ = -Math.cos(bearingRad));
    const toEdgeXM = (alongX > 0 ? land.sizeXM - eyeM[0] : eyeM[0]) / (Math.abs(alongX) + 1e-12);
    const toEdgeZM = (alongZ > 0 ? land.sizeZM - eyeM[2] : eyeM[2]) / (Math.abs(alongZ) + 1e-12);
    const endM = Math.min(toEdgeXM, toEdgeZM) - 0.01;
    const stride = spacing.stepRad;
    const nearStepM = 0.7 * stride * view.altitudeM;
    let count = 0;
    for (
      let rangeM = (stagger + 0.01) * nearStepM;
      rangeM < endM && count < MAX_STEPS;
      rangeM += stride * rangeM + nearStepM
    ) {
      profile.rangesM[count++] = rangeM;
    }
    profile.count = count;
  }

  private march(view: View, sink: PageSink): void {
    const { rangesM, heightsM, count } = this.profile;
    const { fanPx } = this.spacing;
    // Sines of the angle above the level, starting straight down. A step in them is the solid angle of a strip.
    let horizon = -1;
    let counted = -1;
    for (let index = 0; index < count; index++) {
      const riseM = heightsM[index] - view.eyeM[1];
      const elevation = riseM / Math.sqrt(riseM * riseM + rangesM[index] * rangesM[index]);
      if (!(elevation > horizon)) continue;
      horizon = elevation;
      const spanPx = (elevation - counted) * view.focalPx;
      if (spanPx < LEAST_SPAN_PX) continue;
      counted = elevation;
      this.wantPageAt(view, index, Math.ceil(spanPx * fanPx), sink);
    }
  }

  private wantPageAt(view: View, index: number, pixels: number, sink: PageSink): void {
    const { right, up, forward, eyeM } = view;
    const { profile } = this;
    const x = profile.alongX * profile.rangesM[index];
    const y = profile.heightsM[index] - eyeM[1];
    const z = profile.alongZ * profile.rangesM[index];
    const depthM = x * forward[0] + y * forward[1] + z * forward[2];
    if (Math.abs(x * right[0] + z * right[2]) > depthM * view.tanX * PICTURE_MARGIN) return;
    if (Math.abs(x * up[0] + y * up[1] + z * up[2]) > depthM * view.tanY * PICTURE_MARGIN) return;

    // Moving one pixel along an axis of the picture moves the point along that axis, then back onto its triangle.
    const riseX = profile.risesX[index];
    const riseZ = profile.risesZ[index];
    const facing = y - x * riseX - z * riseZ;
    const backX = (-right[0] * riseX - right[2] * riseZ) / facing;
    const backY = (up[1] - up[0] * riseX - up[2] * riseZ) / facing;
    const acrossX = right[0] - x * backX;
    const acrossZ = right[2] - z * backX;
    const downX = up[0] - x * backY;
    const downZ = up[2] - z * backY;
    const across = acrossX * acrossX + acrossZ * acrossZ;
    const down = downX * downX + downZ * downZ;
    const { anisotropy, texelsPerM } = this.tier;
    const width = Math.sqrt(
      Math.max(Math.min(across, down), Math.max(across, down) / (anisotropy * anisotropy)),
    );
    const texels = (width * depthM * texelsPerM) / view.focalPx;

    const finestPagesPerM = texelsPerM / PAGE_TEXELS;
    const windows = (Math.max(Math.abs(x), Math.abs(z)) * finestPagesPerM) / this.reachPages;
    const level = Math.min(
      Math.max(31 - Math.clz32(Math.min(texels, 1 << 30)), 32 - Math.clz32(windows)),
      this.topLevel,
    );
    // A pixel whose footprint is nearly the next level's loses next to nothing without this one.
    const gain = Math.min(Math.max(2 - texels / (1 << level), LEAST_GAIN), 1);
    sink.want(
      level,
      ((eyeM[0] + x) * finestPagesPerM) >> level,
      ((eyeM[2] + z) * finestPagesPerM) >> level,
      Math.ceil(gain * pixels),
    );
  }
}
