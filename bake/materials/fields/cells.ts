// Voronoi cells.
import { addressOf, allocate, kernels, put, withScratch } from '../../simd/kernels.ts';
import type { Ground } from '../ground.ts';
import type { Field } from './field.ts';
import type { Warp } from './noise.ts';

/** A division of the ground into pieces. */
export interface Pieces {
  /** The distance to the piece's outline. */
  edgeM: Field;
  /** One random value for each piece, from -1 to 1. */
  tone: Field;
  /** Height above the piece's centre, on a plane with a random slope of up to 1. */
  tiltM: Field;
}

export interface CellOptions {
  sizeM: number;
  warp: Warp;
  /** How many times longer cells are along x than along z. */
  stretch?: number;
  /** From 0, a honeycomb, to 1. */
  disorder?: number;
  /** The radius that corners are rounded to. `edgeM` then goes no higher, and is negative outside them. */
  roundM?: number;
  /** Larger pieces, in each of which the cells start afresh, as small fractures end at large ones. */
  within?: Pieces;
}

/** An edge's outward normal and distance from the site in metres, the way to the next site, and that site's cell. */
type Edge = [
  normalX: number,
  normalZ: number,
  distanceM: number,
  nextXM: number,
  nextZM: number,
  next: number,
];

const NO_EDGE: Edge = [0, 0, Infinity, 0, 0, 0];

/** How many rows and columns away a cell's neighbours are looked for. */
const REACH = 2;

export function cells(ground: Ground, options: CellOptions): Pieces {
  const { sizePx, texelM } = ground;
  const { sizeM, warp, within, roundM = 0 } = options;
  const [edgeM, tone, tiltM] = [0, 1, 2].map(() => allocate(sizePx ** 2));
  withScratch(() =>
    kernels.findCells(
      ...[edgeM, tone, tiltM, warp.x, warp.z].map(addressOf),
      ...packLattice(...buildLattice(ground, options)).map(put),
      within ? addressOf(within.tone) : 0,
      sizePx,
      texelM,
      warp.amountM,
      4 * sizeM,
      roundM,
    ),
  );
  return { edgeM, tone, tiltM };
}

/**
 * For the kernel. Each site is followed by its first group of edges and the one after its last. A group has each part
 * of four edges in turn.
 */
function packLattice(sites: Float64Array, edges: Edge[][]): Float32Array[] {
  const groupCount = edges.reduce((sum, { length }) => sum + Math.ceil(length / 4), 0);
  const packed = [new Float32Array(7 * edges.length), new Float32Array(24 * groupCount)];
  const [siteWords, groupWords] = packed.map(({ buffer }) => new Int32Array(buffer));
  let group = 0;
  edges.forEach((own, cell) => {
    packed[0].set(sites.subarray(5 * cell, 5 * cell + 5), 7 * cell);
    siteWords[7 * cell + 5] = group;
    for (let first = 0; first < own.length; first += 4, group++) {
      for (let lane = 0; lane < 4; lane++) {
        const edge = own[first + lane] ?? NO_EDGE;
        for (let part = 0; part < 5; part++) packed[1][24 * group + 4 * part + lane] = edge[part];
        groupWords[24 * group + 20 + lane] = edge[5];
      }
    }
    siteWords[7 * cell + 6] = group;
  });
  return packed;
}

/** For each cell: x, z, tone, slope along x and slope along z; and its edges. */
function buildLattice(
  { repeatM, random }: Ground,
  { sizeM, stretch = 1, disorder = 1 }: CellOptions,
): [sites: Float64Array, edges: Edge[][]] {
  const columns = Math.round(repeatM / (sizeM * stretch));
  const rows = 2 * Math.round(repeatM / sizeM / 2);
  const sites = new Float64Array(5 * columns * rows);
  for (let cell = 0; cell < columns * rows; cell++) {
    const row = Math.floor(cell / columns);
    sites[5 * cell] =
      (((cell % columns) + (row & 1) / 2 + disorder * random.between(-0.6, 0.6)) * repeatM) / columns;
    sites[5 * cell + 1] = ((row + disorder * random.between(-0.6, 0.6)) * repeatM) / rows;
    for (let value = 2; value < 5; value++) sites[5 * cell + value] = random.between(-1, 1);
  }
  return [sites, findEdges(sites, columns, rows, repeatM)];
}

function findEdges(sites: Float64Array, columns: number, rows: number, repeatM: number): Edge[][] {
  const edges = Array.from({ length: columns * rows }, (): Edge[] => []);
  const span = 2 * REACH + 1;
  const others = new Int32Array(span * span);
  const [us, vs] = [new Float64Array(span * span), new Float64Array(span * span)];
  const [widthM, depthM] = [repeatM / columns, repeatM / rows];

  for (let cell = 0; cell < columns * rows; cell++) {
    for (let k = 0; k < others.length; k++) {
      const column = (cell % columns) + (k % span) - REACH;
      const row = Math.floor(cell / columns) + Math.floor(k / span) - REACH;
      others[k] = ((row + rows) % rows) * columns + ((column + columns) % columns);
      us[k] = (sites[5 * others[k]] + Math.floor(column / columns) * repeatM - sites[5 * cell]) / widthM;
      vs[k] = (sites[5 * others[k] + 1] + Math.floor(row / rows) * repeatM - sites[5 * cell + 1]) / depthM;
    }
    for (let k = 0; k < others.length; k++) {
      if (others[k] === cell || !bisectorShows(us, vs, k)) continue;
      const [normalX, normalZ] = [us[k] / widthM, vs[k] / depthM];
      const length = Math.sqrt(normalX * normalX + normalZ * normalZ);
      const distanceM = (us[k] * us[k] + vs[k] * vs[k]) / 2 / length;
      edges[cell].push([
        normalX / length,
        normalZ / length,
        distanceM,
        us[k] * widthM,
        vs[k] * depthM,
        others[k],
      ]);
    }
  }
  return edges;
}

/** Whether any of the bisector between the origin and site `k` is left once the other sites have clipped it. */
function bisectorShows(us: Float64Array, vs: Float64Array, k: number): boolean {
  let from = -Infinity;
  let to = Infinity;
  for (let other = 0; other < us.length && from < to; other++) {
    const along = us[k] * vs[other] - vs[k] * us[other];
    const room = (us[other] * (us[other] - us[k]) + vs[other] * (vs[other] - vs[k])) / 2;
    if (along > 0) to = Math.min(to, room / along);
    else if (along < 0) from = Math.max(from, room / along);
  }
  return from < to;
}
