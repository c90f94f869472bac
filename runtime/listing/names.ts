import type { ShaderRequest } from '../gpu/shaders/request.ts';

/** Its slots' modules and the conditions that hold. `LAYERS_3` implies `LAYERS_2`, so only the highest is named. */
function traitsOf({ slots = {}, blend, conditions = {} }: ShaderRequest): string[] {
  const held = Object.keys(conditions).filter((name) => conditions[name]);
  const isLayers = (name: string): boolean => /^LAYERS_\d$/.test(name);
  return [
    ...(blend ? [`layers-${1 + held.filter(isLayers).length}`] : []),
    ...Object.values(slots).map((module) => module.slice(module.lastIndexOf('/') + 1)),
    ...held
      .filter((name) => !isLayers(name))
      .sort()
      .map((name) => name.toLowerCase().replaceAll('_', '-')),
  ];
}

/** A shader's name is its root module, then whatever sets it apart from the others of that root. */
export function nameOf(request: ShaderRequest, all: ShaderRequest[]): string {
  const siblings = all.filter(({ root }) => root === request.root).map(traitsOf);
  const own = traitsOf(request).filter((trait) => siblings.some((traits) => !traits.includes(trait)));
  return [request.root.split('/').slice(-2).join('-'), ...own].join('_');
}
