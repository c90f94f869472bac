/** Two pictures' scores are comparable only if they have the same reference picture. */
import type { Replay, Scenario, SwitchValues } from '../record/format.ts';
import { differingParts } from './differences.ts';

/** The switches that a cell's own reference is drawn with, each with its default, which a build that lacks it drew. */
export const SHAPING_SWITCHES: SwitchValues = {
  tier: 'high',
  textureFormat: 'auto',
  geometry: 'cdlod',
  mesh: 'normal',
  merged: 'on',
  materials: '32',
  heightBlend: 'off',
  farTiling: 'off',
  cliffs: 'off',
  lighting: 'full',
  bakedLight: 'pixel',
  ecology: 'off',
  decals: 'off',
  decals3d: 'off',
  plants: [],
};

/** The switches that leave the reference unchanged. One that is in neither list is assumed to change it. */
export const SCHEME_SWITCHES = [
  'api',
  'precision',
  'blend',
  'splatLayers',
  'variants',
  'controlMaps',
  'vt',
  'chunkLoading',
  'distantPages',
  'pool',
  'pageDemand',
  'pageCompression',
  'pageGradients',
  'materialArray',
  'combine',
  'overdraw',
];

/** A stored cell, or its summary. */
export type Scored = { config: SwitchValues; look?: SwitchValues | null; replay?: Replay | null } & (
  { scenario: Scenario } | { scenario: string; scene: Omit<Scenario, 'name'> }
);

/** What sets apart the references of their scores, such as `['cliffs', 'size']`. */
export function referenceDifferences(a: Scored, b: Scored): string[] {
  const [left, right] = [a, b].map((cell) => cell.look ?? cell.replay?.look);
  if (left && right) return differencesOf(a, b, [left, right]);
  return left || right ? ['scale'] : ownReferenceDifferences(a, b);
}

/** The same for the references that have each cell's own tier and mesh. */
export function ownReferenceDifferences(a: Scored, b: Scored): string[] {
  return differencesOf(a, b, [a.config, b.config]);
}

function differencesOf(a: Scored, b: Scored, configs: SwitchValues[]): string[] {
  const [left, right] = configs.map(switchesOf);
  const switches = [...new Set([...left.keys(), ...right.keys()])];
  return [
    ...switches.filter((key) => left.get(key) !== right.get(key)),
    ...differingParts(sceneOf(a), sceneOf(b)),
  ];
}

function sceneOf(cell: Scored): Omit<Scenario, 'name'> {
  return 'scene' in cell ? cell.scene : cell.scenario;
}

function switchesOf(config: SwitchValues): Map<string, string> {
  const shaping = Object.entries({ ...SHAPING_SWITCHES, ...config })
    .filter(([key]) => !SCHEME_SWITCHES.includes(key))
    // Every way to project cliffs is scored against the triplanar one.
    .map(([key, value]) => [key, key === 'cliffs' && value !== 'off' ? 'triplanar' : value] as const);
  return new Map(shaping.map(([key, value]) => [key, [value].flat().sort().join('+')]));
}
