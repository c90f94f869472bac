import { triangleCorners } from '../cells.ts';
import { defineBlend } from '../define.ts';
import { chooseIds } from './ids.ts';
import { SplitGeometry } from './split-geometry.ts';

/** Each vertex has one material, and a pixel blends those of its triangle's corners. There is no control map. */
export const vertexId = defineBlend(
  'vertex-id',
  { module: 'blend/vertex-id/vertex-id' },
  {
    layers: 3,
    maps: [],
    // A GPU takes gradients within one triangle, and all of a triangle's pixels have the same materials.
    sameMaterials: true,
    paintGeometry: (geometry, context) => new SplitGeometry(geometry, context),
    encode: (paint) => ({ maps: [], forVertices: chooseIds(paint) }),
    /** For the finest mesh. `SplitGeometry.intersect` gives the mix of the triangle that is drawn. */
    mixAt: ({ forVertices: ids = [] }, cellX, cellZ) =>
      triangleCorners(cellX, cellZ).map(({ sample, weight }) => [ids[sample], weight]),
  },
);
