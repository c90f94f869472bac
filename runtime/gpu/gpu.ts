import type {
  Backend,
  Buffer,
  BufferKind,
  Mesh,
  Pass,
  Pipeline,
  Program,
  ProgramSpec,
  Region,
  Resources,
  Target,
  Texture,
  TextureSpec,
} from './backend.ts';
import { BufferPool } from './buffer-pool.ts';
import { attachmentBytes, textureBytes } from './bytes.ts';
import { imageBytes } from './formats.ts';
import { ShaderCompiler } from './shaders/compiler.ts';
import type { ShaderConstants, ShaderRequest } from './shaders/request.ts';
import { PassTimer } from './timer.ts';
import { type RingPipeline, UniformRing } from './uniform-ring.ts';

/** One being recorded, and up to three that a browser queues for the screen. */
export const SCREEN_FRAMES_IN_FLIGHT = 4;

/** Running totals of the work submitted. */
export interface WorkCounts {
  passes: number;
  drawCalls: number;
  triangles: number;
  uploadedBytes: number;
  /** Of attachments that passes load and store. */
  targetBytes: number;
  /** Between textures and buffers. */
  copiedBytes: number;
}

/** The graphics device, whichever API is behind it. It counts passes, draws and bytes. */
export class Gpu {
  /** Its `blockFormat` becomes that of the config. */
  readonly adapter: Backend['adapter'];
  readonly blockFormats: Backend['blockFormats'];
  readonly rowAlignment: number;
  readonly copiesLayers: boolean;
  readonly lacksHalf?: string;
  readonly timer: PassTimer;
  readonly work: WorkCounts = {
    passes: 0,
    drawCalls: 0,
    triangles: 0,
    uploadedBytes: 0,
    targetBytes: 0,
    copiedBytes: 0,
  };
  readonly bytesByPurpose: Record<string, number> = {};
  /** Passes of this name are counted but not drawn, which saves time in frames that are not read. */
  skippedPass: string | undefined;
  /** Conditions that hold in every shader made from now on. */
  sharedConditions: Record<string, boolean> = {};
  private skipping = false;
  private readonly programs = new Map<string, Promise<Program>>();
  private readonly uniformRing: UniformRing;
  private readonly bufferPool: BufferPool;
  /** Old images that the commands not yet submitted may still read. */
  private readonly retired: Texture[] = [];
  private readonly backend: Backend;
  private readonly compiler: ShaderCompiler;

  constructor(backend: Backend, constants: ShaderConstants = {}) {
    this.backend = backend;
    this.adapter = backend.adapter;
    this.blockFormats = backend.blockFormats;
    this.rowAlignment = backend.rowAlignment;
    this.copiesLayers = Boolean(backend.copyLayer);
    this.lacksHalf = backend.lacksHalf;
    this.timer = new PassTimer(backend);
    this.compiler = new ShaderCompiler(backend.language, constants);
    this.uniformRing = new UniformRing(backend);
    this.bufferPool = new BufferPool(backend);
    this.allowFramesInFlight(SCREEN_FRAMES_IN_FLIGHT);
  }

  get totalBytes(): number {
    return Object.values(this.bytesByPurpose).reduce((sum, bytes) => sum + bytes, 0);
  }

  /** From now on, a frame writes to no buffer that the `frames - 1` before it read. Spare copies are not counted. */
  allowFramesInFlight(frames: number): void {
    this.uniformRing.grow(frames);
    this.bufferPool.grow(frames);
  }

  createTexture(spec: TextureSpec): Texture {
    this.countBytes(spec.purpose, textureBytes(spec));
    return this.backend.createTexture(spec);
  }

  /** Gives a sampled texture a new, empty image of another size. Returns the old one, which lasts until `submit`. */
  recreateTexture(texture: Texture, spec: TextureSpec): Texture {
    const old = { ...texture };
    this.countBytes(old.spec.purpose, -textureBytes(old.spec));
    this.retired.push(old);
    Object.assign(texture, this.createTexture(spec));
    this.uniformRing.rebind(texture);
    return old;
  }

  writeTexture(texture: Texture, region: Region, texels: ArrayBufferView): void {
    this.work.uploadedBytes += texels.byteLength;
    this.backend.writeTexture(texture, region, texels);
  }

  copy(target: Target, attachment: number, x: number, y: number, texture: Texture, region: Region): void {
    this.work.copiedBytes += imageBytes(texture.spec.format, region.width, region.height);
    this.backend.copy(target, attachment, x, y, texture, region);
  }

  copyToBuffer(target: Target, rows: number, buffer: Buffer): void {
    this.work.copiedBytes += imageBytes('rgba32uint', target.width, rows);
    this.backend.copyToBuffer(target, rows, buffer);
  }

  copyFromBuffer(buffer: Buffer, byteOffset: number, texture: Texture, region: Region): void {
    this.work.copiedBytes += imageBytes(texture.spec.format, region.width, region.height);
    this.backend.copyFromBuffer(buffer, byteOffset, texture, region);
  }

  /** Only where `copiesLayers`. */
  copyLayer(from: Texture, fromLayer: number, to: Texture, toLayer: number): void {
    this.work.copiedBytes += textureBytes({ ...to.spec, layers: 1 });
    this.backend.copyLayer?.(from, fromLayer, to, toLayer);
  }

  createBuffer(kind: BufferKind, bytes: number): Buffer {
    this.countBytes('buffers', bytes);
    const buffer = this.backend.createBuffer(kind, bytes);
    if (kind === 'uniform') this.uniformRing.add(buffer);
    return buffer;
  }

  /** For a mesh's buffer, which no command since the last submit may have used. */
  destroyBuffer(buffer: Buffer): void {
    this.countBytes('buffers', -buffer.bytes);
    this.bufferPool.release(buffer);
  }

  /** Replaces the buffer's contents. Call it once between submits, before the draws that read them. */
  writeBuffer(buffer: Buffer, data: Uint8Array, bytes = data.byteLength): void {
    this.work.uploadedBytes += bytes;
    (buffer.kind === 'uniform' ? this.uniformRing : this.bufferPool).write(buffer, data, bytes);
  }

  createMesh(indices: number[], instances?: Buffer): Mesh {
    const padded = new Uint16Array(2 * Math.ceil(indices.length / 2));
    padded.set(indices);
    const buffer = this.createBuffer('index', padded.byteLength);
    this.writeBuffer(buffer, new Uint8Array(padded.buffer));
    return { indices: buffer, indexCount: indices.length, instances };
  }

  createTarget(colours: Texture[], depth?: Texture): Target {
    return this.backend.createTarget(colours, depth);
  }

  createScreen(width: number, height: number): Target {
    this.countBytes(
      'targets',
      imageBytes('rgba8unorm', width, height) + imageBytes('depth24plus', width, height),
    );
    return this.backend.createScreen(width, height);
  }

  createProgram(own: ShaderRequest, spec: Omit<ProgramSpec, 'shader'>): Promise<Program> {
    const request = this.withSharedConditions(own);
    const key = JSON.stringify([request, spec]);
    const program =
      this.programs.get(key) ??
      this.compiler.compile(request).then((shader) => this.backend.createProgram({ ...spec, shader }));
    this.programs.set(key, program);
    return program;
  }

  /** Ends the compiler's thread, so that it uses no CPU during the timed frames. */
  endCompiling(): void {
    this.compiler.stop();
  }

  bind(program: Program, resources: Resources): Pipeline {
    for (const { name, kind } of program.spec.shader.bindings) {
      if (kind !== 'sampler' && !(name in resources)) throw new Error(`Nothing is bound to \`${name}\``);
    }
    return this.uniformRing.bind(program, resources);
  }

  beginPass(pass: Pass): void {
    this.work.passes++;
    this.work.targetBytes += attachmentBytes(pass);
    this.skipping = pass.name === this.skippedPass;
    if (!this.skipping) this.backend.beginPass(pass, this.timer.claimSlot(pass.name));
  }

  draw(pipeline: Pipeline, mesh: Mesh, firstInstance: number, instanceCount: number): void {
    this.work.drawCalls++;
    this.work.triangles += (mesh.indexCount / 3) * instanceCount;
    if (!this.skipping)
      this.backend.draw(
        this.uniformRing.resolve(pipeline as RingPipeline),
        mesh,
        firstInstance,
        instanceCount,
      );
  }

  endPass(pass: Pass): void {
    if (!this.skipping) this.backend.endPass(pass);
  }

  submit(): void {
    this.backend.submit();
    this.uniformRing.nextFrame();
    this.bufferPool.nextFrame();
    while (this.retired.length > 0) this.backend.destroyTexture(this.retired.pop() as Texture);
  }

  fence(exact = false): Promise<void> {
    return this.backend.fence(exact);
  }

  /** Waits for the GPU, and throws if anything went wrong on it. */
  async finish(): Promise<void> {
    await this.backend.fence();
    this.backend.assertHealthy();
  }

  async readPixels(target: Target): Promise<Uint8Array> {
    const pixels = await this.backend.readPixels(target);
    this.backend.assertHealthy();
    return pixels;
  }

  destroy(): void {
    this.endCompiling();
    this.backend.destroy();
  }

  protected withSharedConditions(own: ShaderRequest): ShaderRequest {
    return { ...own, conditions: { ...this.sharedConditions, ...own.conditions } };
  }

  private countBytes(purpose: string, bytes: number): void {
    this.bytesByPurpose[purpose] = (this.bytesByPurpose[purpose] ?? 0) + bytes;
  }
}
