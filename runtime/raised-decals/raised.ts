import type { Shading } from '../cache/shading.ts';
import type { Config } from '../config.ts';
import type { Patch } from '../geometry/geometry.ts';
import type { Buffer, Mesh, Resources } from '../gpu/backend.ts';
import { InstanceBatches } from '../gpu/batches.ts';
import type { Props } from '../props.ts';
import type { Stage } from '../stage.ts';
import { sampleIndex, TILE_CELLS } from '../world/format.ts';
import type { Ground } from '../world/ground.ts';
import type { View } from '../world/view.ts';
import type { Decals } from '../surface/decals/decals.ts';
import { CORNERS, IMAGE, imagesNamed, U_ROW } from '../surface/decals/format.ts';
import { repeatsPerM } from '../surface/decals/outline.ts';
import { STONE_VERTICES, stoneIndices, stoneVertices } from '../surface/decals/stone-shapes.ts';
import type { DecalTile } from '../surface/decals/tile.ts';

/** A stone is flat from the first distance, and has its full height within the second. */
export const FLAT_FROM_M = 20;
const RISEN_WITHIN_M = 10;
/** Several times what the densest ground has within reach. */
const MOST_RAISED = 512;
/** `vertex` in raised.wesl gives the layout. */
const ATTRIBUTES = ['float', 'float', 'float', 'float', 'uint'] as const;
const STONES = imagesNamed('stone');

/** From 0 to 1, with zero slope at both ends. */
export function riseAt(distanceM: number): number {
  const share = Math.min(Math.max((FLAT_FROM_M - distanceM) / (FLAT_FROM_M - RISEN_WITHIN_M), 0), 1);
  return share * share * (3 - 2 * share);
}

/** 3D decals: a mesh over each stone near the eye, which takes its surface from the same pages as the ground. */
class RaisedDecals implements Props {
  readonly frameCounts = { raisedDecals: 0 };
  private readonly stage: Stage;
  private readonly shading: Shading;
  private readonly decals: Decals;
  private readonly batches: InstanceBatches;
  private readonly mesh: Mesh;
  private readonly stoneShapes: Buffer;
  /** The current tile, in the form that the shading takes. */
  private readonly patch = { cellX: 0, cellZ: 0, cells: TILE_CELLS, mesh: 0 } as Patch;

  constructor(stage: Stage, shading: Shading, decals: Decals) {
    const { gpu } = stage;
    this.stage = stage;
    this.shading = shading;
    this.decals = decals;
    this.batches = new InstanceBatches(gpu, ATTRIBUTES.length, MOST_RAISED);
    this.mesh = gpu.createMesh(stoneIndices(), this.batches.buffer);
    const shapes = Float32Array.from(
      STONES.flatMap((_, variant) => stoneVertices(variant).flatMap((vertex) => [...vertex, 0])),
    );
    this.stoneShapes = gpu.createBuffer('uniform', shapes.byteLength);
    gpu.writeBuffer(this.stoneShapes, new Uint8Array(shapes.buffer));
  }

  plan(view: View): void {
    this.visitTiles(view, false);
  }

  prepare(view: View): void {
    this.batches.clear();
    this.visitTiles(view, true);
    this.frameCounts.raisedDecals = this.batches.countOf(0);
    if (this.batches.countOf(0) > 0) this.batches.upload();
  }

  async createDraw(resources: Resources, conditions: Record<string, boolean>): Promise<() => void> {
    const { gpu } = this.stage;
    const { batches, mesh, shading, stoneShapes } = this;
    // Both the virtual texture and the quality reference have just one class.
    const [shaderClass] = shading.possibleClasses();
    const shader = shading.shaderOf(shaderClass);
    const program = await gpu.createProgram(
      {
        root: 'raised-decals/raised',
        ...shader,
        conditions: { ...shader.conditions, ...conditions },
      },
      { attributes: ATTRIBUTES, colourFormats: ['rgba8unorm'], depth: 'write' },
    );
    const pipeline = gpu.bind(program, { ...resources, stoneShapes });
    return () => {
      if (batches.countOf(0) > 0) gpu.draw(pipeline, mesh, 0, batches.countOf(0));
    };
  }

  /** Asks for the tiles within reach, and raises the stones of those that are there. */
  private visitTiles({ eyeM, altitudeM }: View, raise: boolean): void {
    const { land } = this.stage.world;
    if (!(altitudeM < 2 * FLAT_FROM_M)) return;
    const firstX = Math.floor(Math.max(eyeM[0] - FLAT_FROM_M, 0) / TILE_CELLS);
    const firstZ = Math.floor(Math.max(eyeM[2] - FLAT_FROM_M, 0) / TILE_CELLS);
    for (let z = firstZ; z * TILE_CELLS < Math.min(eyeM[2] + FLAT_FROM_M, land.sizeZM); z++) {
      for (let x = firstX; x * TILE_CELLS < Math.min(eyeM[0] + FLAT_FROM_M, land.sizeXM); x++) {
        const tile = this.decals.tiles.get(0, x, z);
        const ground = land.tiles.get(0, x, z);
        if (!ground) continue;
        this.patch.ground = ground;
        if (this.shading.classOf(this.patch) === undefined || !tile || !raise) continue;
        for (const at of tile.stones) this.raise(tile, ground, at);
      }
    }
  }

  private raise({ x, z, floats }: DecalTile, { heightsM, light }: Ground, at: number): void {
    const { batches } = this;
    const { view } = this.stage;
    const cellX = (floats[at + CORNERS] + floats[at + CORNERS + 4]) / 2;
    const cellZ = (floats[at + CORNERS + 1] + floats[at + CORNERS + 5]) / 2;
    const awayXM = x * TILE_CELLS + cellX - view.eyeM[0];
    const awayZM = z * TILE_CELLS + cellZ - view.eyeM[2];
    const alongSquared = awayXM * awayXM + awayZM * awayZM;
    if (alongSquared >= FLAT_FROM_M * FLAT_FROM_M || batches.countOf(0) === MOST_RAISED) return;

    // It stands on the plane of the ground's triangle under its middle.
    const first = sampleIndex(Math.floor(cellX), Math.floor(cellZ));
    const south = sampleIndex(Math.floor(cellX), Math.floor(cellZ) + 1);
    const riseX =
      cellX % 1 > cellZ % 1 ? heightsM[first + 1] - heightsM[first] : heightsM[south + 1] - heightsM[south];
    const riseZ = heightsM[south + 1] - heightsM[first] - riseX;
    const heightM = heightsM[first] + riseX * (cellX % 1) + riseZ * (cellZ % 1);
    const awayYM = heightM - view.eyeM[1];
    const rise = riseAt(Math.sqrt(alongSquared + awayYM * awayYM));
    const sizeM = 1 / repeatsPerM(floats, at);
    const westM = x * TILE_CELLS + cellX - sizeM / 2;
    const northM = z * TILE_CELLS + cellZ - sizeM / 2;
    if (rise === 0 || !view.sees(westM, northM, sizeM, heightM - sizeM, heightM + sizeM)) return;

    const offset = batches.add(0);
    const out = batches.floats;
    out[offset] = awayXM;
    out[offset + 1] = awayYM;
    out[offset + 2] = awayZM;
    out[offset + 3] = rise;
    out[offset + 4] = cellX;
    out[offset + 5] = cellZ;
    out[offset + 6] = floats[at + U_ROW] * sizeM * sizeM;
    out[offset + 7] = floats[at + U_ROW + 1] * sizeM * sizeM;
    out[offset + 8] = riseX;
    out[offset + 9] = riseZ;
    out[offset + 10] = (floats[at + IMAGE] - STONES[0]) * STONE_VERTICES;
    const nearest = 4 * sampleIndex(Math.round(cellX), Math.round(cellZ));
    for (let channel = 0; channel < 4; channel++) out[offset + 12 + channel] = light[nearest + channel] / 255;
    this.shading.writeInstance(this.patch, batches.words, offset + 16);
  }
}

export function createRaisedDecals(stage: Stage, config: Config, shading: Shading): Props | undefined {
  return config.decals3d === 'on' && stage.decals
    ? new RaisedDecals(stage, shading, stage.decals)
    : undefined;
}
