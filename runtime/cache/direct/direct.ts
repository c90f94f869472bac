import type { Blend } from '../../blend/blend.ts';
import { OWN_REPEATS } from '../../blend/needs.ts';
import type { Patch } from '../../geometry/geometry.ts';
import type { Resources } from '../../gpu/backend.ts';
import type { ShaderRequest } from '../../gpu/shaders/request.ts';
import { patchFootprintM } from '../../surface/arrays/footprint.ts';
import { MATERIAL_TEXEL_BYTES } from '../../surface/format.ts';
import type { ReferenceMaterials, Surface } from '../../surface/reference/materials.ts';
import type { GroundPoint } from '../../surface/reference/point.ts';
import { isSteepQuad } from '../../surface/steepness.ts';
import { TILE_CELLS } from '../../world/format.ts';
import type { Ground, Land } from '../../world/ground.ts';
import type { TileSource } from '../../world/tile-set.ts';
import type { View } from '../../world/view.ts';
import { type Control, ControlMaps, materialsOf } from '../control.ts';
import { type Shading, type ShadingContext, surfaceResources, type Tallies } from '../shading.ts';
import type { Surfacing } from '../surfacing.ts';
import { meanOf } from '../tallies.ts';

/** `vt=off`: the base pass runs the blend for every pixel, from the control tile that matches the patch's own. */
export class DirectShading implements Shading {
  readonly ticksPerCycle = 1;
  readonly settled = true;
  readonly frameCounts = {};
  readonly resources: Resources;
  readonly controlTiles: TileSource<Control>;
  private readonly blend: Blend;
  private readonly surfacing: Surfacing;
  private readonly land: Land;
  private readonly control: ControlMaps;
  private readonly context: ShadingContext;

  private view!: View;
  private planning = false;

  constructor(context: ShadingContext) {
    this.context = context;

    this.blend = context.blend;
    this.surfacing = context.surfacing;
    this.land = context.world.land;
    this.control = new ControlMaps(context);
    this.controlTiles = this.control.tiles;
    this.resources = { ...surfaceResources(context), ...this.control.resources };
  }

  reserve(tiles: number): void {
    this.control.reserve(tiles);
  }

  plan(view: View): void {
    this.view = view;
    this.planning = true;
  }

  update(view: View): void {
    this.view = view;
    this.planning = false;
    this.control.beginFrame();
  }

  readonly covers = ({ level, x, z }: Ground): boolean => this.control.tiles.get(level, x, z) !== undefined;

  possibleClasses(): Iterable<number> {
    return this.surfacing.possibleClasses(this.control.possibleClasses());
  }

  classOf(patch: Patch): number | undefined {
    const { ground, cellX, cellZ, cells } = patch;
    const tile = this.control.tiles.get(ground.level, ground.x, ground.z);
    if (!tile) return undefined;
    const { surfacing } = this;
    const steep = surfacing.choosesCliffs && isSteepQuad(this.land, ground, cellX, cellZ, cells);
    const needs = this.control.needsOfQuad(tile, cellX, cellZ, cells);
    const blendClass = this.blend.classOf(patch.needs ? patch.needs | (needs & OWN_REPEATS) : needs);
    return surfacing.classOf(blendClass, steep, 0, this.claimMaterials(tile, patch));
  }

  shaderOf(shaderClass: number): Omit<ShaderRequest, 'root'> {
    return {
      slots: { shading: 'cache/direct/direct' },
      blend: this.blend.shader,
      conditions: this.surfacing.conditionsOf(shaderClass),
    };
  }

  drawnClasses(planned: Set<number>): Set<number> {
    return this.surfacing.withFullSize(planned);
  }

  writeInstance(patch: Patch, words: Uint32Array, offset: number): void {
    const tile = this.tileOf(patch);
    this.control.describe(
      tile,
      this.control.needsOfQuad(tile, patch.cellX, patch.cellZ, patch.cells),
      words,
      offset,
    );
  }

  expect(materials: ReferenceMaterials, patch: Patch, point: GroundPoint): Surface {
    const { level, x, z } = patch.ground;
    const [xM, , zM] = point.positionM;
    const [cellX, cellZ] = [xM / 2 ** level - x * TILE_CELLS, zM / 2 ** level - z * TILE_CELLS];
    const mix = patch.mix ?? this.surfacing.mixAt(this.tileOf(patch), cellX, cellZ, point);
    return this.surfacing.expect(materials, mix, point);
  }

  texelBytesPerPixel(fetches: number): number {
    return fetches * MATERIAL_TEXEL_BYTES;
  }

  async readCounters(_frames: number, tallies: Tallies[]): Promise<Record<string, number>> {
    return { layersPerPatch: meanOf(tallies, 'layers') };
  }

  /** Returns whether any of them may be in a smaller array. */
  private claimMaterials(tile: Control, patch: Patch): boolean {
    const { materials, config, tier, world } = this.context;
    const { adaptive } = materials;
    // While tiles are missing, coarse patches reach up to the eye and would plan for everything at full size.
    if (!adaptive || (this.planning && world.incomplete)) return false;
    const ids = materialsOf(tile, patch.cellX, patch.cellZ, patch.cells);
    const footprintM = patchFootprintM(config, tier.anisotropy, this.view, patch);
    return this.planning ? adaptive.plan(ids, footprintM) : adaptive.use(ids, footprintM);
  }

  private tileOf({ ground }: Patch): Control {
    return this.control.tiles.get(ground.level, ground.x, ground.z) as Control;
  }
}
