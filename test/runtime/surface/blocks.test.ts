import { afterAll, expect, test } from 'vitest';
import { compress } from '../../../bake/materials/compress/index.ts';
import { paintMaterial } from '../../../bake/materials/paint.ts';
import { Random } from '../../../bake/materials/random.ts';
import { defaultCacheDir } from '../../../bake/tiles/cache.ts';
import { requireBrowser } from '../../../harness/devices/desktop/find-browser.ts';
import { closeBrowser, launchBrowser } from '../../../harness/devices/desktop/launch.ts';
import { MATERIAL_IDS } from '../../../runtime/surface/palette.ts';
import { decodeImage } from '../../bake/materials/images.ts';

const SIZE_PX = 256;
const FORMATS = [
  // BC3 leaves the rounding of in-between values open, whereas ETC2 is exact.
  { format: 'bc', extension: 'WEBGL_compressed_texture_s3tc', glFormat: 0x83f3, tolerance: 1 },
  { format: 'etc2', extension: 'WEBGL_compressed_texture_etc', glFormat: 0x9278, tolerance: 0 },
  // A GPU may decode ASTC to 8 bits or to 16.
  { format: 'astc', extension: 'WEBGL_compressed_texture_astc', glFormat: 0x93b0, tolerance: 1 },
] as const;

const { browser, gpu } = await launchBrowser(requireBrowser(defaultCacheDir()), new AbortController().signal);
afterAll(() => closeBrowser(browser));

/** Runs in the page. Null where the format is missing. */
function decodeWithWebGl(extension: string, glFormat: number, bytes: number[], sizePx: number) {
  const gl = new OffscreenCanvas(sizePx, sizePx).getContext('webgl2', {
    antialias: false,
    premultipliedAlpha: false,
  });
  if (!gl?.getExtension(extension)) return null;
  const program = gl.createProgram();
  for (const [type, source] of [
    [
      gl.VERTEX_SHADER,
      'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }',
    ],
    [
      gl.FRAGMENT_SHADER,
      'uniform highp sampler2D image; out highp vec4 texel; void main() { texel = texelFetch(image, ivec2(gl_FragCoord), 0); }',
    ],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.compressedTexImage2D(gl.TEXTURE_2D, 0, glFormat, sizePx, sizePx, 0, Uint8Array.from(bytes));
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const rgba = new Uint8Array(4 * sizePx * sizePx);
  gl.readPixels(0, 0, sizePx, sizePx, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
  return [...rgba];
}

test.for(FORMATS)(
  "$format decodes as the browser's GPU does",
  async ({ format, extension, glFormat, tolerance }, { skip }) => {
    // Half is the encoder's work. The rest is random bits, where each of ETC2's modes turns up dozens of times.
    // Random bits are seldom valid ASTC.
    const random = new Random(1);
    const encoded = compress(format, [paintMaterial(MATERIAL_IDS.mud, SIZE_PX).colour], 'colour');
    const bytes = encoded.map((byte, at) =>
      at < encoded.length / 2 || format === 'astc' ? byte : 256 * random.next(),
    );

    const page = await browser.newPage();
    const expected = await page.evaluate(decodeWithWebGl, extension, glFormat, [...bytes], SIZE_PX);
    if (!expected) return skip(`${gpu} has no ${extension}.`);
    const worst = decodeImage(format, bytes, SIZE_PX).reduce(
      (max, value, at) => Math.max(max, Math.abs(value - expected[at])),
      0,
    );
    // Hardware may mix BC3's endpoints at a lower precision still.
    expect(worst).toBeLessThanOrEqual(gpu ? 8 * tolerance : tolerance);
  },
);
