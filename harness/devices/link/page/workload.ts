import type { Gauge } from '../wire.ts';

/** The same short work before and after each trial. A phone that has slowed down takes longer over it. */

const SIDE_PX = 512;
/** Long beside a clock of 1 ms. The quickest of several batches is taken, since the first wake the clocks. */
const BATCH_MS = 40;
const BATCHES = 5;
const IDLE_FRAMES = 24;

const VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
const FRAGMENT = `#version 300 es
precision highp float;
out vec4 colour;
void main() {
  vec4 value = fract(gl_FragCoord.xyxy * vec4(0.011, 0.013, 0.017, 0.019));
  for (int step = 0; step < 128; step++) value = value.yzwx * value - 0.7;
  colour = value;
}`;

/** The least time that one unit took. */
function timeOf(work: (units: number) => void): number {
  const batchMs = (units: number): number => {
    const startMs = performance.now();
    work(units);
    return performance.now() - startMs;
  };
  let units = 1;
  for (batchMs(1); batchMs(units) < BATCH_MS && units < 2 ** 16;) units *= 2;
  return Math.max(Math.min(...Array.from({ length: BATCHES }, () => batchMs(units))), 0.001) / units;
}

function gaugeGpu(): Pick<Gauge, 'gpuMs' | 'renderer'> {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE_PX, height: SIDE_PX });
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  if (!gl) return { gpuMs: null, renderer: '' };
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  // Without blending, a tiled GPU would draw only the last pass.
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE);
  const gpuMs = timeOf((passes) => {
    for (let pass = 0; pass < passes; pass++) gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  });
  const renderer = gl.getParameter(
    gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return { gpuMs, renderer };
}

function gaugeCpu(): number {
  const state = Int32Array.of(1);
  return timeOf((units) => {
    for (let step = 0; step < units * 100_000; step++) state[0] = Math.imul(state[0], 1_664_525) + step;
  });
}

function clockStepMs(): number {
  const steps = Array.from({ length: 8 }, () => {
    const startMs = performance.now();
    let nowMs = startMs;
    while (nowMs === startMs) nowMs = performance.now();
    return nowMs - startMs;
  });
  return Math.min(...steps);
}

async function idleRateHz(): Promise<number> {
  const times: number[] = [];
  while (times.length <= IDLE_FRAMES) times.push(await new Promise<number>(requestAnimationFrame));
  const intervals = times.slice(1).map((time, index) => time - times[index]);
  return 1000 / Math.max(intervals.sort((a, b) => a - b)[IDLE_FRAMES / 2], 1);
}

export async function runGauge(isAwake: boolean): Promise<Gauge> {
  const timed = { ...gaugeGpu(), cpuMs: gaugeCpu() };
  const { platform } = navigator;
  return {
    ...timed,
    refreshHz: await idleRateHz(),
    clockMs: clockStepMs(),
    platform,
    isSecure: isSecureContext,
    isAwake,
  };
}
