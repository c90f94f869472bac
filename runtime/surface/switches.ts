import type { ChoiceSwitch } from '../switch.ts';

const heightBlend: ChoiceSwitch<'off' | 'on'> = {
  kind: 'choice',
  about: 'Whether the higher of two materials wins where they meet, close to the camera',
  values: ['off', 'on'],
  default: 'off',
};

const farTiling: ChoiceSwitch<'off' | 'on'> = {
  kind: 'choice',
  about: 'Whether materials change to a wider repeat with distance, which hides their tiling',
  values: ['off', 'on'],
  default: 'off',
};

export const CLIFFS = ['off', 'lazy', 'biplanar', 'stochastic', 'triplanar'] as const;
export type Cliffs = (typeof CLIFFS)[number];

const cliffs: ChoiceSwitch<Cliffs> = {
  kind: 'choice',
  about: 'How materials are projected onto steep ground',
  values: CLIFFS,
  default: 'off',
};

const materials: ChoiceSwitch<'32' | '256'> = {
  kind: 'choice',
  about: 'The materials in the world: the palette, or with regional variations of it',
  values: ['32', '256'],
  default: '32',
};

const materialArray: ChoiceSwitch<'full' | 'adaptive'> = {
  kind: 'choice',
  about: 'Whether the GPU holds every material, or only those being drawn and only the mips that show',
  values: ['full', 'adaptive'],
  default: 'full',
};

const lighting: ChoiceSwitch<'full' | 'plain'> = {
  kind: 'choice',
  about: 'Highlights, reflections, haze, clouds and a filmic curve, or only diffuse light under a flat sky',
  values: ['full', 'plain'],
  default: 'full',
};

const bakedLight: ChoiceSwitch<'pixel' | 'vertex'> = {
  kind: 'choice',
  about: "Whether the ground's baked normals and shadows are read for each pixel, or for each vertex",
  values: ['pixel', 'vertex'],
  default: 'pixel',
};

export const surfaceSwitches = {
  materials,
  materialArray,
  heightBlend,
  farTiling,
  cliffs,
  lighting,
  bakedLight,
};
