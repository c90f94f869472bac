import { type Blend, type Encoded, mixOf, type TwinnedBlend } from '../blend/blend.ts';
import type { Config } from '../config.ts';
import type { MaterialArrays } from '../surface/arrays/arrays.ts';
import type { Coat } from '../surface/coat.ts';
import { farShareAt } from '../surface/ranges.ts';
import { blendLayers } from '../surface/reference/layers.ts';
import type { ReferenceMaterials, Surface } from '../surface/reference/materials.ts';
import type { GroundPoint } from '../surface/reference/point.ts';
import type { Mix } from '../world/format.ts';

const TILINGS = [{}, { NEAR_TILING: true, FAR_TILING: true }, { FAR_TILING: true }];
const [NEAR, BOTH, FAR] = [0, 1, 2];

/**
 * A blend with a config's look and variants: which shader a region needs, and what that shader must draw.
 * A shader class is the blend's own class, with or without cliffs, in the near tiling, the far one or both,
 * and reading the full-size materials alone or the smaller arrays too.
 */
export class Surfacing {
  /** Whether `classOf` wants to know if a region is steep. */
  readonly choosesCliffs: boolean;
  private readonly choosesTiling: boolean;
  private readonly fullSizeClasses: number;
  private readonly blend: Blend;
  private readonly config: Config;
  private readonly coats: Coat[];
  private readonly materials: MaterialArrays;

  constructor(blend: Blend, config: Config, coats: Coat[], materials: MaterialArrays) {
    this.materials = materials;
    this.blend = blend;
    this.fullSizeClasses = blend.classes.length * 2 * TILINGS.length;
    this.config = config;
    this.coats = coats;
    this.choosesCliffs = config.variants.includes('cliff-region');
    this.choosesTiling = config.variants.includes('distance');
  }

  /** `logFootprint` matters only for a page, all of whose texels have the same. */
  classOf(blendClass: number, steep: boolean, logFootprint = 0, reduced = false): number {
    const cliffs = this.choosesCliffs ? steep : this.config.cliffs !== 'off';
    const tiling = this.tilingAt(logFootprint) + TILINGS.length * Number(reduced);
    return blendClass + this.blend.classes.length * (Number(cliffs) + 2 * tiling);
  }

  /** Every class that a region of these blend classes could have. */
  possibleClasses(blendClasses: Iterable<number>): Set<number> {
    const footprints = Array.from({ length: 20 }, (_, step) => step - 10);
    const reduced = this.materials.adaptive !== undefined;
    return this.withFullSize(
      [...blendClasses].flatMap((blendClass) =>
        footprints.flatMap((log) =>
          [false, true].map((steep) => this.classOf(blendClass, steep, log, reduced)),
        ),
      ),
    );
  }

  /** A region that could use the smaller arrays may find all its materials at full size, because another region needs them so. */
  withFullSize(classes: Iterable<number>): Set<number> {
    return new Set([...classes].flatMap((shaderClass) => [shaderClass, shaderClass % this.fullSizeClasses]));
  }

  hasCliffs(shaderClass: number): boolean {
    return Math.floor(shaderClass / this.blend.classes.length) % 2 === 1;
  }

  conditionsOf(shaderClass: number): Record<string, boolean> {
    const { blend, config } = this;
    const { layers, conditions } = blend.classes[shaderClass % blend.classes.length];
    const cliffs = this.hasCliffs(shaderClass);
    const skipZero = layers > 1 && config.variants.includes('skip-zero');
    return Object.assign(
      {
        SMALLER_ARRAYS: shaderClass >= this.fullSizeClasses,
        HEIGHT_BLEND: config.heightBlend === 'on',
        SKIP_ZERO: skipZero,
        DIVERGENT: skipZero || (cliffs && config.cliffs !== 'triplanar'),
      },
      cliffs && { CLIFFS: true, [config.cliffs.toUpperCase()]: true },
      TILINGS[Math.floor(shaderClass / (2 * blend.classes.length)) % TILINGS.length],
      this.materials.conditions,
      conditions,
      ...this.coats.map((coat) => coat.conditions),
    );
  }

  /** Only for a blend that has a CPU twin. */
  mixAt(tile: Encoded, cellX: number, cellZ: number, { noise }: GroundPoint): Mix {
    return mixOf((this.blend as TwinnedBlend).mixAt(tile, cellX, cellZ, noise));
  }

  /** The CPU reference. It ignores shader classes, so it also checks that they do not change the picture. */
  expect(materials: ReferenceMaterials, mix: Mix, point: GroundPoint): Surface {
    return this.coats.reduce(
      (surface, coat) => coat.apply(surface, point),
      blendLayers(materials, this.config, mix, point),
    );
  }

  private tilingAt(logFootprint: number): number {
    if (this.config.farTiling === 'off') return NEAR;
    const far = this.choosesTiling ? farShareAt(logFootprint) : 0.5;
    return far === 0 ? NEAR : far === 1 ? FAR : BOTH;
  }
}
