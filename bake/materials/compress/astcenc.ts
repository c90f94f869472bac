import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { makeScratchDir, removeScratchDir } from '../../../system/scratch.ts';
import type { Channels } from './block.ts';

// ASTC comes from Arm's encoder, which a baker thread runs on one core.

/** Debian's name, then those in Arm's own releases. */
const PROGRAMS = ['', '-avx2', '-sse4.1', '-sse2', '-neon'].map((suffix) => `astcenc${suffix}`);
const ASTC_HEADER_BYTES = 16;
const BLOCKS_ACROSS = 256;

const program = PROGRAMS.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

/** Null where there is no encoder. Another version may choose other blocks. */
export const ASTCENC_VERSION = program
  ? execFileSync(program, ['-version'], { encoding: 'utf8' }).split('\n', 1)[0]
  : null;

/** An uncompressed TGA of blocks in rows, from the top left. Blocks are encoded one by one, so any order will do. */
function tgaOf(blocks: Uint32Array): Buffer {
  const [width, height] = [4 * BLOCKS_ACROSS, 4 * Math.ceil(blocks.length / 16 / BLOCKS_ACROSS)];
  const texels = new Uint32Array(width * height);
  blocks.forEach((rgba, at) => {
    const block = at >> 4;
    const row = 4 * Math.floor(block / BLOCKS_ACROSS) + ((at >> 2) & 3);
    const bgra = (rgba & 0xff00ff00) | ((rgba & 255) << 16) | ((rgba >> 16) & 255);
    texels[row * width + 4 * (block % BLOCKS_ACROSS) + (at & 3)] = bgra;
  });
  const header = Uint8Array.of(
    0,
    0,
    2,
    ...Array(9).fill(0),
    width,
    width >> 8,
    height,
    height >> 8,
    32,
    0x28,
  );
  return Buffer.concat([header, new Uint8Array(texels.buffer)]);
}

/** `blocks` has 16 RGBA texels for each block. */
export function encodeAstc(blocks: Uint32Array, { red, green, blue, isSrgb }: Channels): Uint8Array {
  if (!program) throw new Error("ASTC needs Arm's astcenc on the PATH.");
  const dir = makeScratchDir('astc');
  try {
    const [input, output] = [join(dir, 'in.tga'), join(dir, 'out.astc')];
    writeFileSync(input, tgaOf(blocks));
    const weights = [red, green, blue, Math.max(red, green, blue)].map(String);
    execFileSync(program, [
      isSrgb ? '-cs' : '-cl',
      input,
      output,
      '4x4',
      '-fast',
      '-cw',
      ...weights,
      '-j',
      '1',
      '-silent',
    ]);
    return readFileSync(output).subarray(ASTC_HEADER_BYTES, ASTC_HEADER_BYTES + blocks.length);
  } finally {
    removeScratchDir(dir);
  }
}
