import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Blend } from '../../runtime/blend/blend.ts';
import type { Material } from '../../runtime/surface/format.ts';
import { PACKAGE_ROOT } from '../../system/paths.ts';
import type { Area } from './area.ts';

/** A built-in blend as source for an engine. */

const TEMPLATES = join(PACKAGE_ROOT, 'bake', 'export', 'templates');

export interface ShaderOrder {
  /** The value of the `blend` switch. */
  scheme: string;
  blend: Blend;
  /** The names of its maps. */
  maps: string[];
  area: Area;
  /** In the order of their layers. */
  materials: Material[];
}

function decimal(value: number): string {
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

export function glslOf({ scheme, blend, maps, area, materials }: ShaderOrder): string {
  const read = (name: string): string => readFileSync(join(TEMPLATES, `${name}.glsl`), 'utf8');
  const count = Math.max(...materials.map(({ id }) => id)) + 1;
  const table = (name: string, valueOf: (material: Material) => number): string => {
    const values = Array.from({ length: count }, (_, id) => materials.find((each) => each.id === id));
    return `const float ${name}[${count}] = float[](${values.map((each) => decimal(each ? valueOf(each) : 0)).join(', ')});`;
  };
  const body = read(scheme)
    .replace('SECOND_MAP', maps.at(-2) ?? '')
    .replace(/^(?=.)/gm, '  ');
  return [
    `// The ${scheme} blend of a terralab world. README.md has the layout and the import settings.`,
    '',
    `const float TERRAIN_CELL_M = ${decimal(area.cellM)};`,
    `const vec2 TERRAIN_CELLS = vec2(${decimal(area.cellsX)}, ${decimal(area.cellsZ)});`,
    ...(scheme === 'splat' ? [`const int TERRAIN_WEIGHT_MAPS = ${blend.maps.length};`] : []),
    ...(scheme === 'triangle-id'
      ? [`const int TERRAIN_ID_BITS = ${Math.log2(Number(blend.greatestId) + 1)};`]
      : []),
    '// By material ID.',
    table('TERRAIN_REPEATS_PER_M', ({ repeatM }) => 1 / repeatM),
    table('TERRAIN_LAYER_OF', (material) => materials.indexOf(material)),
    '',
    ...maps.map((name) => `uniform sampler2D ${name};`),
    read('materials').replace('  // BLEND\n', body),
  ].join('\n');
}

/** The templates keep to what the two languages share but for these spellings. Samplers are named as Unity names them. */
export function hlslOf(glsl: string): string {
  return glsl
    .replace(/^const (.*) = float\[\]\((.*)\);/gm, 'const $1 = { $2 };')
    .replace(/^const /gm, 'static const ')
    .replace(/^uniform sampler(2D\w*) (\w+);(.*)/gm, 'Texture$1<float4> $2;$3\nSamplerState sampler$2;')
    .replace(/textureGrad\((\w+),/g, '$1.SampleGrad(sampler$1,')
    .replace(/textureLod\((\w+),/g, '$1.SampleLevel(sampler$1,')
    .replace(/texelFetch\((\w+), (.*?), 0\)(?=[.)])/g, '$1.Load(int3($2, 0))')
    .replace(/\b(i?)vec(\d)/g, (_, isInteger: string, size: string) => (isInteger ? 'int' : 'float') + size)
    .replace(/\bdFd([xy])/g, 'dd$1')
    .replace(/\bmix\(/g, 'lerp(')
    .replace(/\bfract\(/g, 'frac(');
}
