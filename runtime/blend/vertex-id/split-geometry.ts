import { type Geometry, type Hit, OWN_MESH, type Patch, type Profile } from '../../geometry/geometry.ts';
import type { Grid } from '../../geometry/grid.ts';
import type { Mesh, Resources } from '../../gpu/backend.ts';
import { MeshPool } from '../../gpu/mesh-pool.ts';
import type { Ground } from '../../world/ground.ts';
import { quadIndex, QUADS_PER_TILE } from '../../world/quads.ts';
import type { Vec3, View } from '../../world/view.ts';
import { type Encoded, mixOf, type PaintContext } from '../blend.ts';
import { idOf, PART_NEEDS, splitMesh } from './split.ts';

/** The triangles of a patch that one shader draws. */
interface Part extends Patch {
  /** As of the last `select`. */
  whole: Patch;
  indices: Uint16Array;
  vertices: Uint32Array;
}

/** A grid geometry whose patches are split by their number of materials, with the IDs in their vertices. */
export class SplitGeometry implements Geometry {
  readonly shader: string;
  readonly resources: Resources;
  readonly meshes = [];
  readonly vertexWords = 1;
  readonly conditions: Record<string, boolean>;
  readonly frameCounts: Record<string, number> = { singleMaterialTriangles: 0, mixedTriangles: 0 };
  readonly maxPatches: number;
  readonly patches: Part[] = [];
  patchCount = 0;
  private readonly whole: Geometry;
  private readonly context: PaintContext;
  private readonly pool: MeshPool<Part>;
  /** The parts of each patch of the whole. */
  private readonly selected: (Part[] | undefined)[] = [];
  /** For each quad of a tile and each spacing of vertices. */
  private readonly known = new WeakMap<Encoded, Map<number, Part[]>>();

  constructor(whole: Geometry, context: PaintContext) {
    this.whole = whole;
    this.context = context;
    this.shader = whole.shader;
    this.resources = whole.resources;
    this.conditions = { ...whole.conditions, PAINTED_VERTICES: true };
    this.maxPatches = whole.maxPatches;
    this.pool = new MeshPool(context.gpu);
  }

  /** Parts are grouped by shader, which saves state changes. The cheapest are drawn first, and occlude the rest. */
  select(view: View, usable?: (ground: Ground) => boolean): void {
    const { whole, selected, frameCounts } = this;
    whole.select(view, usable);
    for (let index = 0; index < whole.patchCount; index++)
      selected[index] = this.partsOf(whole.patches[index]);
    Object.assign(frameCounts, whole.frameCounts);
    this.patchCount = 0;
    frameCounts.singleMaterialTriangles = this.keepParts(0);
    frameCounts.mixedTriangles = this.keepParts(1) + this.keepParts(2);
  }

  reserve(tiles: number): void {
    this.whole.reserve(tiles);
  }

  beginFrame(view: View): void {
    this.whole.beginFrame(view);
    this.pool.beginFrame();
  }

  writeInstance(view: View, { whole }: Part, floats: Float32Array, words: Uint32Array, offset: number): void {
    this.whole.writeInstance(view, whole, floats, words, offset);
  }

  ownMesh(part: Part): Mesh {
    return this.pool.use(part) ?? this.pool.upload(part, part.indices, part.vertices);
  }

  fillProfile(view: View, profile: Profile): void {
    this.whole.fillProfile(view, profile);
  }

  intersect(view: View, ray: Vec3): Hit | undefined {
    const hit = this.whole.intersect(view, ray);
    if (!hit) return undefined;
    const [{ vertices }] = this.partsOf(hit.patch) as Part[];
    const mix = mixOf((hit.corners ?? []).map(({ index, weight }) => [idOf(vertices[index]), weight]));
    return { ...hit, patch: { ...hit.patch, mix } };
  }

  /** Keeps this part of every selected patch that has it, and returns their triangles. */
  private keepParts(kind: number): number {
    const { whole, selected } = this;
    let corners = 0;
    for (let index = 0; index < whole.patchCount; index++) {
      const part = selected[index]?.[kind];
      if (!part || part.indices.length === 0) continue;
      part.whole = whole.patches[index];
      part.ground = part.whole.ground;
      this.patches[this.patchCount++] = part;
      corners += part.indices.length;
    }
    return corners / 3;
  }

  /** One for each of `PART_NEEDS`. Undefined while the patch's IDs are missing. */
  private partsOf(whole: Patch): Part[] | undefined {
    const { ground, cellX, cellZ, cells } = whole;
    const tile = this.context.tiles.get(ground.level, ground.x, ground.z);
    if (!tile) return undefined;
    const grid = this.whole.gridOf?.(whole) as Grid;
    const key = grid.quads * QUADS_PER_TILE + quadIndex(cellX, cellZ, cells);
    let byQuad = this.known.get(tile);
    if (!byQuad) this.known.set(tile, (byQuad = new Map()));
    let parts = byQuad.get(key);
    if (!parts) byQuad.set(key, (parts = this.split(tile, whole, grid)));
    return parts;
  }

  private split({ forVertices }: Encoded, whole: Patch, grid: Grid): Part[] {
    const { ground, cellX, cellZ, cells } = whole;
    const { vertices, parts } = splitMesh(forVertices as Uint8Array, whole, grid, this.context.layerCount);
    return parts.map((indices, part): Part => ({
      ground,
      cellX,
      cellZ,
      cells,
      mesh: OWN_MESH,
      needs: PART_NEEDS[part],
      whole,
      indices,
      vertices,
    }));
  }
}
