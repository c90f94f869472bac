import type { ChoiceSwitch } from '../switch.ts';
import type { BlockFormat } from './formats.ts';

export const APIS = ['webgpu', 'webgl2'] as const;
export type Api = (typeof APIS)[number];

const api: ChoiceSwitch<Api> = { kind: 'choice', about: 'The graphics API', values: APIS, default: 'webgpu' };

const precision: ChoiceSwitch<'full' | 'half'> = {
  kind: 'choice',
  about: 'Whether colours, weights, normals and light are 16-bit floats: `f16` on WebGPU, mediump on WebGL2',
  values: ['full', 'half'],
  default: 'full',
};

const textureFormat: ChoiceSwitch<'auto' | BlockFormat> = {
  kind: 'choice',
  about:
    'How materials and decals are compressed. `auto` prefers ASTC and then ETC2 on a phone, and BC elsewhere',
  values: ['auto', 'astc', 'etc2', 'bc'],
  default: 'auto',
};

export const gpuSwitches = { api, precision, textureFormat };
