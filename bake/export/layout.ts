import type { Material } from '../../runtime/surface/format.ts';
import type { Area } from './area.ts';

/** What layout.json holds. */
export interface Layout extends Omit<Area, 'level'> {
  world: string;
  blend: string;
  /** What 0 and 65535 stand for in the heights. */
  heightsM: [number, number];
  maps: { name: string; file: string; format: string; width: number; height: number; filtered: boolean }[];
  materials: (Omit<Material, 'variationOf'> & { layer: number; colourFile: string; normalFile: string })[];
}
