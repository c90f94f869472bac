import { isSoftware } from '../adapter.ts';
import {
  ATTRIBUTE_BYTES,
  type Backend,
  type BufferKind,
  type Mesh,
  type Pass,
  type ProgramSpec,
  type Region,
  type Resources,
  type TextureSpec,
  TIMER_SLOTS,
  UnsupportedError,
} from '../backend.ts';
import { preferredFormat } from '../choose-format.ts';
import { BLOCK_FORMATS, type BlockFormat, FORMATS, imageBytes, rowBytes } from '../formats.ts';
import { bind, createProgram, type WebGpuPipeline, type WebGpuProgram } from './programs.ts';
import {
  createBuffer,
  createTexture,
  readBack,
  type WebGpuBuffer,
  type WebGpuTarget,
  type WebGpuTexture,
} from './resources.ts';

const WANTED_FEATURES = [
  ...BLOCK_FORMATS.map((format) => `texture-compression-${format}` as const),
  'shader-f16',
  'timestamp-query',
] as const;
const ROW_ALIGNMENT = 256;

export async function openWebGpu(canvas: HTMLCanvasElement): Promise<Backend> {
  if (!('gpu' in navigator)) throw new UnsupportedError('This browser has no WebGPU');
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new UnsupportedError('This browser offers no WebGPU adapter');
  const requiredFeatures = WANTED_FEATURES.filter((feature) => adapter.features.has(feature));
  return new WebGpuBackend(await adapter.requestDevice({ requiredFeatures }), adapter.info, canvas);
}

class WebGpuBackend implements Backend {
  readonly language = 'wgsl';
  readonly adapter: Backend['adapter'];
  readonly blockFormats: BlockFormat[];
  readonly lacksHalf?: string;
  readonly rowAlignment = ROW_ALIGNMENT;
  private readonly device: GPUDevice;
  private readonly canvas: HTMLCanvasElement;
  private readonly timestamps: GPUQuerySet | undefined;
  private encoder: GPUCommandEncoder;
  private pass!: GPURenderPassEncoder;
  /** The pass's last, which need not be set again. */
  private bindGroup: GPUBindGroup | undefined;
  private fault: string | undefined;

  constructor(device: GPUDevice, info: GPUAdapterInfo, canvas: HTMLCanvasElement) {
    const name = info.description || `${info.vendor} ${info.architecture}`;
    this.blockFormats = BLOCK_FORMATS.filter((format) =>
      device.features.has(`texture-compression-${format}`),
    );
    this.adapter = {
      name,
      software: info.isFallbackAdapter || isSoftware(`${name} ${info.architecture}`),
      blockFormat: preferredFormat(this.blockFormats),
      timer: device.features.has('timestamp-query'),
    };
    if (!device.features.has('shader-f16')) this.lacksHalf = 'WebGPU has no shader-f16 here';
    this.device = device;
    this.canvas = canvas;
    this.encoder = device.createCommandEncoder();
    if (this.adapter.timer)
      this.timestamps = device.createQuerySet({ type: 'timestamp', count: 2 * TIMER_SLOTS });
    device.onuncapturederror = ({ error }): void => void (this.fault ??= error.message);
    void device.lost.then(({ message }) => (this.fault ??= `The GPU device was lost. ${message}`));
  }

  createTexture(spec: TextureSpec): WebGpuTexture {
    return createTexture(this.device, spec);
  }

  destroyTexture({ texture }: WebGpuTexture): void {
    texture.destroy();
  }

  writeTexture({ texture, spec }: WebGpuTexture, region: Region, texels: ArrayBufferView<ArrayBuffer>): void {
    const { blockPx } = FORMATS[spec.format];
    this.device.queue.writeTexture(
      { texture, mipLevel: region.mip, origin: [region.x, region.y, region.layer] },
      texels,
      { bytesPerRow: imageBytes(spec.format, region.width, 1) },
      [Math.max(region.width, blockPx), Math.max(region.height, blockPx)],
    );
  }

  copy(
    target: WebGpuTarget,
    attachment: number,
    x: number,
    y: number,
    to: WebGpuTexture,
    region: Region,
  ): void {
    this.encoder.copyTextureToTexture(
      { texture: target.colours[attachment].texture, origin: [x, y] },
      { texture: to.texture, mipLevel: region.mip, origin: [region.x, region.y, region.layer] },
      [region.width, region.height],
    );
  }

  copyToBuffer({ colours, width }: WebGpuTarget, rows: number, { buffer }: WebGpuBuffer): void {
    const bytesPerRow = imageBytes('rgba32uint', width, 1);
    this.encoder.copyTextureToBuffer({ texture: colours[0].texture }, { buffer, bytesPerRow }, [width, rows]);
  }

  copyFromBuffer({ buffer }: WebGpuBuffer, offset: number, to: WebGpuTexture, region: Region): void {
    this.encoder.copyBufferToTexture(
      { buffer, offset, bytesPerRow: rowBytes(to.spec.format, region.width, ROW_ALIGNMENT) },
      { texture: to.texture, mipLevel: region.mip, origin: [region.x, region.y, region.layer] },
      [region.width, region.height],
    );
  }

  copyLayer(from: WebGpuTexture, fromLayer: number, to: WebGpuTexture, toLayer: number): void {
    for (let mipLevel = 0; mipLevel < to.texture.mipLevelCount; mipLevel++) {
      const sizePx = Math.max(to.spec.width >> mipLevel, FORMATS[to.spec.format].blockPx);
      this.encoder.copyTextureToTexture(
        { texture: from.texture, mipLevel, origin: [0, 0, fromLayer] },
        { texture: to.texture, mipLevel, origin: [0, 0, toLayer] },
        [sizePx, sizePx],
      );
    }
  }

  createBuffer(kind: BufferKind, bytes: number): WebGpuBuffer {
    return createBuffer(this.device, kind, bytes);
  }

  destroyBuffer({ buffer }: WebGpuBuffer): void {
    buffer.destroy();
  }

  writeBuffer({ buffer }: WebGpuBuffer, data: Uint8Array<ArrayBuffer>, bytes: number): void {
    this.device.queue.writeBuffer(buffer, 0, data, 0, bytes);
  }

  createTarget(colours: WebGpuTexture[], depth: WebGpuTexture | undefined): WebGpuTarget {
    return { width: colours[0].spec.width, height: colours[0].spec.height, colours, depth };
  }

  createScreen(width: number, height: number): WebGpuTarget {
    Object.assign(this.canvas, { width, height });
    const canvas = this.canvas.getContext('webgpu') as GPUCanvasContext;
    canvas.configure({ device: this.device, format: 'rgba8unorm', alphaMode: 'opaque' });
    const depth = this.createTexture({ purpose: 'targets', format: 'depth24plus', width, height });
    return { width, height, colours: [], depth, canvas };
  }

  createProgram(spec: ProgramSpec): Promise<WebGpuProgram> {
    return createProgram(this.device, spec);
  }

  bind(program: WebGpuProgram, resources: Resources): WebGpuPipeline {
    return bind(this.device, program, resources);
  }

  beginPass(
    { name, target, colour, depth }: Omit<Pass, 'target'> & { target: WebGpuTarget },
    timerSlot: number | undefined,
  ): void {
    const views = target.canvas
      ? [target.canvas.getCurrentTexture().createView()]
      : target.colours.map(({ view }) => view);
    this.bindGroup = undefined;
    this.pass = this.encoder.beginRenderPass({
      label: name,
      colorAttachments: views.map((view) => ({ view, loadOp: colour.load, storeOp: colour.store })),
      depthStencilAttachment: depth &&
        target.depth && {
          view: target.depth.view,
          depthClearValue: 1,
          depthLoadOp: depth.load,
          depthStoreOp: depth.store,
        },
      timestampWrites:
        this.timestamps && timerSlot !== undefined
          ? {
              querySet: this.timestamps,
              beginningOfPassWriteIndex: 2 * timerSlot,
              endOfPassWriteIndex: 2 * timerSlot + 1,
            }
          : undefined,
    });
  }

  draw(
    { program, bindGroup }: WebGpuPipeline,
    mesh: Mesh,
    firstInstance: number,
    instanceCount: number,
  ): void {
    if (bindGroup !== this.bindGroup) {
      this.pass.setPipeline(program.pipeline);
      this.pass.setBindGroup(0, (this.bindGroup = bindGroup));
    }
    this.pass.setIndexBuffer((mesh.indices as WebGpuBuffer).buffer, 'uint16');
    if (mesh.instances) {
      const offset = firstInstance * program.spec.attributes.length * ATTRIBUTE_BYTES;
      this.pass.setVertexBuffer(0, (mesh.instances as WebGpuBuffer).buffer, offset);
    }
    if (mesh.vertices)
      this.pass.setVertexBuffer(mesh.instances ? 1 : 0, (mesh.vertices as WebGpuBuffer).buffer);
    this.pass.drawIndexed(mesh.indexCount, instanceCount);
  }

  endPass(): void {
    this.pass.end();
  }

  submit(): void {
    this.device.queue.submit([this.encoder.finish()]);
    this.encoder = this.device.createCommandEncoder();
  }

  async fence(): Promise<void> {
    await this.device.queue.onSubmittedWorkDone();
  }

  destroy(): void {
    this.device.destroy();
  }

  assertHealthy(): void {
    if (this.fault) throw new Error(this.fault);
  }

  async readPixels({ width, height, colours }: WebGpuTarget): Promise<Uint8Array> {
    const bytesPerRow = rowBytes('rgba8unorm', width, ROW_ALIGNMENT);
    const padded = await readBack(this.device, bytesPerRow * height, (encoder, buffer) =>
      encoder.copyTextureToBuffer({ texture: colours[0].texture }, { buffer, bytesPerRow }, [width, height]),
    );
    const pixels = new Uint8Array(width * height * 4);
    for (let row = 0; row < height; row++) {
      pixels.set(new Uint8Array(padded, row * bytesPerRow, width * 4), row * width * 4);
    }
    return pixels;
  }

  async readTimer(slots: number): Promise<number[] | null> {
    const size = slots * 2 * BigInt64Array.BYTES_PER_ELEMENT;
    const resolved = this.device.createBuffer({
      size,
      usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC,
    });
    const nanoseconds = new BigInt64Array(
      await readBack(this.device, size, (encoder, buffer) => {
        encoder.resolveQuerySet(this.timestamps as GPUQuerySet, 0, 2 * slots, resolved, 0);
        encoder.copyBufferToBuffer(resolved, 0, buffer, 0, size);
      }),
    );
    const passMs = Array.from(
      { length: slots },
      (_, slot) => Number(nanoseconds[2 * slot + 1] - nanoseconds[2 * slot]) / 1e6,
    );
    return passMs.some((ms) => ms < 0) ? null : passMs;
  }
}
