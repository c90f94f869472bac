/** The real renderer and baker in Node, on a GPU that draws nothing. It tells what frames upload and keep resident. */
import Fastify from 'fastify';
import { Baker, defaultCacheDir } from '../../../bake/routes.ts';
import { type Config, resolveConfig } from '../../../runtime/config.ts';
import { DryGpu } from '../../../runtime/listing/dry-gpu.ts';
import type { Scene } from '../../../runtime/measure/protocol.ts';
import { createTargetPair } from '../../../runtime/measure/targets.ts';
import { Renderer } from '../../../runtime/renderer.ts';
import { openStageOn } from '../../../runtime/stage.ts';

export const AT_POI: Scene['camera'] = {
  at: 'poi',
  heightM: 1.7,
  headingDeg: 0,
  pitchDeg: -8,
  fovDeg: 50,
  speedMps: 0,
  turnDegPerS: 0,
};

/** Whatever `own` leaves out of the back end does nothing. */
export function dryGpu(own = {}) {
  return new DryGpu('bc', { blockFormats: ['bc'], rowAlignment: 256, ...own });
}

/** Every buffer that properties, maps and sets lead to from `root`. */
export function heldBuffers(root: object): ArrayBuffer[] {
  const found = new Set<object>([root]);
  for (const holder of found) {
    const held = ArrayBuffer.isView(holder)
      ? [holder.buffer]
      : holder instanceof Map || holder instanceof Set
        ? [...holder.keys(), ...holder.values()]
        : Object.values(holder);
    for (const value of held) if (value && typeof value === 'object') found.add(value);
  }
  return [...found].filter((value) => value instanceof ArrayBuffer);
}

/** It takes the place of `fetch` until it is closed. */
export async function openDryRun() {
  const baker = new Baker({ cacheDir: defaultCacheDir() });
  const app = Fastify();
  await app.register(baker.routes);
  const world = await baker.addWorld({ seed: 1 });
  const realFetch = globalThis.fetch;
  Object.assign(globalThis, {
    isSecureContext: false,
    async fetch(path: string) {
      const { rawPayload, statusCode } = await app.inject(path);
      return new Response(rawPayload as Uint8Array<ArrayBuffer>, { status: statusCode });
    },
  });

  return {
    world,
    /** Plans and settles a scene, and gives its stage and a function that plays a frame. */
    async open(switches: Partial<Config>, { camera, ...scene }: Partial<Scene>, backend = {}, legs = {}) {
      const config = resolveConfig(switches);
      const whole = { worldId: world.id, frames: 1, widthPx: 2400, heightPx: 1080, ...scene };
      const gpu = dryGpu({ ...(config.api === 'webgl2' && { copyLayer: false }), ...backend });
      const stage = await openStageOn(gpu, config, { ...whole, camera: { ...AT_POI, ...camera } });
      Object.assign(stage.world.legs, legs);
      const renderer = new Renderer(stage, config);
      await renderer.plan(0, whole.frames - 1);
      const output = await renderer.createOutput(
        createTargetPair(stage.gpu, whole.widthPx, whole.heightPx)[0],
      );
      await renderer.settle(output, 0);
      return { stage, renderer, output, play: (frame: number) => renderer.drawFrame(output, frame) };
    },
    async close() {
      globalThis.fetch = realFetch;
      await baker.close();
    },
  };
}
