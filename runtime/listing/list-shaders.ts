import type { Config } from '../config.ts';
import { type BlockFormat, REAL_TIME_FORMATS } from '../gpu/formats.ts';
import { ShaderCompiler } from '../gpu/shaders/compiler.ts';
import type { Shader, ShaderRequest } from '../gpu/shaders/request.ts';
import { progress } from '../progress.ts';
import { Renderer } from '../renderer.ts';
import { SHADER_CONSTANTS } from '../shader-constants.ts';
import { openStageOn } from '../stage.ts';
import { Downloads } from '../world/download.ts';
import type { CameraScript } from '../world/scene.ts';
import { DryGpu } from './dry-gpu.ts';
import { nameOf } from './names.ts';

/** The renderer asks for them itself. With no route to plan for, it asks for every class. */
async function requestsOf(config: Config, worldId: string, format: BlockFormat): Promise<ShaderRequest[]> {
  const named = REAL_TIME_FORMATS.filter((each) => each === config.pageCompression);
  const gpu = new DryGpu(format, { blockFormats: [format, ...named] });
  const camera = { at: 'centre', fovDeg: 50 } as CameraScript;
  const stage = await openStageOn(
    gpu,
    { ...config, textureFormat: format },
    { worldId, camera, frames: 1, widthPx: 1, heightPx: 1 },
  );
  stage.world.streaming = true;
  const renderer = new Renderer(stage, config);
  await renderer.shading.compile?.();
  const previous = gpu.createTexture({ purpose: 'targets', format: 'rgba8unorm', width: 1, height: 1 });
  await renderer.createOutput({ target: gpu.createTarget([previous]), previous });
  return gpu.requests;
}

/** The text of every shader that a config's timed frames can draw with on any device, by file name. */
export async function listShaders(config: Config, worldId: string): Promise<Record<string, string>> {
  Downloads.skipAll();
  // Only the pages' encoder depends on the format.
  const pageFormat = { auto: undefined, bc: 'bc', etc2: 'etc2', astc: 'etc2' }[config.textureFormat];
  const formats = REAL_TIME_FORMATS.filter((format) => format === (pageFormat ?? format));
  const asked = await Promise.all(formats.map((format) => requestsOf(config, worldId, format)));
  const requests = new Map(asked.flat().map((request) => [JSON.stringify(request), request]));

  const compiler = new ShaderCompiler(config.api === 'webgl2' ? 'glsl' : 'wgsl', SHADER_CONSTANTS);
  // A condition that a shader does not read can make two requests for one text.
  const byText = new Map<string, { request: ShaderRequest; shader: Shader }>();
  for (const request of requests.values()) {
    const shader = await compiler.compile(request);
    if (!byText.has(shader.wgsl)) byText.set(shader.wgsl, { request, shader });
    progress.steps++;
  }
  compiler.stop();

  const distinct = [...byText.values()].map(({ request }) => request);
  const files: Record<string, string> = {};
  for (const { request, shader } of byText.values()) {
    const name = nameOf(request, distinct);
    if (shader.glsl) {
      files[`${name}.vert`] = shader.glsl.vertex;
      files[`${name}.frag`] = shader.glsl.fragment;
    } else files[`${name}.wgsl`] = shader.wgsl;
  }
  return files;
}
