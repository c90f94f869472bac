import type { Config } from '../config.ts';
import { PROP_TALLY } from '../props.ts';
import type { Renderer } from '../renderer.ts';
import { openStage } from '../stage.ts';
import { referenceStep } from '../surface/arrays/open.ts';
import { loadDecalSampler } from '../surface/decals/reference.ts';
import { ReferenceMaterials } from '../surface/reference/materials.ts';
import { checkByScore, checkPicture } from './correctness.ts';
import { expectPixel } from './expected.ts';
import { measureHeightError } from './height-error.ts';
import { Playback } from './playback.ts';
import { encodePng } from './png.ts';
import type { Correctness, Job, ReplayResult, ShotResult } from './protocol.ts';
import { scoreQuality } from './quality.ts';
import { drawOwnReference, encodeReference, lookOf, scoredFrames } from './reference.ts';

/** The per-pixel counters of a moving scene come from this many frames. Odd, so that the middle one is among them. */
const TALLIED_FRAMES = 9;

export async function runShot(
  { scene, frame }: Job<'shot'>,
  config: Config,
  canvas: HTMLCanvasElement,
): Promise<ShotResult> {
  const stage = await openStage(config, scene, canvas);
  const playback = await Playback.open(stage, config, frame);
  await playback.playTo(frame - 1);
  playback.resetCounters();
  await playback.playTo(frame);
  await playback.tally();
  const png = encodePng(await playback.picture(), scene.widthPx, scene.heightPx);
  const counters = { ...(await playback.counters()), ...(await measureHeightError(stage)) };
  return { adapter: stage.gpu.adapter, counters, png };
}

export async function runReplay(
  { scene, quick }: Job<'replay'>,
  config: Config,
  canvas: HTMLCanvasElement,
): Promise<ReplayResult> {
  const stage = await openStage(config, scene, canvas);
  const playback = await Playback.open(stage, config, scene.frames - 1);
  const middleFrame = Math.floor(scene.frames / 2);
  const spread = Array.from({ length: TALLIED_FRAMES }, (_, index) =>
    Math.floor((scene.frames * (index + 0.5)) / TALLIED_FRAMES),
  );
  const otherFrames = stage.camera.moves || stage.craters ? [...new Set(spread)] : [];
  const toPng = (pixels: Uint8Array): string => encodePng(pixels, scene.widthPx, scene.heightPx);
  const scored = scoredFrames(stage).flat();
  const framePngs = scored.map((): string | null => null);
  const playThrough = async (first: number, last: number): Promise<void> => {
    for (let frame = first; frame <= last; frame++) {
      await playback.playTo(frame);
      if (otherFrames.includes(frame)) await playback.tally();
      if (scored.includes(frame)) framePngs[scored.indexOf(frame)] = toPng(await playback.picture());
    }
  };

  await playThrough(0, middleFrame - 1);
  await playback.playTo(middleFrame);
  const terrainMask = await playback.tally();
  const picture = await playback.picture();
  const checked =
    !quick && stage.blend.mixAt && (await checkAgainstTwin(playback.renderer, picture, terrainMask));
  const heightError = quick ? {} : await measureHeightError(stage);
  await playThrough(middleFrame + 1, scene.frames - 1);
  const counters = { ...(await playback.counters()), ...heightError };

  const look = lookOf(config, stage.world.manifest);
  const played = { adapter: stage.gpu.adapter, counters, png: toPng(picture), framePngs, look };
  if (quick) return { ...played, correctness: null, quality: { psnrDb: null, ssim: null } };

  const ownReference = await drawOwnReference(stage, config, middleFrame);
  const quality = scoreQuality(picture, ownReference, terrainMask, scene.widthPx);
  const reference = encodeReference(stage, ownReference, terrainMask);
  return { ...played, correctness: checked || checkByScore(quality), quality, reference };
}

async function checkAgainstTwin(
  renderer: Renderer,
  picture: Uint8Array,
  tallies: Uint8Array,
): Promise<Correctness> {
  const { materialSet, materials: arrays, decals, scene, world } = renderer.stage;
  await world.satisfy(() => renderer.shading.askForCached?.());
  const materials = await ReferenceMaterials.load(materialSet, (id) =>
    referenceStep(materialSet, arrays, id),
  );
  if (decals) decals.sampler = await loadDecalSampler(decals.images);
  const isProp = (column: number, row: number): boolean =>
    PROP_TALLY.every((byte, channel) => tallies[4 * (row * scene.widthPx + column) + channel] === byte);
  return checkPicture(picture, scene.widthPx, (column, row) =>
    isProp(column, row) ? undefined : expectPixel(renderer, materials, column, row),
  );
}
