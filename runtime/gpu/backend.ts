import type { Adapter } from './adapter.ts';
import type { TextureFormat, BlockFormat } from './formats.ts';
import type { Shader } from './shaders/request.ts';

/** The device lacks something that the job needs, so trying again cannot help. */
export class UnsupportedError extends Error {}

/** What a texture's memory is counted under. */
export type Purpose = 'materials' | 'pages' | 'control' | 'ground' | 'ecology' | 'decals' | 'targets';

export interface TextureSpec {
  purpose: Purpose;
  format: TextureFormat;
  width: number;
  height: number;
  /** Present for an array texture. */
  layers?: number;
  mips?: number;
  /** Present for a filtered texture. A shader reaches its sampler as `<name>Sampler`. */
  sampler?: { wrap: 'repeat' | 'clamp'; anisotropy: number };
  renderable?: boolean;
  /** `copyLayer` may read it. */
  copyable?: boolean;
}

export interface Texture {
  readonly spec: TextureSpec;
}

export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
  layer: number;
  mip: number;
}

export type BufferKind = 'uniform' | 'index' | 'vertex' | 'instance' | 'transfer';

export interface Buffer {
  readonly kind: BufferKind;
  readonly bytes: number;
}

/** Rows run from the top on both APIs. */
export interface Target {
  readonly width: number;
  readonly height: number;
  /** Empty for the screen. */
  readonly colours: readonly Texture[];
}

export interface Pass {
  name: string;
  target: Target;
  colour: { load: 'clear' | 'load'; store: 'store' | 'discard' };
  depth?: { load: 'clear' | 'load'; store: 'store' | 'discard' };
}

export type VertexWords = 1 | 2 | 3 | 4;

export interface ProgramSpec {
  shader: Shader;
  /** Each attribute is four 32-bit values per instance, at locations from 0. */
  attributes: readonly ('float' | 'uint')[];
  /** The 32-bit words of each of `Mesh.vertices`. They arrive as a `vec4u`, at the location after the attributes. */
  vertexWords?: VertexWords;
  colourFormats: readonly TextureFormat[];
  /**
   * Tests with less-or-equal. `ignore` is for a pass that has a depth buffer, and `none` for one that has not.
   * Back faces, which wind clockwise, are always culled.
   */
  depth: 'write' | 'test' | 'ignore' | 'none';
  /** Of the pass's depth buffer, if not `depth24plus`. */
  depthFormat?: 'depth16unorm';
  /** Each target's colour is mixed in by that target's own alpha, and the alpha it holds is left alone. */
  alphaBlend?: boolean;
  /** Every channel is added to what the target holds. */
  additive?: boolean;
}

export interface Program {
  readonly spec: ProgramSpec;
}

/** Textures and uniform buffers, by their names in the shader. */
export type Resources = Record<string, Texture | Buffer>;

/** A program with its resources. */
export interface Pipeline {
  readonly program: Program;
}

/** Triangles of 16-bit indices. Without `vertices`, the vertex shader makes its own from them. */
export interface Mesh {
  indices: Buffer;
  indexCount: number;
  vertices?: Buffer;
  instances?: Buffer;
}

export const ATTRIBUTE_BYTES = 16;
export const TIMER_SLOTS = 2048;

/** What each graphics API implements. Everything else uses it through `Gpu`. */
export interface Backend {
  readonly adapter: Adapter & { blockFormat: BlockFormat };
  readonly language: 'wgsl' | 'glsl';
  /** The block formats that the device can sample. */
  readonly blockFormats: readonly BlockFormat[];
  /** Why its shaders cannot compute in 16 bits, if they cannot. */
  readonly lacksHalf?: string;
  /** In bytes: where `copyFromBuffer` expects each row of blocks to start. */
  readonly rowAlignment: number;
  createTexture(spec: TextureSpec): Texture;
  destroyTexture(texture: Texture): void;
  writeTexture(texture: Texture, region: Region, texels: ArrayBufferView): void;
  /** Copies from `target`'s colour attachment, starting at (x, y). */
  copy(target: Target, attachment: number, x: number, y: number, texture: Texture, region: Region): void;
  /** Copies the first rows of an `rgba32uint` target, whose width is a multiple of 16, to a transfer buffer. */
  copyToBuffer(target: Target, rows: number, buffer: Buffer): void;
  /** Fills a region of a compressed array texture from a transfer buffer. */
  copyFromBuffer(buffer: Buffer, byteOffset: number, texture: Texture, region: Region): void;
  /** Copies every mip of a layer between square arrays of one size. WebGL2 cannot, if they are compressed. */
  copyLayer?(from: Texture, fromLayer: number, to: Texture, toLayer: number): void;
  createBuffer(kind: BufferKind, bytes: number): Buffer;
  destroyBuffer(buffer: Buffer): void;
  writeBuffer(buffer: Buffer, data: Uint8Array, bytes: number): void;
  createTarget(colours: Texture[], depth: Texture | undefined): Target;
  /** The page's canvas as `rgba8unorm` with depth. */
  createScreen(width: number, height: number): Target;
  createProgram(spec: ProgramSpec): Promise<Program>;
  bind(program: Program, resources: Resources): Pipeline;
  beginPass(pass: Pass, timerSlot: number | undefined): void;
  draw(pipeline: Pipeline, mesh: Mesh, firstInstance: number, instanceCount: number): void;
  endPass(pass: Pass): void;
  submit(): void;
  /** Resolves when the GPU has done everything submitted so far. `exact` may spend a core to resolve at once. */
  fence(exact?: boolean): Promise<void>;
  /** Throws if the device was lost or any call was invalid. It may stall, so keep it out of timed frames. */
  assertHealthy(): void;
  /** The first colour attachment, which must be `rgba8unorm`. */
  readPixels(target: Target): Promise<Uint8Array>;
  /** Milliseconds for the first `slots` timed passes, or null if the timer was disturbed. */
  readTimer(slots: number): Promise<number[] | null>;
  /** Frees everything at once. */
  destroy(): void;
}
