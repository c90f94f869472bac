import { PAGE_MIPS, ROUGHNESS_ZERO } from '../../runtime/cache/virtual/layout.ts';
import type { StreamedKind } from '../../runtime/cache/virtual/streamed/format.ts';
import type { RealTimeFormat } from '../../runtime/gpu/formats.ts';
import { compress } from '../materials/compress/index.ts';
import { halve } from '../materials/mips.ts';

function compressColours(format: RealTimeFormat, colours: Uint8Array): Uint8Array {
  const halves = new BigUint64Array(compress(format, [colours], 'colour').buffer);
  return new Uint8Array(halves.filter((_, half) => half % 2 === 1).buffer);
}

/** runtime/cache/virtual/pool.wesl gives the channels. */
function compressBumps(format: RealTimeFormat, colours: Uint8Array, normals: Uint8Array): Uint8Array {
  const packed = new Uint8Array(normals.length);
  for (let at = 0; at < packed.length; at += 4) {
    packed[at] = ROUGHNESS_ZERO + (colours[at + 3] - 127) / 2;
    packed[at + 1] = normals[at + 1];
    packed[at + 2] = ROUGHNESS_ZERO;
    packed[at + 3] = normals[at];
  }
  return compress(format, [packed], 'normal');
}

/** What the page downloads, from what `bakePage` made. */
export function encodePage(images: Uint8Array, { format, maps }: StreamedKind, mips = PAGE_MIPS): Uint8Array {
  const [colours, normals] = (['colour', 'normal'] as const).map((map, index) => {
    const chain = [images.subarray((index * images.length) / 2, ((index + 1) * images.length) / 2)];
    while (chain.length < mips) chain.push(halve(chain[chain.length - 1], map));
    return chain;
  });
  const colourMips = format === 'plain' ? colours : colours.map((mip) => compressColours(format, mip));
  if (maps === 1) return Buffer.concat(colourMips);
  const bumpMips = normals.map((image, mip) =>
    format === 'plain'
      ? image.filter((_, index) => index % 4 < 2)
      : compressBumps(format, colours[mip], image),
  );
  return Buffer.concat([...colourMips, ...bumpMips]);
}
