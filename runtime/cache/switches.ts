import { REAL_TIME_FORMATS, type RealTimeFormat } from '../gpu/formats.ts';
import type { ChoiceSwitch } from '../switch.ts';

const vt: ChoiceSwitch<'off' | 'on' | 'chunks' | 'far-bake'> = {
  kind: 'choice',
  about:
    'What caches the blend: nothing, a virtual texture, rings of chunks, or tiles baked beforehand for the distance',
  values: ['off', 'on', 'chunks', 'far-bake'],
  default: 'off',
};

const pageCompression: ChoiceSwitch<'off' | 'on' | RealTimeFormat> = {
  kind: 'choice',
  about:
    'Whether pages are compressed on the GPU: to BC beside BC materials and otherwise to ETC2, or to a named format',
  values: ['off', 'on', ...REAL_TIME_FORMATS],
  default: 'off',
};

const pageGradients: ChoiceSwitch<'explicit' | 'implicit'> = {
  kind: 'choice',
  about: "Whether pages are read with the GPU's own gradients, and read again only where pixels straddle two",
  values: ['explicit', 'implicit'],
  default: 'explicit',
};

const distantPages: ChoiceSwitch<'drawn' | 'streamed'> = {
  kind: 'choice',
  about: 'Whether pages with texels of 1 m or more are drawn, or baked with their normals and streamed in',
  values: ['drawn', 'streamed'],
  default: 'drawn',
};

const pool: ChoiceSwitch<'full' | 'small' | 'half'> = {
  kind: 'choice',
  about: "The tier's pool of pages, three quarters of it, or half",
  values: ['full', 'small', 'half'],
  default: 'full',
};

const pageDemand: ChoiceSwitch<'eager' | 'lazy'> = {
  kind: 'choice',
  about:
    'With vt=on, whether a moving view gets every page that it wants, or fewer, and those that show most',
  values: ['eager', 'lazy'],
  default: 'eager',
};

const chunkLoading: ChoiceSwitch<'all' | 'visible'> = {
  kind: 'choice',
  about: 'Whether all 5 × 5 chunks of a level are baked and kept, or only those in view',
  values: ['all', 'visible'],
  default: 'all',
};

/** Whether the blend is drawn into pages at run time. A chunk is a page. */
export function drawsPages({ vt }: { vt: string }): boolean {
  return vt === 'on' || vt === 'chunks';
}

export const cacheSwitches = {
  vt,
  chunkLoading,
  distantPages,
  pool,
  pageDemand,
  pageCompression,
  pageGradients,
};
