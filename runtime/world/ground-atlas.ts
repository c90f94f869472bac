import type { Gpu } from '../gpu/gpu.ts';
import { TileAtlas } from './atlas.ts';
import type { Ground } from './ground.ts';

/** Shaders know its textures as `heights` and `groundLight`. */
export function createGroundAtlas(gpu: Gpu, columns?: number): TileAtlas<Ground> {
  return new TileAtlas(gpu, {
    purpose: 'ground',
    columns,
    maps: [
      { name: 'heights', format: 'r32float' },
      { name: 'groundLight', format: 'rgba8unorm' },
    ],
    texelsOf: (ground, map) => (map === 0 ? ground.heightsM : ground.light),
    changeOf: (ground) => ground.change,
  });
}
