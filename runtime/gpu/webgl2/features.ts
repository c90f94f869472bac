import { BLOCK_FORMATS, type BlockFormat } from '../formats.ts';
import { createTexture, writeTexture } from './resources.ts';

const BLOCK_EXTENSIONS = { bc: ['s3tc', 's3tc_srgb'], astc: ['astc'], etc2: ['etc'] };
const FLOAT32_BITS = 23;

/** Firefox offers ASTC, but refuses to write one layer of an array of it. */
function writesAstcLayers(gl: WebGL2RenderingContext): boolean {
  const size = { width: 4, height: 4 };
  const array = createTexture(gl, { purpose: 'materials', format: 'astc-4x4-unorm', ...size, layers: 2 });
  writeTexture(gl, array, { x: 0, y: 0, ...size, layer: 1, mip: 0 }, new Uint8Array(16));
  gl.deleteTexture(array.texture);
  return gl.getError() === gl.NO_ERROR;
}

export function enableBlockFormats(gl: WebGL2RenderingContext): BlockFormat[] {
  return BLOCK_FORMATS.filter(
    (format) =>
      BLOCK_EXTENSIONS[format].every((name) => gl.getExtension(`WEBGL_compressed_texture_${name}`)) &&
      (format !== 'astc' || writesAstcLayers(gl)),
  );
}

/** Timing `precision=half` on such a GPU would only time full precision under another name. */
export function whyNoMediump(gl: WebGL2RenderingContext): string | undefined {
  const bits = gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.MEDIUM_FLOAT)?.precision ?? FLOAT32_BITS;
  return bits < FLOAT32_BITS ? undefined : 'WebGL2 computes mediump in 32 bits here';
}
