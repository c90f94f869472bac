import { BASE_REPEAT_M, type MaterialsById, MAX_MATERIALS } from '../surface/format.ts';
import { type PaintTile, sampleIndex, TILE_CELLS, TILE_SAMPLES, TILE_TEXELS } from '../world/format.ts';
import { SMALLEST_QUAD_CELLS } from '../world/quads.ts';
import { type Blend, type BlendSpec, type Encoded, PALETTE_SIZE } from './blend.ts';
import { SQUARE } from './cells.ts';

/** What the parts of an encoded tile ask of the shader and of the material arrays. No blend has to say so itself. */

/** In a cell's needs, above a bit for each layer: some material there has a repeat of its own. */
export const OWN_REPEATS = 0x100;

/** A set of materials is a bit for each ID. */
export const SET_WORDS = MAX_MATERIALS / 32;

export const QUADS_PER_SIDE = TILE_CELLS / SMALLEST_QUAD_CELLS;

/** A point in each of a cell's triangles. */
const PROBES = [
  [0.7, 0.3],
  [0.3, 0.7],
];

export interface TileNeeds {
  /** Of the cell south-east of each sample. A region needs the bitwise OR of its cells. */
  needs: Uint16Array;
  /** A set for each of the smallest quads, row by row. It takes in one more ring of cells, for a page's border. */
  quadMaterials: Uint32Array;
}

export function allLayers({ layers }: Pick<BlendSpec, 'layers'>): number {
  return (1 << layers) - 1;
}

/** A set of materials for each sample or cell. */
class Sets {
  readonly words = new Uint32Array(TILE_TEXELS * SET_WORDS);

  add(place: number, id: number): void {
    this.words[place * SET_WORDS + (id >> 5)] |= 1 << (id & 31);
  }

  addAll(place: number, from: Sets, fromPlace: number): void {
    for (let word = 0; word < SET_WORDS; word++)
      this.words[place * SET_WORDS + word] |= from.words[fromPlace * SET_WORDS + word];
  }

  meets(place: number, other: Sets): boolean {
    for (let word = 0; word < SET_WORDS; word++)
      if (this.words[place * SET_WORDS + word] & other.words[word]) return true;
    return false;
  }
}

/** Those of the tile and one ring more, which is as far as anything is drawn from it. */
function forEachDrawn(last: number, visit: (sample: number, cellX: number, cellZ: number) => void): void {
  for (let z = -1; z <= last; z++) for (let x = -1; x <= last; x++) visit(sampleIndex(x, z), x, z);
}

/** Asks the CPU twin at each sample and in each triangle. Fills in `needs` with a bit for each material of a pixel. */
function probe({ mixAt, layers, name }: Blend, tile: Encoded, byId: MaterialsById, needs: Uint16Array): Sets {
  const [atSamples, inCells] = [new Sets(), new Sets()];
  const seenAt = new Int32Array(MAX_MATERIALS);
  let probes = 0;
  const countAt = (sets: Sets, place: number, x: number, z: number): number => {
    let count = 0;
    probes++;
    for (const [id, weight] of mixAt?.(tile, x, z, 0.5) ?? []) {
      if (!(weight > 0) || seenAt[id] === probes) continue;
      if (!byId[id]) throw new Error(`The mixAt of ${name} gave ${id}, which is not a material's ID`);
      seenAt[id] = probes;
      sets.add(place, id);
      count++;
    }
    if (count > layers)
      throw new Error(`The mixAt of ${name} gave ${count} materials, and its layers are ${layers}`);
    return count;
  };

  forEachDrawn(TILE_CELLS + 1, (sample, x, z) => countAt(atSamples, sample, x, z));
  tile.forVertices?.forEach((id, place) => atSamples.add(place % TILE_TEXELS, id));
  forEachDrawn(TILE_CELLS, (cell, x, z) => {
    for (const [east, south] of PROBES) needs[cell] |= (1 << countAt(inCells, cell, x + east, z + south)) - 1;
    needs[cell] |= 1;
    for (const corner of SQUARE) inCells.addAll(cell, atSamples, cell + corner);
  });
  return inCells;
}

function materialsByCell(
  blend: Blend,
  tile: Encoded,
  paint: PaintTile,
  byId: MaterialsById,
  needs: Uint16Array,
): Sets {
  const { channels, palette } = tile;
  if (channels && palette) {
    const sets = new Sets();
    forEachDrawn(TILE_CELLS, (cell) => {
      for (let channel = 0; channel < palette.length; channel++)
        if (channels[cell] & (1 << channel)) sets.add(cell, palette[channel]);
    });
    return sets;
  }

  const sets = probe(blend, tile, byId, needs);
  if (blend.mixAt?.length !== 3) {
    // With no twin, or one that takes noise, any of the tile's materials may turn up anywhere in it.
    const painted = new Sets();
    paint.weights.forEach((weight, slot) => weight > 0 && painted.add(0, paint.materials[slot]));
    forEachDrawn(TILE_CELLS, (cell) => sets.addAll(cell, painted, 0));
    needs.fill(allLayers(blend));
  }
  if (!channels) return sets;

  // A weight map's texels need not lie on the samples, so a material can reach into the next cell unseen.
  const widened = new Sets();
  forEachDrawn(TILE_CELLS, (cell) => {
    for (const row of [-TILE_SAMPLES, 0, TILE_SAMPLES])
      for (let column = -1; column <= 1; column++) widened.addAll(cell, sets, cell + row + column);
  });
  return widened;
}

export function findNeeds(blend: Blend, tile: Encoded, paint: PaintTile, byId: MaterialsById): TileNeeds {
  const needs = new Uint16Array(TILE_TEXELS);
  const sets = materialsByCell(blend, tile, paint, byId, needs);
  if (tile.channels) needs.set(tile.channels);

  const withOwnRepeats = new Sets();
  byId.forEach(({ id, repeatM }) => repeatM !== BASE_REPEAT_M && withOwnRepeats.add(0, id));
  forEachDrawn(TILE_CELLS, (cell) => sets.meets(cell, withOwnRepeats) && (needs[cell] |= OWN_REPEATS));

  const quads = new Sets();
  for (let quad = 0; quad < QUADS_PER_SIDE ** 2; quad++) {
    const first = sampleIndex(
      SMALLEST_QUAD_CELLS * (quad % QUADS_PER_SIDE),
      SMALLEST_QUAD_CELLS * Math.floor(quad / QUADS_PER_SIDE),
    );
    forEachDrawn(SMALLEST_QUAD_CELLS, (_, x, z) => quads.addAll(quad, sets, first + z * TILE_SAMPLES + x));
  }
  return { needs, quadMaterials: quads.words.slice(0, QUADS_PER_SIDE ** 2 * SET_WORDS) };
}

/** The IDs in a square of whole quads. */
export function materialsIn(
  { quadMaterials }: TileNeeds,
  cellX: number,
  cellZ: number,
  cells: number,
): Uint8Array {
  const ids: number[] = [];
  for (let word = 0; word < SET_WORDS; word++) {
    let bits = 0;
    for (let z = cellZ; z < cellZ + cells; z += SMALLEST_QUAD_CELLS)
      for (let x = cellX; x < cellX + cells; x += SMALLEST_QUAD_CELLS)
        bits |= quadMaterials[((z * QUADS_PER_SIDE + x) / SMALLEST_QUAD_CELLS) * SET_WORDS + word];
    for (; bits !== 0; bits &= bits - 1) ids.push(32 * word + 31 - Math.clz32(bits & -bits));
  }
  return Uint8Array.from(ids);
}

export const REGION_WORDS = 3;

/** Writes `BlendPoint.region`: the needed layers' material IDs, a byte each, then their channels, four bits each. */
export function describeRegion(
  { palette }: Encoded,
  needs: number,
  words: Uint32Array,
  offset: number,
): void {
  words.fill(0, offset, offset + REGION_WORDS);
  for (let layer = 0, place = 0; layer < PALETTE_SIZE; layer++) {
    if ((needs & (1 << layer)) === 0) continue;
    words[offset + (place >> 2)] |= (palette?.[layer] ?? 0) << (8 * (place & 3));
    words[offset + 2] |= layer << (4 * place++);
  }
}
