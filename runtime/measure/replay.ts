import { reference } from '../blend/reference/reference.ts';
import type { Config } from '../config.ts';
import { PROP_TALLY } from '../props.ts';
import { Renderer } from '../renderer.ts';
import { openStage, type Stage } from '../stage.ts';
import { openReferenceArrays, referenceStep } from '../surface/arrays/open.ts';
import { createDecalCoat } from '../surface/decals/coat.ts';
import { loadDecalSampler } from '../surface/decals/reference.ts';
import { ReferenceMaterials } from '../surface/reference/materials.ts';
import { checkPicture } from './correctness.ts';
import { expectPixel } from './expected.ts';
import { measureHeightError } from './height-error.ts';
import { Playback } from './playback.ts';
import { encodePng } from './png.ts';
import type { Job, ReplayResult, ShotResult } from './protocol.ts';
import { scoreQuality } from './quality.ts';
import { createTargetPair } from './targets.ts';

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
  { scene }: Job<'replay'>,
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
  const tallyEach = async (frames: number[]): Promise<void> => {
    for (const frame of frames) {
      await playback.playTo(frame);
      await playback.tally();
    }
  };

  await tallyEach(otherFrames.filter((frame) => frame < middleFrame));
  await playback.playTo(middleFrame);
  const terrainMask = await playback.tally();
  const picture = await playback.picture();
  const materials = await ReferenceMaterials.load(stage.materialSet, (material) =>
    referenceStep(stage.materialSet, stage.materials, material),
  );
  if (stage.decals) stage.decals.sampler = await loadDecalSampler(stage.decals.images);
  const isProp = (column: number, row: number): boolean =>
    PROP_TALLY.every((byte, channel) => terrainMask[4 * (row * scene.widthPx + column) + channel] === byte);
  const correctness = checkPicture(picture, scene.widthPx, (column, row) =>
    isProp(column, row) ? undefined : expectPixel(playback.renderer, materials, column, row),
  );
  const heightError = await measureHeightError(stage);
  await tallyEach(otherFrames.filter((frame) => frame > middleFrame));
  await playback.playTo(scene.frames - 1);
  const counters = { ...(await playback.counters()), ...heightError };
  const referencePicture = await drawReference(stage, config, middleFrame);
  const toPng = (pixels: Uint8Array): string => encodePng(pixels, scene.widthPx, scene.heightPx);

  return {
    adapter: stage.gpu.adapter,
    counters,
    correctness,
    quality: scoreQuality(picture, referencePicture, terrainMask, scene.widthPx),
    png: toPng(picture),
    reference: { png: toPng(referencePicture), maskPng: toPng(whiteWhereCovered(terrainMask)) },
  };
}

function whiteWhereCovered(pixels: Uint8Array): Uint8Array {
  const mask = new Uint8Array(pixels.length).fill(255);
  for (let at = 0; at < pixels.length; at += 4) if (pixels[at + 3] === 0) mask.fill(0, at, at + 3);
  return mask;
}

/** The same view, geometry, tier and look, with the painted weights blended directly and no shortcut. */
async function drawReference(stage: Stage, config: Config, frame: number): Promise<Uint8Array> {
  const cliffs = config.cliffs === 'off' ? 'off' : 'triplanar';
  stage.gpu.sharedConditions.HALF = false;
  stage.craters?.advanceTo(frame);
  stage.camera.place(stage.view, frame);
  const coats = [
    ...stage.coats,
    ...(stage.decals ? [createDecalCoat(stage.gpu, stage.decals, stage.view)] : []),
  ];
  const materials = await openReferenceArrays(stage.gpu, stage.materialSet, stage.materials);
  const renderer = new Renderer(
    { ...stage, coats, materials },
    { ...config, vt: 'off', variants: [], controlMaps: 'atlas', cliffs },
    reference,
  );
  await renderer.plan(frame, frame);
  const output = await renderer.createOutput(
    createTargetPair(stage.gpu, stage.scene.widthPx, stage.scene.heightPx)[0],
  );
  renderer.drawFrame(output, frame);
  return stage.gpu.readPixels(output.pass.target);
}
