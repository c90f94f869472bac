import { ControlMaps } from '../control.ts';
import type { Mesh, Pipeline, ProgramSpec, Resources } from '../../gpu/backend.ts';
import { InstanceBatches } from '../../gpu/batches.ts';
import { isSteep } from '../../surface/steepness.ts';
import type { TileAtlas } from '../../world/atlas.ts';
import { tileSizeM } from '../../world/format.ts';
import { createGroundAtlas } from '../../world/ground-atlas.ts';
import type { Ground } from '../../world/ground.ts';
import { squareArea } from '../../world/quads.ts';
import { type ShadingContext, surfaceResources } from '../shading.ts';
import { PAGE_BORDER, PAGE_MIPS, SLOT_TEXELS } from './layout.ts';
import { PageMaterials } from './page-materials.ts';
import {
  findPart,
  GRID_CELLS,
  gridIndices,
  gridOf,
  MOST_PARTS,
  PAGE_GRID_STRIDE,
  partsPerSide,
} from './page-parts.ts';
import type { PageSource } from './page-source.ts';
import { writeScratchSquare } from './scratch.ts';

/** `vertex` in page.wesl gives the layout. */
const ATTRIBUTES = ['float', 'float', 'float', 'float', 'uint', 'uint'] as const;

/** Pages of different groups can be drawn in different passes, or with different pipelines. */
const GROUPS = 4;

/** The targets that a pass of pages has, and the conditions under which texel.wesl writes them. */
export type PageTargets = Omit<ProgramSpec, 'shader' | 'attributes'> & {
  conditions: Record<string, boolean>;
};

/** Draws the ground's own surface into pages, within the caller's pass. */
export class PageGround {
  readonly control: ControlMaps;
  readonly materials?: PageMaterials;
  /** The shader classes of every page that `plan` has seen. */
  readonly classes = new Set<number>();
  private readonly context: ShadingContext;
  private readonly groundAtlas?: TileAtlas<Ground>;
  private readonly resources: Resources;
  private readonly batches: InstanceBatches;
  /** One quad, then the grids. */
  private readonly meshes: Mesh[];
  private readonly area = squareArea(0, 0, 0);

  constructor(context: ShadingContext) {
    const { gpu, tier, config, world, surfacing } = context;
    this.context = context;
    this.control = new ControlMaps(context);
    if (context.materials.adaptive) this.materials = new PageMaterials(context, context.materials.adaptive);
    if (config.cliffs !== 'off') this.groundAtlas = createGroundAtlas(gpu, 2 * tier.pagesPerFrame);
    if (world.streaming) this.classes = surfacing.possibleClasses(this.control.possibleClasses());
    this.resources = {
      ...surfaceResources(context),
      ...this.control.resources,
      ...this.groundAtlas?.textures,
    };
    this.batches = new InstanceBatches(gpu, ATTRIBUTES.length, PAGE_MIPS * MOST_PARTS * tier.pagesPerFrame);
    this.meshes = [
      gridIndices(1, PAGE_GRID_STRIDE - 1),
      ...GRID_CELLS.map((cells) => gridIndices(cells, 1)),
    ].map((indices) => gpu.createMesh(indices, this.batches.buffer));
  }

  /** Gives a located page its tiles. False while any is missing, or any of its materials. */
  findTiles(page: PageSource): boolean {
    const { level, x, z } = page.tile;
    const control = this.control.tiles.get(level, x, z);
    page.ground = this.groundAtlas && this.context.world.land.tiles.get(level, x, z);
    if (!control || (this.groundAtlas && !page.ground)) return false;
    page.control = control;
    return this.materials?.haveArrived(page) ?? true;
  }

  plan(page: PageSource): void {
    const reduced = this.materials?.plan(page) ?? false;
    for (let part = 0; part < partsPerSide(page) ** 2; part++) {
      findPart(page, part, this.area);
      const needs = this.control.needsOfArea(page.control, this.area);
      for (let mip = 0; mip < PAGE_MIPS; mip++) this.classes.add(this.classOf(page, needs, mip, reduced));
    }
  }

  /** By shader class. */
  async createPipelines({ conditions, ...targets }: PageTargets): Promise<Pipeline[]> {
    const { gpu, blend, surfacing } = this.context;
    const pipelines: Pipeline[] = [];
    await Promise.all(
      [...surfacing.withFullSize(this.classes)].map(async (shaderClass) => {
        const program = await gpu.createProgram(
          {
            root: 'cache/virtual/page',
            blend: blend.shader,
            conditions: { ...surfacing.conditionsOf(shaderClass), ...conditions },
          },
          { attributes: ATTRIBUTES, ...targets },
        );
        pipelines[shaderClass] = gpu.bind(program, this.resources);
      }),
    );
    return pipelines;
  }

  /** Once between submits: `begin`, `add` each page, `upload`, and then `draw` within the pass. */
  begin(): void {
    this.control.beginFrame();
    this.groundAtlas?.beginFrame();
    this.batches.clear();
  }

  add(page: PageSource, column: number, columns: number, group: number): void {
    const reduced = this.materials?.use(page) ?? false;
    for (let part = 0; part < partsPerSide(page) ** 2; part++) {
      findPart(page, part, this.area);
      const needs = this.control.needsOfArea(page.control, this.area);
      for (let mip = 0; mip < PAGE_MIPS; mip++) {
        const shaderClass = this.classOf(page, needs, mip, reduced);
        const mesh = this.context.surfacing.hasCliffs(shaderClass) ? 1 + gridOf(page) : 0;
        const offset = this.batches.add((shaderClass * this.meshes.length + mesh) * GROUPS + group);
        writeScratchSquare(columns, column, mip, this.batches.floats, offset);
        this.writePart(page, mip, offset + 4);
        this.control.describe(page.control, needs, this.batches.words, offset + 16);
        this.batches.words[offset + 20] =
          mesh > 0 ? (this.groundAtlas as TileAtlas<Ground>).use(page.ground as Ground) : 0;
      }
    }
  }

  upload(): void {
    this.context.materials.adaptive?.commit();
    this.batches.upload();
  }

  draw(pipelines: Pipeline[], group: number): void {
    const { batches, meshes } = this;
    for (const key of batches.keys) {
      if (key % GROUPS !== group) continue;
      const batch = (key - group) / GROUPS;
      const pipeline = pipelines[Math.floor(batch / meshes.length)];
      this.context.gpu.draw(
        pipeline,
        meshes[batch % meshes.length],
        batches.firstOf(key),
        batches.countOf(key),
      );
    }
  }

  /** Some drivers finish compiling only at the first draw, which must not fall in a timed frame. */
  prime(pipelines: Pipeline[]): void {
    pipelines.forEach((pipeline) => this.context.gpu.draw(pipeline, this.meshes[0], 0, 1));
  }

  private classOf(page: PageSource, needs: number, mip: number, reduced: boolean): number {
    const { blend, surfacing } = this.context;
    const steep = surfacing.choosesCliffs && isSteep(page.ground as Ground, this.area);
    return surfacing.classOf(blend.classOf(needs), steep, page.logTexel + mip, reduced);
  }

  private writePart(
    { tile, cellX, cellZ, cellsPerTexel, logTexel }: PageSource,
    mip: number,
    offset: number,
  ): void {
    const { floats } = this.batches;
    floats[offset] = cellX - PAGE_BORDER * cellsPerTexel;
    floats[offset + 1] = cellZ - PAGE_BORDER * cellsPerTexel;
    floats[offset + 2] = SLOT_TEXELS * cellsPerTexel;
    floats[offset + 3] = 1 << tile.level;
    floats[offset + 4] = this.area.westCell;
    floats[offset + 5] = this.area.northCell;
    floats[offset + 6] = this.area.eastCell;
    floats[offset + 7] = this.area.southCell;
    floats[offset + 8] = tile.x * tileSizeM(tile.level);
    floats[offset + 9] = tile.z * tileSizeM(tile.level);
    floats[offset + 10] = logTexel + mip;
  }
}
