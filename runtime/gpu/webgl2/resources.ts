import type { Buffer, BufferKind, Region, Target, Texture, TextureSpec } from '../backend.ts';
import { imageBytes, type TextureFormat } from '../formats.ts';

type Gl = WebGL2RenderingContext;

export interface GlTexture extends Texture {
  texture: WebGLTexture;
  /** TEXTURE_2D or TEXTURE_2D_ARRAY. */
  dimension: number;
}

export interface GlBuffer extends Buffer {
  buffer: WebGLBuffer;
  bindPoint: number;
}

export interface GlTarget extends Target {
  framebuffer: WebGLFramebuffer | null;
}

/** Uploads use a texture unit of their own, so that they leave the units of the draws alone. */
const UPLOAD_UNIT = 15;
const TEXTURE_MAX_ANISOTROPY = 0x84fe;

type GlName = keyof typeof WebGL2RenderingContext;

/** Internal format, pixel format and type; or the internal format alone, from its extension, if compressed. */
const GL_FORMATS: Record<TextureFormat, [GlName, GlName, GlName] | number> = {
  rgba8unorm: ['RGBA8', 'RGBA', 'UNSIGNED_BYTE'],
  'rgba8unorm-srgb': ['SRGB8_ALPHA8', 'RGBA', 'UNSIGNED_BYTE'],
  r8unorm: ['R8', 'RED', 'UNSIGNED_BYTE'],
  rg8unorm: ['RG8', 'RG', 'UNSIGNED_BYTE'],
  r32float: ['R32F', 'RED', 'FLOAT'],
  rgba32float: ['RGBA32F', 'RGBA', 'FLOAT'],
  r8uint: ['R8UI', 'RED_INTEGER', 'UNSIGNED_BYTE'],
  r16uint: ['R16UI', 'RED_INTEGER', 'UNSIGNED_SHORT'],
  r32uint: ['R32UI', 'RED_INTEGER', 'UNSIGNED_INT'],
  rgba16uint: ['RGBA16UI', 'RGBA_INTEGER', 'UNSIGNED_SHORT'],
  rgba32uint: ['RGBA32UI', 'RGBA_INTEGER', 'UNSIGNED_INT'],
  depth24plus: ['DEPTH_COMPONENT24', 'DEPTH_COMPONENT', 'UNSIGNED_INT'],
  depth16unorm: ['DEPTH_COMPONENT16', 'DEPTH_COMPONENT', 'UNSIGNED_SHORT'],
  'bc1-rgba-unorm-srgb': 0x8c4d,
  'bc3-rgba-unorm': 0x83f3,
  'bc3-rgba-unorm-srgb': 0x8c4f,
  'astc-4x4-unorm': 0x93b0,
  'astc-4x4-unorm-srgb': 0x93d0,
  'etc2-rgb8unorm-srgb': 0x9275,
  'etc2-rgba8unorm': 0x9278,
  'etc2-rgba8unorm-srgb': 0x9279,
};

function glEnum(name: GlName): number {
  return WebGL2RenderingContext[name] as number;
}

export function bindForUpload(gl: Gl, { dimension, texture }: GlTexture): void {
  gl.activeTexture(gl.TEXTURE0 + UPLOAD_UNIT);
  gl.bindTexture(dimension, texture);
}

export function createTexture(gl: Gl, spec: TextureSpec): GlTexture {
  const dimension = spec.layers ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
  const created = { spec, dimension, texture: gl.createTexture() };
  bindForUpload(gl, created);

  const format = GL_FORMATS[spec.format];
  const internalFormat = typeof format === 'number' ? format : glEnum(format[0]);
  if (spec.layers)
    gl.texStorage3D(dimension, spec.mips ?? 1, internalFormat, spec.width, spec.height, spec.layers);
  else gl.texStorage2D(dimension, spec.mips ?? 1, internalFormat, spec.width, spec.height);

  const { sampler } = spec;
  const wrap = sampler?.wrap === 'repeat' ? gl.REPEAT : gl.CLAMP_TO_EDGE;
  gl.texParameteri(dimension, gl.TEXTURE_WRAP_S, wrap);
  gl.texParameteri(dimension, gl.TEXTURE_WRAP_T, wrap);
  gl.texParameteri(dimension, gl.TEXTURE_MAG_FILTER, sampler ? gl.LINEAR : gl.NEAREST);
  gl.texParameteri(dimension, gl.TEXTURE_MIN_FILTER, sampler ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST);
  if (sampler && sampler.anisotropy > 1)
    gl.texParameterf(dimension, TEXTURE_MAX_ANISOTROPY, sampler.anisotropy);
  return created;
}

export function writeTexture(gl: Gl, texture: GlTexture, region: Region, texels: ArrayBufferView): void {
  const { x, y, width, height, layer, mip } = region;
  const { dimension, spec } = texture;
  const format = GL_FORMATS[spec.format];
  bindForUpload(gl, texture);
  if (typeof format === 'number') {
    if (spec.layers)
      gl.compressedTexSubImage3D(dimension, mip, x, y, layer, width, height, 1, format, texels);
    else gl.compressedTexSubImage2D(dimension, mip, x, y, width, height, format, texels);
  } else if (spec.layers) {
    gl.texSubImage3D(
      dimension,
      mip,
      x,
      y,
      layer,
      width,
      height,
      1,
      glEnum(format[1]),
      glEnum(format[2]),
      texels,
    );
  } else {
    gl.texSubImage2D(dimension, mip, x, y, width, height, glEnum(format[1]), glEnum(format[2]), texels);
  }
}

/** A bound unpack buffer would become the source of every later upload, so it is unbound again. */
export function copyFromBuffer(
  gl: Gl,
  { buffer }: GlBuffer,
  byteOffset: number,
  texture: GlTexture,
  { x, y, width, height, layer, mip }: Region,
): void {
  const { dimension, spec } = texture;
  const format = GL_FORMATS[spec.format] as number;
  const bytes = imageBytes(spec.format, width, height);
  bindForUpload(gl, texture);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer);
  gl.compressedTexSubImage3D(dimension, mip, x, y, layer, width, height, 1, format, bytes, byteOffset);
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
}

export function createBuffer(gl: Gl, kind: BufferKind, bytes: number): GlBuffer {
  const [bindPoint, usage] = {
    uniform: [gl.UNIFORM_BUFFER, gl.DYNAMIC_DRAW],
    index: [gl.ELEMENT_ARRAY_BUFFER, gl.STATIC_DRAW],
    vertex: [gl.ARRAY_BUFFER, gl.STATIC_DRAW],
    instance: [gl.ARRAY_BUFFER, gl.DYNAMIC_DRAW],
    transfer: [gl.COPY_WRITE_BUFFER, gl.STATIC_COPY],
  }[kind];
  const buffer = gl.createBuffer();
  gl.bindBuffer(bindPoint, buffer);
  gl.bufferData(bindPoint, bytes, usage);
  return { kind, bytes, buffer, bindPoint };
}

export function createTarget(gl: Gl, colours: GlTexture[], depth: GlTexture | undefined): GlTarget {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  colours.forEach(({ texture }, index) =>
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + index, gl.TEXTURE_2D, texture, 0),
  );
  if (depth) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depth.texture, 0);
  gl.drawBuffers(colours.map((_, index) => gl.COLOR_ATTACHMENT0 + index));
  return { width: colours[0].spec.width, height: colours[0].spec.height, colours, framebuffer };
}
