import type { Blend } from './blend/blend.ts';
import { openBlend } from './blend/open.ts';
import type { Config } from './config.ts';
import type { Geometry } from './geometry/geometry.ts';
import { GEOMETRIES } from './geometry/registry.ts';
import { UnsupportedError } from './gpu/backend.ts';
import { chooseFormat } from './gpu/choose-format.ts';
import type { BlockFormat, ImageFormat } from './gpu/formats.ts';
import type { Gpu } from './gpu/gpu.ts';
import { openGpu } from './gpu/open.ts';
import { SHADER_CONSTANTS } from './shader-constants.ts';
import type { MaterialArrays } from './surface/arrays/arrays.ts';
import { openArrays } from './surface/arrays/open.ts';
import type { Coat } from './surface/coat.ts';
import { COATS } from './surface/coats.ts';
import { type Decals, openDecals } from './surface/decals/decals.ts';
import type { Lighting } from './surface/look.ts';
import { MaterialSet } from './surface/materials.ts';
import { type Tier, tierOf } from './tier.ts';
import { type Camera, ScriptedCamera } from './world/camera.ts';
import { Craters, placeCraters } from './world/craters/craters.ts';
import { RouteCamera } from './world/route.ts';
import type { Scene } from './world/scene.ts';
import { View } from './world/view.ts';
import { World } from './world/world.ts';

/** What a config is drawn with, but for its cache. Its own reference picture shares all of it but the blend. */
export interface Stage {
  gpu: Gpu;
  scene: Scene;
  tier: Tier;
  world: World;
  camera: Camera;
  craters?: Craters;
  view: View;
  geometry: Geometry;
  blend: Blend;
  materialSet: MaterialSet;
  materials: MaterialArrays;
  coats: Coat[];
  lighting: Lighting;
  decals?: Decals;
}

export async function openStage(config: Config, scene: Scene, canvas: HTMLCanvasElement): Promise<Stage> {
  return openStageOn(await openGpu(config.api, canvas, SHADER_CONSTANTS), config, scene);
}

/** With `raw`, its materials and decals are not compressed. */
export async function openStageOn(gpu: Gpu, config: Config, scene: Scene, raw = false): Promise<Stage> {
  if (config.precision === 'half' && gpu.lacksHalf)
    throw new UnsupportedError(`${gpu.lacksHalf}, so it cannot run precision=half`);
  gpu.sharedConditions.HALF = config.precision === 'half';
  const formatOf = (encodable: BlockFormat[]): ImageFormat =>
    raw ? 'raw' : (gpu.adapter.blockFormat = chooseFormat(config.textureFormat, gpu.blockFormats, encodable));
  const tier = tierOf(config);
  const [world, materialSet] = await Promise.all([
    World.open(scene.worldId),
    MaterialSet.open(scene.worldId, formatOf, tier, config.materials),
  ]);
  const coats = await Promise.all(COATS.map((open) => open({ gpu, world, tier, config })));
  const camera = scene.camera.route
    ? new RouteCamera(scene.camera.route, world.land)
    : new ScriptedCamera(scene.camera, world.manifest, world.land);
  return {
    gpu,
    scene,
    tier,
    world,
    materialSet,
    blend: await openBlend(config, materialSet.materials),
    coats: coats.filter((coat) => coat !== undefined),
    lighting: {
      PLAIN_LIGHT: config.lighting === 'plain',
      VERTEX_LIGHT: config.bakedLight === 'vertex',
      MIRROR_SKY: coats.some((coat) => coat?.mirrorsSky),
    },
    decals: await openDecals({ gpu, world, tier, config }, materialSet.format),
    camera,
    craters: scene.craters && new Craters(world.land, placeCraters(scene, camera)),
    view: new View(scene.widthPx, scene.heightPx, scene.camera.fovDeg),
    geometry: GEOMETRIES[config.geometry]({ gpu, world, tier, config }),
    materials: openArrays(gpu, materialSet, config),
  };
}
