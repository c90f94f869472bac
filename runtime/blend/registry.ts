import type { Material } from '../surface/format.ts';
import type { Blend } from './blend.ts';
import * as listed from './list.ts';
import { fourLayerSplat } from './splat/splat.ts';
import { triangleId, wideTriangleId } from './triangle-id/triangle-id.ts';

export type BlendName = keyof typeof listed;

/** The values of the `blend` switch. They are sorted, since bundlers do not agree on the order of a module's exports. */
export const BLENDS = Object.fromEntries(
  Object.entries(listed).sort(([a], [b]) => (a < b ? -1 : 1)),
) as typeof listed;

/** The forms that other switches, or the materials, give a blend. */
export const OTHER_FORMS = [fourLayerSplat, wideTriangleId];

export function holdsIds({ greatestId = Infinity }: Blend, materials: Material[]): boolean {
  return materials.every(({ id }) => id <= greatestId);
}

export function blendOf(
  { blend, splatLayers }: { blend: BlendName; splatLayers: string },
  materials: Material[],
): Blend {
  if (blend === 'splat' && splatLayers === '4') return fourLayerSplat;
  return blend === 'triangle-id' && !holdsIds(triangleId, materials) ? wideTriangleId : BLENDS[blend];
}
