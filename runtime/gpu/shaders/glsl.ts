import { ENABLE_F16 } from './link.ts';
import type { Shader } from './request.ts';

let naga: Promise<typeof import('naga-wasm')> | undefined;

const HALF_ALIAS = /(alias \w+ = )f16;/;

/** naga writes no 16-bit GLSL. So `half` passes through it as `f64`, which nothing else uses, and comes out as mediump. */
function doublesAsMediump(glsl: string, { bindings }: Shader): string {
  const isFiltered = (binding: string): boolean =>
    bindings.some(({ name }) => name === `${bindings[Number(binding)].name}Sampler`);
  return glsl
    .replace(
      /#version.*\n(#extension.*\n)*/,
      '#version 300 es\nprecision highp float;\nprecision highp int;\n',
    )
    .replace(
      /uniform (u?sampler\w+ _group_0_binding_(\d+))/g,
      (_, declaration: string, binding: string) =>
        `uniform ${isFiltered(binding) ? 'mediump' : 'highp'} ${declaration}`,
    )
    .replace(/\b(?:double|d(vec\d|mat\dx\d))\b((?:\[\d+\])?\()?/g, (_, type = 'float', call?: string) =>
      call ? type + call : `mediump ${type}`,
    )
    .replace(/(?<=\d)LF\b/g, '');
}

export async function toGlsl(shader: Shader): Promise<Shader['glsl']> {
  naga ??= import('naga-wasm').then(async (module) => (await module.init(), module));
  const { translate } = await naga;
  const isHalf = HALF_ALIAS.test(shader.wgsl);
  const source = shader.wgsl.replace(ENABLE_F16, '').replace(HALF_ALIAS, '$1f64;');
  const [vertex, fragment] = (['vertex', 'fragment'] as const).map((stage) => {
    const glsl = translate({
      from: 'wgsl',
      to: 'glsl',
      source,
      options: { version: isHalf ? '330' : '300 es', stage, entryPoint: stage },
    });
    return isHalf ? doublesAsMediump(glsl, shader) : glsl;
  });
  return { vertex, fragment };
}
