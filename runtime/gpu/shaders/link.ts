import { link, type SrcMap } from 'wesl';
import { blendModule } from './blend-module.ts';
import type { Binding, Shader, ShaderConstants, ShaderRequest } from './request.ts';

const SOURCES = import.meta.glob<string>('./**/*.wesl', {
  base: '../..',
  query: '?raw',
  import: 'default',
  eager: true,
});

/** With no line of its own, so that the others keep their numbers. */
export const ENABLE_F16 = 'enable f16; ';

export const BLEND_SLOT = './slot/blend.wesl';

const DECLARATION = /@binding\(0\)\s+var(<uniform>)?\s+(\w+)\s*:\s*(\w+)/g;

function importable(path: string): string {
  return path.replaceAll('-', '_');
}

/** Every module declares its resources at binding 0. They are numbered here, so features need not agree on numbers. */
export async function linkShader(
  { root, slots = {}, blend, conditions = {} }: ShaderRequest,
  constants: ShaderConstants,
): Promise<Shader> {
  // An import cannot name a folder with a hyphen, so it writes an underscore.
  const weslSrc = Object.fromEntries(
    Object.entries(SOURCES).map(([path, source]) => [importable(path), source]),
  );
  for (const [slot, module] of Object.entries(slots))
    weslSrc[`./slot/${slot}.wesl`] = SOURCES[`./${module}.wesl`];
  if (blend)
    weslSrc[BLEND_SLOT] = blendModule(blend.text ?? SOURCES[`./${blend.module}.wesl`], blend, conditions);

  const { dest, sourceMap } = await link({
    weslSrc,
    rootModuleName: importable(`./${root}.wesl`),
    conditions,
    constants: { ...blend?.constants, ...constants },
  });

  const bindings: Binding[] = [];
  const wgsl = dest.replace(
    DECLARATION,
    (declaration, uniform: string | undefined, name: string, type: string) => {
      const kind = uniform ? 'uniform' : type === 'sampler' ? 'sampler' : 'texture';
      return declaration.replace('(0)', `(${bindings.push({ name, kind }) - 1})`);
    },
  );
  return {
    bindings,
    wgsl: /\bf16\b/.test(wgsl) ? ENABLE_F16 + wgsl : wgsl,
    ...(blend?.text !== undefined && { origins: originsOf(sourceMap, blend.module) }),
  };
}

function originsOf(map: SrcMap, file: string): Record<number, string> {
  const origins: Record<number, string> = {};
  let start = 0;
  map.dest.text.split('\n').forEach((line, index) => {
    const { src, position } = map.destToSrc(start + Math.max(line.search(/\S/), 0));
    if (src.path?.endsWith(BLEND_SLOT.slice(2)))
      origins[index + 1] = `${file}:${src.text.slice(0, position).split('\n').length}`;
    start += line.length + 1;
  });
  return origins;
}
