import { isSoftware } from '../adapter.ts';
import {
  type Backend,
  type BufferKind,
  type Mesh,
  type Pass,
  type ProgramSpec,
  type Region,
  type Resources,
  type TextureSpec,
  UnsupportedError,
} from '../backend.ts';
import { preferredFormat } from '../choose-format.ts';
import type { BlockFormat } from '../formats.ts';
import { DrawState } from './draw-state.ts';
import { enableBlockFormats, whyNoMediump } from './features.ts';
import { pollUntil, waitForGpu } from './poll.ts';
import { bind, createProgram, type GlPipeline, type GlProgram } from './programs.ts';
import {
  bindForUpload,
  copyFromBuffer,
  createBuffer,
  createTarget,
  createTexture,
  type GlBuffer,
  type GlTarget,
  type GlTexture,
  writeTexture,
} from './resources.ts';

type Gl = WebGL2RenderingContext;

// From EXT_disjoint_timer_query_webgl2.
const TIME_ELAPSED = 0x88bf;
const GPU_DISJOINT = 0x8fbb;

const INTEGER_ZEROS = new Uint32Array(4);

export function openWebGl2(canvas: HTMLCanvasElement): Backend {
  const gl = canvas.getContext('webgl2', {
    alpha: false,
    antialias: false,
    powerPreference: 'high-performance',
  });
  if (!gl) throw new UnsupportedError('This browser has no WebGL2');
  return new WebGl2Backend(gl, canvas);
}

class WebGl2Backend implements Backend {
  readonly language = 'glsl';
  readonly adapter: Backend['adapter'];
  readonly blockFormats: BlockFormat[];
  readonly lacksHalf?: string;
  readonly rowAlignment = 1;
  private readonly gl: Gl;
  private readonly canvas: HTMLCanvasElement;
  private readonly state: DrawState;
  private readonly queries: WebGLQuery[] = [];
  private timing = false;

  constructor(gl: Gl, canvas: HTMLCanvasElement) {
    const debugInfo = gl.getExtension('WEBGL_debug_renderer_info');
    const name = String(gl.getParameter(debugInfo?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
    const timer = gl.getExtension('EXT_disjoint_timer_query_webgl2') !== null;
    this.blockFormats = enableBlockFormats(gl);
    this.adapter = {
      name,
      software: isSoftware(name),
      blockFormat: preferredFormat(this.blockFormats),
      timer,
    };
    this.lacksHalf = whyNoMediump(gl);
    this.gl = gl;
    this.canvas = canvas;
    this.state = new DrawState(gl);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    // Reading the flag clears whatever happened before this page.
    if (timer) gl.getParameter(GPU_DISJOINT);
  }

  createTexture(spec: TextureSpec): GlTexture {
    if ((spec.sampler?.anisotropy ?? 1) > 1 && !this.gl.getExtension('EXT_texture_filter_anisotropic')) {
      // A lost context has no extensions either.
      this.assertHealthy();
      throw new UnsupportedError('WebGL2 has no anisotropic filtering here; use tier=low');
    }
    return createTexture(this.gl, spec);
  }

  destroyTexture({ texture }: GlTexture): void {
    this.gl.deleteTexture(texture);
  }

  writeTexture(texture: GlTexture, region: Region, texels: ArrayBufferView): void {
    writeTexture(this.gl, texture, region, texels);
  }

  copy(target: GlTarget, attachment: number, x: number, y: number, to: GlTexture, region: Region): void {
    const { gl } = this;
    const { mip, layer, width, height } = region;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target.framebuffer);
    gl.readBuffer(gl.COLOR_ATTACHMENT0 + attachment);
    bindForUpload(gl, to);
    if (to.spec.layers)
      gl.copyTexSubImage3D(to.dimension, mip, region.x, region.y, layer, x, y, width, height);
    else gl.copyTexSubImage2D(to.dimension, mip, region.x, region.y, x, y, width, height);
  }

  copyToBuffer({ framebuffer, width }: GlTarget, rows: number, { buffer }: GlBuffer): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.readBuffer(gl.COLOR_ATTACHMENT0);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.readPixels(0, 0, width, rows, gl.RGBA_INTEGER, gl.UNSIGNED_INT, 0);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  }

  copyFromBuffer(buffer: GlBuffer, byteOffset: number, texture: GlTexture, region: Region): void {
    copyFromBuffer(this.gl, buffer, byteOffset, texture, region);
  }

  createBuffer(kind: BufferKind, bytes: number): GlBuffer {
    return createBuffer(this.gl, kind, bytes);
  }

  destroyBuffer({ buffer }: GlBuffer): void {
    this.gl.deleteBuffer(buffer);
  }

  writeBuffer({ buffer, bindPoint }: GlBuffer, data: Uint8Array, bytes: number): void {
    // To WebGL, a length of 0 means all of it.
    if (bytes === 0) return;
    this.gl.bindBuffer(bindPoint, buffer);
    this.gl.bufferSubData(bindPoint, 0, data, 0, bytes);
  }

  createTarget(colours: GlTexture[], depth: GlTexture | undefined): GlTarget {
    return createTarget(this.gl, colours, depth);
  }

  createScreen(width: number, height: number): GlTarget {
    Object.assign(this.canvas, { width, height });
    const { drawingBufferWidth, drawingBufferHeight } = this.gl;
    if (drawingBufferWidth !== width || drawingBufferHeight !== height) {
      throw new UnsupportedError(
        `The canvas is limited to ${drawingBufferWidth}x${drawingBufferHeight} here`,
      );
    }
    // The compositor turns the picture upright, which costs no pass of ours.
    this.canvas.style.transform = 'scaleY(-1)';
    return { width, height, colours: [], framebuffer: null };
  }

  async createProgram(spec: ProgramSpec): Promise<GlProgram> {
    return createProgram(this.gl, spec);
  }

  bind(program: GlProgram, resources: Resources): GlPipeline {
    return bind(program, resources);
  }

  beginPass({ target, colour, depth }: Pass & { target: GlTarget }, timerSlot: number | undefined): void {
    const { gl } = this;
    this.timing = timerSlot !== undefined;
    if (timerSlot !== undefined) gl.beginQuery(TIME_ELAPSED, (this.queries[timerSlot] = gl.createQuery()));
    this.state.beginPass();
    gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
    gl.viewport(0, 0, target.width, target.height);
    gl.depthMask(true);
    // `clear` refuses an integer target.
    const integers = target.colours[0]?.spec.format === 'rgba32uint';
    if (integers && colour.load === 'clear') gl.clearBufferuiv(gl.COLOR, 0, INTEGER_ZEROS);
    const cleared =
      (colour.load === 'clear' && !integers ? gl.COLOR_BUFFER_BIT : 0) |
      (depth?.load === 'clear' ? gl.DEPTH_BUFFER_BIT : 0);
    if (cleared !== 0) gl.clear(cleared);
  }

  draw(pipeline: GlPipeline, mesh: Mesh, firstInstance: number, instanceCount: number): void {
    const { gl, state } = this;
    state.usePipeline(pipeline);
    state.useMesh(mesh, pipeline.program.spec, firstInstance);
    gl.drawElementsInstanced(gl.TRIANGLES, mesh.indexCount, gl.UNSIGNED_SHORT, 0, instanceCount);
  }

  endPass({ target, colour, depth }: Pass & { target: GlTarget }): void {
    const { gl } = this;
    const discarded: number[] =
      colour.store === 'discard' ? target.colours.map((_, index) => gl.COLOR_ATTACHMENT0 + index) : [];
    if (depth?.store === 'discard') discarded.push(target.framebuffer ? gl.DEPTH_ATTACHMENT : gl.DEPTH);
    if (discarded.length > 0) gl.invalidateFramebuffer(gl.FRAMEBUFFER, discarded);
    if (this.timing) gl.endQuery(TIME_ELAPSED);
  }

  submit(): void {
    this.gl.flush();
  }

  fence(exact?: boolean): Promise<void> {
    return waitForGpu(this.gl, exact);
  }

  destroy(): void {
    this.gl.getExtension('WEBGL_lose_context')?.loseContext();
  }

  assertHealthy(): void {
    if (this.gl.isContextLost()) throw new Error('The WebGL context was lost');
    const error = this.gl.getError();
    if (error !== this.gl.NO_ERROR) throw new Error(`WebGL reported error 0x${error.toString(16)}`);
  }

  async readPixels({ width, height, framebuffer }: GlTarget): Promise<Uint8Array> {
    const { gl } = this;
    const pixels = new Uint8Array(width * height * 4);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.readBuffer(gl.COLOR_ATTACHMENT0);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }

  async readTimer(slots: number): Promise<number[] | null> {
    const { gl } = this;
    const queries = this.queries.slice(0, slots);
    await pollUntil(() =>
      queries.every((query) => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE) !== false),
    );
    if (gl.getParameter(GPU_DISJOINT)) return null;
    return queries.map((query) => Number(gl.getQueryParameter(query, gl.QUERY_RESULT)) / 1e6);
  }
}
