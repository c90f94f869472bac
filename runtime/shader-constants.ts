import { CHUNK_CONSTANTS } from './cache/chunks/layout.ts';
import { PAGE_CONSTANTS } from './cache/virtual/layout.ts';
import { PAGE_GRID_STRIDE } from './cache/virtual/page-parts.ts';
import { COLUMN_TEXELS } from './cache/virtual/scratch.ts';
import { MESH_CONSTANTS } from './geometry/baked/format.ts';
import { GRID_STRIDE } from './geometry/cdlod/grid.ts';
import { MORPH_END, MORPH_START } from './geometry/cdlod/ranges.ts';
import { DEBUG_CONSTANTS } from './live/debug-views.ts';
import { DECAL_CONSTANTS } from './surface/decals/constants.ts';
import { PLANT_CONSTANTS } from './plants/kinds.ts';
import { ECOLOGY_CONSTANTS } from './surface/ecology/layout.ts';
import { BASE_REPEAT_M, MAX_MATERIALS } from './surface/format.ts';
import { LOOK } from './surface/look.ts';
import { SURFACE_RANGES } from './surface/ranges.ts';
import { TILE_APRON, TILE_CELLS, TILE_SAMPLES } from './world/format.ts';

type Constant = number | readonly Constant[];

const SHARED: Record<string, Constant> = {
  ...CHUNK_CONSTANTS,
  ...DEBUG_CONSTANTS,
  ...ECOLOGY_CONSTANTS,
  ...DECAL_CONSTANTS,
  ...LOOK,
  ...MESH_CONSTANTS,
  ...PLANT_CONSTANTS,
  ...SURFACE_RANGES,
  PAGE_GRID_STRIDE,
  ...PAGE_CONSTANTS,
  BASE_REPEAT_M,
  COLUMN_TEXELS,
  GRID_STRIDE,
  MAX_MATERIALS,
  MORPH_END,
  MORPH_START,
  TILE_APRON,
  TILE_CELLS,
  TILE_SAMPLES,
};

/** Three numbers are a vector, and a list of lists is an array. */
function literal(value: Constant): string {
  if (typeof value === 'number') return String(value);
  if (typeof value[0] !== 'number') return `array(${value.map(literal).join(', ')})`;
  // With no type, a vector takes the precision of whatever it meets.
  return `vec3(${value.map((part) => (Number.isInteger(part) ? `${part}.0` : part)).join(', ')})`;
}

/** What `import constants::…` gives a shader, so that no number is written in both languages. */
export const SHADER_CONSTANTS = Object.fromEntries(
  Object.entries(SHARED).map(([name, value]) => [name, literal(value)]),
);
