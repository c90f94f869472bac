import type { BlendShader } from './request.ts';

/** Completes a blend's shader, ours or a user's. Every line keeps its number. */

const IMPORTS = [
  'blend::point::{BlendPoint, mapUv, sampleUv}',
  'measure::fetches::countedFetch',
  'precision::{half, half2, half3, half4}',
  'surface::layers::{Layers, addLayer, addLayersInTurn, blended}',
  'surface::materials::Surface',
  'surface::projection::material',
];

const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
const FETCH_OR_BRACKET = /\btexture(?:Load|Sample|Gather)\w*\s*\(|[()]/g;

/** WGSL has no overloading and no comma operator, so a count is slipped in as the index of an array of one. */
function withCountedFetches(text: string): string {
  const opened: boolean[] = [];
  return text
    .replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ' '))
    .replace(FETCH_OR_BRACKET, (token) => {
      if (token === ')') return opened.pop() ? '))[countedFetch()]' : token;
      opened.push(token !== '(');
      return token === '(' ? token : `array(${token}`;
    });
}

function declarationsOf({ name, format }: BlendShader['maps'][number]): string[] {
  const declare = (suffix: string, type: string): string =>
    `@group(0) @binding(0) var ${name}${suffix}: ${type};`;
  return format.endsWith('uint')
    ? [declare('', 'texture_2d<u32>')]
    : [declare('', 'texture_2d<f32>'), declare('Sampler', 'sampler')];
}

export function blendModule(
  text: string,
  { maps }: BlendShader,
  conditions: Record<string, boolean>,
): string {
  const imports = IMPORTS.map((path) => `import package::${path}; `).join('');
  const isCounted = conditions.COUNT_FETCHES || conditions.SHOW_FETCHES;
  return [imports + (isCounted ? withCountedFetches(text) : text), ...maps.flatMap(declarationsOf)].join(
    '\n',
  );
}
