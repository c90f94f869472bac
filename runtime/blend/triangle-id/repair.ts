import { forEachCell, TRIANGLES } from '../cells.ts';
import { IdSet } from '../id-set.ts';
import type { TexelLayout } from './texel.ts';

export const MAX_TRIANGLE_MATERIALS = 3;

/** Fills `ids` with those of one triangle of a cell. */
function findIds(
  layout: TexelLayout,
  texels: Uint32Array,
  cell: number,
  triangle: readonly number[],
  ids: IdSet,
): IdSet {
  ids.clear();
  for (const corner of triangle)
    ids.add(layout.bottomOf(texels[cell + corner])).add(layout.topOf(texels[cell + corner]));
  return ids;
}

/**
 * Leaves no triangle with more than three materials. Each keeps its bottom IDs, and then top IDs by falling weight
 * while there is room. A texel whose top ID is dropped by any of its triangles keeps only its bottom ID.
 *
 * Every triangle reads the unrepaired texels. A texel's result therefore depends on its direct neighbours only,
 * and two tiles agree along their border, which repairing in place would not guarantee.
 */
export function repair(layout: TexelLayout, texels: Uint32Array): Uint32Array {
  const repaired = texels.slice();
  const admitted = new IdSet();
  forEachCell((cell) => {
    for (const triangle of TRIANGLES) {
      if (findIds(layout, texels, cell, triangle, admitted).ids.length <= MAX_TRIANGLE_MATERIALS) continue;

      const corners = triangle
        .map((offset) => cell + offset)
        .sort((p, q) => layout.topWeightOf(texels[q]) - layout.topWeightOf(texels[p]));
      admitted.clear();
      for (const corner of corners) admitted.add(layout.bottomOf(texels[corner]));
      for (const corner of corners) {
        const top = layout.topOf(texels[corner]);
        if (admitted.has(top) || admitted.ids.length < MAX_TRIANGLE_MATERIALS) admitted.add(top);
        else repaired[corner] = layout.pack(layout.bottomOf(texels[corner]), 0, 0);
      }
    }
  });
  return repaired;
}
