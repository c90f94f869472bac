import type { Buffer, Mesh, Pass, Pipeline, Program, Region, Target, Texture } from '../../../gpu/backend.ts';
import { InstanceBatches } from '../../../gpu/batches.ts';
import { type RealTimeFormat, FORMATS, imageBytes, rowBytes } from '../../../gpu/formats.ts';
import type { Gpu } from '../../../gpu/gpu.ts';
import { BLOCK_TARGET_TEXELS, PAGE_MIPS, SLOT_TEXELS, slotRegion } from '../layout.ts';
import { scratchX } from '../scratch.ts';

const TARGET_ROW_BYTES = imageBytes('rgba32uint', BLOCK_TARGET_TEXELS, 1);
/** `vertex` in blocks.wesl gives the layout. */
const ATTRIBUTES = ['float', 'uint'] as const;

/** One mip of one map, and the rows of the target that its blocks fill, counted from its page's first. */
interface Band {
  map: number;
  mip: number;
  firstRow: number;
  rows: number;
  blocksPerRow: number;
}

/**
 * Compresses pages on the GPU. Neither API can draw into a compressed texture, so the blocks are drawn as integers,
 * copied to a buffer and copied from there into the pool.
 */
export class PageCompressor {
  private readonly gpu: Gpu;
  private readonly format: RealTimeFormat;
  private readonly maps: Texture[];
  private readonly bands: Band[] = [];
  private readonly rowsPerPage: number = 0;
  private readonly pass: Pass;
  private readonly buffer: Buffer;
  private readonly batches: InstanceBatches;
  private readonly quad: Mesh;
  private readonly region: Region = { x: 0, y: 0, width: 0, height: 0, layer: 0, mip: 0 };
  /** By map, for each scratch target. */
  private readonly pipelines = new Map<Target, Pipeline[]>();
  private programs: Program[] = [];

  constructor(gpu: Gpu, format: RealTimeFormat, maps: Texture[], mostPages: number) {
    this.gpu = gpu;
    this.format = format;
    this.maps = maps;
    for (const [map, { spec }] of maps.entries()) {
      for (let mip = 0; mip < PAGE_MIPS; mip++) {
        const bytesPerRow = rowBytes(spec.format, SLOT_TEXELS >> mip, gpu.rowAlignment);
        const rows = Math.ceil((bytesPerRow * (SLOT_TEXELS >> mip)) / 4 / TARGET_ROW_BYTES);
        const blocksPerRow = bytesPerRow / FORMATS[spec.format].bytes;
        this.bands.push({ map, mip, firstRow: this.rowsPerPage, rows, blocksPerRow });
        this.rowsPerPage += rows;
      }
    }
    const size = { width: BLOCK_TARGET_TEXELS, height: mostPages * this.rowsPerPage };
    const blocks = gpu.createTexture({ purpose: 'pages', format: 'rgba32uint', ...size, renderable: true });
    const target = gpu.createTarget([blocks]);
    this.pass = { name: 'compress', target, colour: { load: 'clear', store: 'store' } };
    this.buffer = gpu.createBuffer('transfer', size.height * TARGET_ROW_BYTES);
    this.batches = new InstanceBatches(gpu, ATTRIBUTES.length, mostPages * this.bands.length);
    this.quad = gpu.createMesh([0, 2, 1, 1, 2, 3], this.batches.buffer);
  }

  async compile(): Promise<void> {
    const slots = { encoder: `cache/virtual/compress/${this.format}` };
    this.programs = await Promise.all(
      this.maps.map((_, map) =>
        this.gpu.createProgram(
          { root: 'cache/virtual/compress/blocks', slots, conditions: { BUMPS: map > 0 } },
          { attributes: ATTRIBUTES, colourFormats: ['rgba32uint'], depth: 'none' },
        ),
      ),
    );
  }

  /** Once between submits. */
  store(scratch: Target, slots: ArrayLike<number>, count: number): void {
    const { gpu, bands, batches, pass, buffer, rowsPerPage } = this;
    batches.clear();
    for (let column = 0; column < count; column++) for (const band of bands) this.addBand(column, band);
    batches.upload();
    const pipelines = this.pipelines.get(scratch) ?? this.bind(scratch);
    gpu.beginPass(pass);
    for (const map of batches.keys)
      gpu.draw(pipelines[map], this.quad, batches.firstOf(map), batches.countOf(map));
    gpu.endPass(pass);

    gpu.copyToBuffer(pass.target, count * rowsPerPage, buffer);
    for (let column = 0; column < count; column++) {
      for (const { map, mip, firstRow } of bands) {
        const byteOffset = (column * rowsPerPage + firstRow) * TARGET_ROW_BYTES;
        gpu.copyFromBuffer(buffer, byteOffset, this.maps[map], slotRegion(slots[column], mip, this.region));
      }
    }
  }

  private addBand(column: number, { map, mip, firstRow, rows, blocksPerRow }: Band): void {
    const { floats, words } = this.batches;
    const { height } = this.pass.target;
    const row = column * this.rowsPerPage + firstRow;
    const offset = this.batches.add(map);
    floats[offset] = 1 - (2 * row) / height;
    floats[offset + 1] = (2 * rows) / height;
    words[offset + 4] = row;
    words[offset + 5] = scratchX(column, mip);
    words[offset + 6] = (SLOT_TEXELS >> mip) / 4;
    words[offset + 7] = blocksPerRow;
  }

  private bind(scratch: Target): Pipeline[] {
    const [scratchColours, scratchBumps] = scratch.colours;
    const pipelines = this.programs.map((program) =>
      this.gpu.bind(program, { scratchColours, scratchBumps }),
    );
    this.pipelines.set(scratch, pipelines);
    return pipelines;
  }
}
