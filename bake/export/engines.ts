import sharp from 'sharp';
import type { ControlTile } from '../../runtime/blend/encode.ts';
import type { Material } from '../../runtime/surface/format.ts';
import { TILE_TEXELS } from '../../runtime/world/format.ts';
import { pngOf, SEAMLESS, stitch, type Area, type Raster } from './area.ts';

/** Splat maps and heights as Unity's and Unreal's own terrains import them. */

type Files = Record<string, Uint8Array>;

/** By layer: its weight at each sample of the area. */
export function layerWeights(area: Area, tiles: ControlTile[], materials: Material[]): Raster[] {
  return materials.map(({ id }) => {
    const planes = tiles.map(({ maps, palette = [] }) => {
      const layer = Array.from(palette).indexOf(id);
      const plane = new Uint8Array(TILE_TEXELS);
      for (let sample = 0; layer >= 0 && sample < TILE_TEXELS; sample++)
        plane[sample] = maps[layer >> 2][4 * sample + (layer & 3)];
      return plane;
    });
    return stitch(area, planes, SEAMLESS);
  });
}

/** Bilinear, with the corner texels staying on the corners. */
function resample(values: ArrayLike<number>, width: number, side: number): Float32Array {
  const height = values.length / width;
  const square = new Float32Array(side * side);
  for (let row = 0; row < side; row++) {
    const z = Math.min((row * (height - 1)) / (side - 1), height - 1.000001);
    for (let column = 0; column < side; column++) {
      const x = Math.min((column * (width - 1)) / (side - 1), width - 1.000001);
      const first = Math.floor(z) * width + Math.floor(x);
      const north = values[first] + (values[first + 1] - values[first]) * (x % 1);
      const south = values[first + width] + (values[first + width + 1] - values[first + width]) * (x % 1);
      square[row * side + column] = north + (south - north) * (z % 1);
    }
  }
  return square;
}

/** Its splat maps are a power of two square, with four layers each. Its heights have one more, and start in the south. */
export async function unityFiles(
  { cellsX, cellsZ }: Area,
  heights: Uint16Array,
  layers: Raster[],
): Promise<Files> {
  const side = 2 ** Math.ceil(Math.log2(Math.max(cellsX, cellsZ)));
  const square = resample(heights, cellsX + 1, side + 1);
  const southFirst = new Uint16Array(square.length).map((_, at) =>
    Math.round(square[(side - Math.floor(at / (side + 1))) * (side + 1) + (at % (side + 1))]),
  );
  const files: Files = { 'unity/heights.raw': new Uint8Array(southFirst.buffer) };
  for (let first = 0; first < layers.length; first += 4) {
    const bytes = new Uint8Array(4 * side * side);
    layers
      .slice(first, first + 4)
      .forEach((layer, channel) =>
        resample(layer.bytes, layer.width, side).forEach(
          (weight, at) => (bytes[4 * at + channel] = Math.round(weight)),
        ),
      );
    files[`unity/splat-${first / 4}.png`] = await pngOf({ bytes, width: side, height: side, texelBytes: 4 });
  }
  return files;
}

/** A grey image for each layer, of the same size as the 16-bit heights. */
export async function unrealFiles(
  heights: Uint16Array,
  layers: Raster[],
  materials: Material[],
): Promise<Files> {
  const [{ width, height }] = layers;
  const files: Files = {
    'unreal/heights.png': await sharp(heights, { raw: { width, height, channels: 1 } })
      .toColourspace('grey16')
      .png()
      .toBuffer(),
  };
  for (const [layer, material] of materials.entries())
    files[`unreal/${fileNameOf(material)}.png`] = await pngOf(layers[layer]);
  return files;
}

export function fileNameOf({ id, name }: Material): string {
  return `${id}-${name.replace(/[^\p{L}\p{N}-]+/gu, '_')}`;
}
