import { type Backend, UnsupportedError } from './backend.ts';
import { BLOCK_FORMATS, type BlockFormat, type RealTimeFormat } from './formats.ts';

/** No phone game ships BC, even where the GPU has it. */
const ON_A_PHONE: BlockFormat[] = ['astc', 'etc2', 'bc'];

/** An iPad, or a phone that asks for desktop sites, gives a desktop's user agent. */
function isHandheld(): boolean {
  if (typeof matchMedia === 'undefined') return false;
  return /Android|iPhone|iPad/.test(navigator.userAgent) || matchMedia('(pointer: coarse)').matches;
}

/** What `textureFormat=auto` takes. */
export function preferredFormat(usable: readonly BlockFormat[]): BlockFormat {
  const format = (isHandheld() ? ON_A_PHONE : BLOCK_FORMATS).find((each) => usable.includes(each));
  if (!format) throw new UnsupportedError('This GPU has no compressed textures that terralab can encode');
  return format;
}

export function chooseFormat(
  wanted: 'auto' | BlockFormat,
  sampled: readonly BlockFormat[],
  encodable: readonly BlockFormat[],
): BlockFormat {
  if (wanted === 'auto') return preferredFormat(sampled.filter((format) => encodable.includes(format)));
  if (!sampled.includes(wanted))
    throw new UnsupportedError(`This GPU has no ${wanted} textures; use textureFormat=auto`);
  if (!encodable.includes(wanted))
    throw new UnsupportedError(
      `textureFormat=${wanted} needs Arm's astcenc on the PATH of the machine that runs terralab`,
    );
  return wanted;
}

/** For pages. No shader encodes ASTC, and every GPU that has it has ETC2 or BC too. */
export function realTimeFormat({
  adapter,
  blockFormats,
}: Pick<Backend, 'adapter' | 'blockFormats'>): RealTimeFormat {
  return adapter.blockFormat !== 'bc' && blockFormats.includes('etc2') ? 'etc2' : 'bc';
}
