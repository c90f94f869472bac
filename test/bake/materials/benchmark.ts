// Prints the compression quality of the built-in materials: `npx tsx test/bake/materials/benchmark.ts`.
import { compress } from '../../../bake/materials/compress/index.ts';
import { paintMaterial } from '../../../bake/materials/paint.ts';
import { BLOCK_FORMATS } from '../../../runtime/gpu/formats.ts';
import { MATERIAL_MAPS } from '../../../runtime/surface/format.ts';
import { PALETTE } from '../../../runtime/surface/palette.ts';
import { crop, decodeImage, psnr } from './images.ts';

const CROP_PX = 256;
const SIGNALS = {
  colour: { colour: [0, 1, 2], height: [3] },
  normal: { x: [3], z: [1], roughness: [0] },
};

const rows: Record<string, Record<string, number>> = {};
for (const [material, { name }] of PALETTE.entries()) {
  const images = paintMaterial(material, 1024);
  rows[name] = {};
  for (const map of MATERIAL_MAPS) {
    const source = crop(images[map], CROP_PX);
    for (const format of BLOCK_FORMATS) {
      const decoded = decodeImage(format, compress(format, [source], map), CROP_PX);
      for (const [signal, channels] of Object.entries(SIGNALS[map])) {
        rows[name][`${format} ${signal}`] = Number(psnr(source, decoded, channels).toFixed(1));
      }
    }
  }
}
console.log(`PSNR in dB over a ${CROP_PX} × ${CROP_PX} crop of the top level`);
console.table(rows);
