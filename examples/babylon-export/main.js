/* global document, location, fetch, createImageBitmap, URLSearchParams */
// Draws what `terralab world export` wrote, with nothing of terralab's own. With Babylon.js and Vite installed:
//   terralab world export --preset triangle-id --area 4480,7040,256 --out public/terrain
//   npx vite
// The query may give the folder, and the camera as metres east, south and above the ground, heading and pitch.
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { Scene } from '@babylonjs/core/scene.js';

const query = new URLSearchParams(location.search);
const read = (file) => fetch(`${query.get('folder') ?? 'terrain'}/${file}`);

const vertexSource = `#version 300 es
in vec3 position;
uniform mat4 viewProjection;
out vec2 positionM;
void main() {
  positionM = position.xz;
  gl_Position = viewProjection * vec4(position, 1.0);
}`;

/** A sun and a sky, as terralab's lighting=plain has them. */
const fragmentSource = (blend) => `#version 300 es
precision highp float;
precision highp sampler2DArray;
${blend}
uniform sampler2D lightMap;
in vec2 positionM;
layout(location = 0) out vec4 pixel;
void main() {
  TerrainSurface surface = terrainSurface(positionM);
  vec4 light = texture(lightMap, (positionM / TERRAIN_CELL_M + 0.5) / (TERRAIN_CELLS + 1.0));
  vec2 slope = 2.0 * light.xy - 1.0;
  float up = sqrt(max(1.0 - dot(slope, slope), 0.0));
  vec2 level = slope + surface.bump * up;
  vec3 normal = normalize(vec3(level.x, up - dot(slope, surface.bump), level.y));
  vec3 sun = vec3(3.1, 2.62, 2.15) * max(dot(normal, vec3(-0.7071, 0.5, 0.5)), 0.0) * light.z;
  vec3 sky = mix(vec3(0.2, 0.18, 0.14), vec3(0.36, 0.45, 0.68), 0.5 + 0.5 * normal.y) * light.w;
  pixel = vec4(sqrt(surface.albedo * (sun + sky)), 1.0);
}`;

const canvas = document.querySelector('canvas');
const engine = new Engine(canvas, false, { preserveDrawingBuffer: true });
const gl = canvas.getContext('webgl2');
const scene = new Scene(engine);
scene.useRightHandedSystem = true;
scene.clearColor = new Color4(0.6, 0.72, 0.86, 1);

/** Babylon.js has no sRGB texture arrays, so textures are made here and handed to it. */
async function textureOf(files, { isArray = false, srgb = false, filtered = true }) {
  const asData = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };
  const images = await Promise.all(
    files.map(async (file) => createImageBitmap(await (await read(file)).blob(), asData)),
  );
  const [{ width, height }] = images;
  const [target, format] = [isArray ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D, srgb ? gl.SRGB8_ALPHA8 : gl.RGBA8];
  const handle = gl.createTexture();
  gl.bindTexture(target, handle);
  if (isArray) {
    gl.texStorage3D(target, Math.log2(width) + 1, format, width, height, images.length);
    images.forEach((image, layer) =>
      gl.texSubImage3D(target, 0, 0, 0, layer, width, height, 1, gl.RGBA, gl.UNSIGNED_BYTE, image),
    );
    gl.generateMipmap(target);
  } else gl.texImage2D(target, 0, format, gl.RGBA, gl.UNSIGNED_BYTE, images[0]);
  const filter = filtered ? gl.LINEAR : gl.NEAREST;
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, isArray ? gl.LINEAR_MIPMAP_LINEAR : filter);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, filter);
  gl.bindTexture(target, null);
  const wrapped = Object.assign(engine.wrapWebGLTexture(handle, isArray), { is2DArray: isArray });
  const wrap = isArray ? Engine.TEXTURE_WRAP_ADDRESSMODE : Engine.TEXTURE_CLAMP_ADDRESSMODE;
  return Object.assign(new ThinTexture(wrapped), {
    wrapU: wrap,
    wrapV: wrap,
    anisotropicFilteringLevel: isArray ? 4 : 1,
  });
}

const layout = await (await read('layout.json')).json();
const { cellM, cellsX, cellsZ, westM, northM, heightsM, maps, materials } = layout;
const heights = new Uint16Array(await (await read('heights.r16')).arrayBuffer());
const heightAt = (sample) => heightsM[0] + ((heightsM[1] - heightsM[0]) * heights[sample]) / 65535;

const positions = Array.from(heights).flatMap((_, sample) => [
  cellM * (sample % (cellsX + 1)),
  heightAt(sample),
  cellM * Math.floor(sample / (cellsX + 1)),
]);
const indices = Array.from({ length: cellsX * cellsZ }).flatMap((_, cell) => {
  const first = cell + Math.floor(cell / cellsX);
  return [first, first + 1, first + cellsX + 2, first, first + cellsX + 2, first + cellsX + 1];
});
const ground = new Mesh('ground', scene);
Object.assign(new VertexData(), { positions, indices }).applyToMesh(ground);

const textures = {
  terrainColours: textureOf(
    materials.map(({ colourFile }) => colourFile),
    { isArray: true, srgb: true },
  ),
  terrainNormals: textureOf(
    materials.map(({ normalFile }) => normalFile),
    { isArray: true },
  ),
  lightMap: textureOf(['light.png'], {}),
  ...Object.fromEntries(maps.map(({ name, file, filtered }) => [name, textureOf([file], { filtered })])),
};
ground.material = new ShaderMaterial(
  'terrain',
  scene,
  { vertexSource, fragmentSource: fragmentSource(await (await read('blend.glsl')).text()) },
  { attributes: ['position'], uniforms: ['viewProjection'], samplers: Object.keys(textures) },
);
ground.material.backFaceCulling = false;
for (const [name, texture] of Object.entries(textures)) ground.material.setTexture(name, await texture);
engine.wipeCaches(true);

const middle = [westM + (cellM * cellsX) / 2, northM + (cellM * cellsZ) / 2, 6, 30, -20];
const [xM, zM, aboveM, headingDeg, pitchDeg] = query.get('camera')?.split(',').map(Number) ?? middle;
const [heading, pitch] = [headingDeg, pitchDeg].map((degrees) => (degrees * Math.PI) / 180);
const underfoot = Math.round((zM - northM) / cellM) * (cellsX + 1) + Math.round((xM - westM) / cellM);
const camera = new TargetCamera(
  'eye',
  new Vector3(xM - westM, heightAt(underfoot) + aboveM, zM - northM),
  scene,
);
camera.setTarget(camera.position.add(new Vector3(Math.sin(heading), Math.tan(pitch), -Math.cos(heading))));
Object.assign(camera, { fov: (50 * Math.PI) / 180, minZ: 0.2, maxZ: 20_000 });

await scene.whenReadyAsync();
scene.render();
document.title = 'Drawn';
