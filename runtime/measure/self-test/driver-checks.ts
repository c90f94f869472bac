import type { Resources, TextureSpec } from '../../gpu/backend.ts';
import type { Gpu } from '../../gpu/gpu.ts';
import { decodeBlock } from '../../surface/blocks/decode.ts';
import { BLOCK_BYTES } from '../../surface/format.ts';
import { TEXTURE_FORMATS } from '../../surface/materials.ts';
import type { DriverCheck } from '../protocol.ts';

const SIZE_PX = 4;
const PIXELS = SIZE_PX * SIZE_PX;
const WHOLE = { x: 0, y: 0, width: SIZE_PX, height: SIZE_PX, layer: 0, mip: 0 };
const PLAIN = { purpose: 'control', width: SIZE_PX, height: SIZE_PX } as const;
const ARRAY = { ...PLAIN, layers: SIZE_PX, sampler: { wrap: 'repeat', anisotropy: 1 } } as const;

/** Most random ASTC blocks are invalid. With the next bit set, this begins one of 4 × 4 two-bit weights between two RGBA colours. */
const ASTC_HEADER = [0x42, 0x80];

interface Check {
  name: string;
  condition: string;
  /** In 8-bit steps. */
  tolerance: number;
  prepare(gpu: Gpu): { resources: Resources; expected: Uint8Array };
}

/** Pseudo-random bytes, so that a wrong row, layer or channel cannot match by chance. */
function scrambled(length: number): Uint8Array<ArrayBuffer> {
  return Uint8Array.from({ length }, (_, index) => Math.imul(index + 1, 0x9e3779b1) >>> 24);
}

function integerCheck(format: 'r16uint' | 'r32uint'): Check {
  return {
    name: `integer textures (${format})`,
    condition: 'INTEGERS',
    tolerance: 0,
    prepare(gpu) {
      const words = new Uint32Array(scrambled(4 * PIXELS).buffer);
      const texels = format === 'r16uint' ? Uint16Array.from(words) : words;
      const integers = gpu.createTexture({ ...PLAIN, format });
      gpu.writeTexture(integers, WHOLE, texels);
      return { resources: { integers }, expected: new Uint8Array(Uint32Array.from(texels).buffer) };
    },
  };
}

const CHECKS: Check[] = [
  {
    name: 'gradient sampling',
    condition: 'GRADIENTS',
    tolerance: 16,
    // Each mip of each layer is one colour. A pixel's column asks for a mip, and its row for a layer.
    prepare(gpu) {
      const spec: TextureSpec = { ...ARRAY, format: 'rgba8unorm', width: 8, height: 8, mips: SIZE_PX };
      const colours = gpu.createTexture(spec);
      const expected = scrambled(4 * PIXELS);
      for (let pixel = 0; pixel < PIXELS; pixel++) {
        const [mip, layer] = [pixel % SIZE_PX, Math.floor(pixel / SIZE_PX)];
        const size = spec.width >> mip;
        const texels = Uint8Array.from(
          { length: 4 * size * size },
          (_, byte) => expected[4 * pixel + (byte % 4)],
        );
        gpu.writeTexture(colours, { ...WHOLE, width: size, height: size, layer, mip }, texels);
      }
      return { resources: { colours }, expected };
    },
  },
  integerCheck('r16uint'),
  integerCheck('r32uint'),
  {
    name: 'vertex fetch',
    condition: 'VERTEX_FETCH',
    tolerance: 1,
    // The result is the fractional part of a large height, which half precision would lose.
    prepare(gpu) {
      const fractions = scrambled(PIXELS).map((byte) => byte | 1);
      const heights = gpu.createTexture({ ...PLAIN, format: 'r32float' });
      gpu.writeTexture(
        heights,
        WHOLE,
        Float32Array.from(fractions, (fraction) => 2000 + fraction / 256),
      );
      return {
        resources: { heights },
        expected: Uint8Array.from({ length: 4 * PIXELS }, (_, byte) => fractions[byte >> 2]),
      };
    },
  },
  {
    name: 'compressed arrays',
    condition: 'COMPRESSED',
    // BC lets a decoder's interpolation stray by 3% of the span between a block's end colours.
    tolerance: 10,
    // Each layer is one block, and each row of the picture is that row of its own layer.
    prepare(gpu) {
      const { blockFormat } = gpu.adapter;
      const colours = gpu.createTexture({ ...ARRAY, format: TEXTURE_FORMATS[blockFormat].normal });
      const blocks = scrambled(SIZE_PX * BLOCK_BYTES);
      for (let at = 0; blockFormat === 'astc' && at < blocks.length; at += BLOCK_BYTES)
        blocks.set([...ASTC_HEADER, blocks[at + 2] | 1], at);
      const expected = new Uint8Array(4 * PIXELS);
      const decoded = new Uint8Array(4 * PIXELS);
      for (let layer = 0; layer < SIZE_PX; layer++) {
        gpu.writeTexture(
          colours,
          { ...WHOLE, layer },
          blocks.subarray(layer * BLOCK_BYTES, (layer + 1) * BLOCK_BYTES),
        );
        decodeBlock(blockFormat, blocks, layer * BLOCK_BYTES, decoded);
        expected.set(decoded.subarray(4 * SIZE_PX * layer, 4 * SIZE_PX * (layer + 1)), 4 * SIZE_PX * layer);
      }
      return { resources: { colours }, expected };
    },
  },
];

async function faultOf(gpu: Gpu, { condition, tolerance, prepare }: Check): Promise<string | null> {
  const program = await gpu.createProgram(
    { root: 'measure/self-test/driver-checks', conditions: { [condition]: true } },
    { attributes: ['uint'], colourFormats: ['rgba8unorm'], depth: 'none' },
  );
  const { resources, expected } = prepare(gpu);
  const places = Uint32Array.from(
    Array.from({ length: PIXELS }, (_, pixel) => [pixel % SIZE_PX, Math.floor(pixel / SIZE_PX), 0, 0]).flat(),
  );
  const instances = gpu.createBuffer('instance', places.byteLength);
  gpu.writeBuffer(instances, new Uint8Array(places.buffer));
  const quad = gpu.createMesh([0, 2, 1, 1, 2, 3], instances);
  const target = gpu.createTarget([gpu.createTexture({ ...PLAIN, format: 'rgba8unorm', renderable: true })]);

  const pipeline = gpu.bind(program, resources);
  const pass = { name: 'check', target, colour: { load: 'clear', store: 'store' } } as const;
  gpu.beginPass(pass);
  gpu.draw(pipeline, quad, 0, PIXELS);
  gpu.endPass(pass);
  gpu.submit();
  const drawn = await gpu.readPixels(target);
  const wrong = drawn.findIndex((byte, index) => Math.abs(byte - expected[index]) > tolerance);
  return wrong < 0
    ? null
    : `pixel ${wrong >> 2} has ${drawn[wrong]} in channel ${wrong & 3}, not ${expected[wrong]}`;
}

/** Tries, one at a time, the operations that terrain needs and that some phone drivers get wrong. */
export async function checkDriver(gpu: Gpu): Promise<DriverCheck[]> {
  const results: DriverCheck[] = [];
  for (const check of CHECKS) {
    const fault = await faultOf(gpu, check).catch((error: Error) => error.message);
    results.push({ name: check.name, fault });
  }
  return results;
}
