import { reference } from '../blend/reference/reference.ts';
import { DEMAND_TICKS, PageDemand } from '../cache/virtual/demand.ts';
import { PageSource } from '../cache/virtual/page-source.ts';
import { openGpu } from '../gpu/open.ts';
import { Renderer } from '../renderer.ts';
import { SHADER_CONSTANTS } from '../shader-constants.ts';
import { openStageOn, type Stage } from '../stage.ts';
import { openReferenceArrays } from '../surface/arrays/open.ts';
import { createDecalCoat } from '../surface/decals/coat.ts';
import type { Decals } from '../surface/decals/decals.ts';
import { COARSEST_LOG } from '../surface/decals/format.ts';
import type { Config } from '../switches.ts';
import type { WorldManifest } from '../world/format.ts';
import { tileKey } from '../world/tile-set.ts';
import { encodePng } from './png.ts';
import type { Job, ReferencePicture, SwitchValues } from './protocol.ts';
import { createTargetPair } from './targets.ts';

/** The pictures that a config's own are scored against. */

/** How far through a moving scene each pair of scored frames lies. */
const PAIRS_AT = [1 / 6, 1 / 2, 5 / 6];

/** Runs of frames: the middle one alone if nothing moves, and otherwise pairs, whose errors show any shimmer. */
export function scoredFrames({ scene: { frames }, camera, craters }: Stage): number[][] {
  const moves = (camera.moves || craters) && frames >= 4 * PAIRS_AT.length;
  const firsts = (moves ? PAIRS_AT : [1 / 2]).map((share) => Math.floor(frames * share));
  return firsts.map((frame) => (moves ? [frame, frame + 1] : [frame]));
}

/** What a config means to show, at the best quality. Switches that only trade quality for cost are left out. */
export function lookOf(config: Config, { hasMeshes }: WorldManifest): SwitchValues {
  const { geometry, merged, materials, heightBlend, farTiling, lighting, ecology, decals, decals3d } = config;
  const mergesMeshes = merged === 'on' && (geometry === 'tiles' || (geometry === 'clusters' && hasMeshes));
  return {
    geometry: mergesMeshes ? geometry : 'cdlod',
    cliffs: config.cliffs === 'off' ? 'off' : 'triplanar',
    ...{ materials, heightBlend, farTiling, lighting, ecology, decals, decals3d },
    plants: config.plants.toSorted(),
  };
}

export async function runReference(
  { scene }: Job<'reference'>,
  look: Config,
  canvas: HTMLCanvasElement,
): Promise<ReferencePicture[]> {
  const config: Config = {
    ...look,
    tier: 'high',
    mesh: 'fine',
    precision: 'full',
    materialArray: 'adaptive',
  };
  const stage = await openStageOn(await openGpu(config.api, canvas, SHADER_CONSTANTS), config, scene, true);
  const [target, maskTarget] = createTargetPair(stage.gpu, scene.widthPx, scene.heightPx);
  const pictures: ReferencePicture[] = [];
  for (const frames of scoredFrames(stage)) {
    if (stage.decals) await planDecals(stage, stage.decals, frames[0]);
    const renderer = await planReference(stage, config, frames);
    const output = await renderer.createOutput(target);
    const instrumented = await renderer.createOutput({ ...maskTarget, instrumented: true });
    for (const frame of frames) {
      await stage.world.legs.reach(frame);
      renderer.drawFrame(output, frame);
      const picture = await stage.gpu.readPixels(output.pass.target);
      renderer.redraw(instrumented);
      pictures.push(encodeReference(stage, picture, await stage.gpu.readPixels(instrumented.pass.target)));
    }
  }
  return pictures;
}

/** With the stage's own geometry, tier and texture format, so that it differs only by what the blend and its cache lose. */
export async function drawOwnReference(stage: Stage, config: Config, frame: number): Promise<Uint8Array> {
  const { gpu, scene } = stage;
  gpu.sharedConditions.HALF = false;
  const materials = await openReferenceArrays(gpu, stage.materialSet, stage.materials);
  const renderer = await planReference({ ...stage, materials }, config, [frame]);
  const output = await renderer.createOutput(createTargetPair(gpu, scene.widthPx, scene.heightPx)[0]);
  renderer.drawFrame(output, frame);
  return gpu.readPixels(output.pass.target);
}

/** In `tallies`, the sky's alpha is 0. */
export function encodeReference(
  { scene }: Stage,
  picture: Uint8Array,
  tallies: Uint8Array,
): ReferencePicture {
  const mask = new Uint8Array(tallies.length).fill(255);
  for (let at = 0; at < tallies.length; at += 4) if (tallies[at + 3] === 0) mask.fill(0, at, at + 3);
  const [png, maskPng] = [picture, mask].map((pixels) => encodePng(pixels, scene.widthPx, scene.heightPx));
  return { png, maskPng };
}

/** It blends the painted weights directly, with no shortcut. */
async function planReference(stage: Stage, config: Config, frames: number[]): Promise<Renderer> {
  const { gpu, world, decals, view } = stage;
  await world.satisfy(() => moveTo(stage, frames[0]));
  const coats = [...stage.coats, ...(decals ? [await createDecalCoat(gpu, world, decals, view)] : [])];
  const cliffs = config.cliffs === 'off' ? 'off' : 'triplanar';
  const renderer = new Renderer(
    { ...stage, coats, blend: reference },
    { ...config, vt: 'off', variants: [], controlMaps: 'atlas', cliffs },
  );
  await renderer.plan(frames[0], frames[frames.length - 1]);
  return renderer;
}

/** Finds the tiles that are near enough to show decals, as the virtual texture would. */
function planDecals(stage: Stage, { tiles, planned }: Decals, frame: number): Promise<void> {
  const { world, geometry, tier, view } = stage;
  const demand = new PageDemand(world.land, geometry, tier);
  const page = new PageSource();
  const want = (level: number, x: number, z: number): void => {
    if (page.locate(tier, level, x, z).logTexel > COARSEST_LOG) return;
    const tile = tiles.get(0, page.tile.x, page.tile.z);
    if (tile) planned.add(tileKey(0, tile.x, tile.z));
  };
  return world.satisfy(() => {
    moveTo(stage, frame);
    if (Number.isNaN(view.eyeM[1])) return;
    geometry.select(view);
    for (let tick = 0; tick < DEMAND_TICKS; tick++) demand.sweep(view, tick, { want });
  });
}

function moveTo({ craters, camera, view }: Stage, frame: number): void {
  craters?.advanceTo(frame);
  camera.place(view, frame);
}
