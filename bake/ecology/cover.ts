import { MATERIAL_IDS, type MaterialName } from '../../runtime/surface/palette.ts';

/** How much each material counts as something, from 0 to 1. Those not named count for nothing. */
export type Affinity = [material: number, share: number][];

export function affinity(shares: Partial<Record<MaterialName, number>>): Affinity {
  return Object.entries(shares).map(([name, share]) => [MATERIAL_IDS[name as MaterialName], share]);
}

/** `weights` has one for every material. */
export function coverOf(weights: Float64Array, materials: Affinity): number {
  let cover = 0;
  // Destructuring would take several times as long.
  for (let at = 0; at < materials.length; at++) cover += materials[at][1] * weights[materials[at][0]];
  return cover;
}

export const HERBS = affinity({
  meadow: 1,
  'lush-grass': 1,
  'dry-grass': 0.6,
  flowers: 1,
  clover: 1,
  'alpine-turf': 1,
  heather: 0.7,
  marsh: 1,
  'stony-ground': 0.4,
  'mossy-rock': 0.3,
});
export const WOODLAND = affinity({ scrub: 1, 'pine-needles': 1, 'leaf-litter': 1, moss: 0.7 });
export const SNOW = affinity({ 'old-snow': 1, snow: 1, ice: 1 });

/** Ground that water lies on, where grass would soak it up. */
export const SEALED = affinity({
  mud: 1,
  marsh: 0.9,
  cobbles: 0.8,
  flagstones: 0.8,
  dirt: 0.7,
  'red-clay': 0.7,
  gravel: 0.6,
});
