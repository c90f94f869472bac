import type { Config } from '../../runtime/switches.ts';
import { TIERS } from '../../runtime/tier.ts';
import { printable } from '../../system/printable.ts';
import type { Layout } from './layout.ts';

/** The page that explains an export. */

/** They change the picture, and the exported function leaves them out. */
const NOT_EXPORTED = [
  'heightBlend',
  'farTiling',
  'cliffs',
  'ecology',
  'decals',
  'decals3d',
  'plants',
] as const;

export function guideOf(layout: Layout, config: Config, isOwn: boolean): string {
  const { world, blend, cellM, westM, northM, cellsX, cellsZ, heightsM, maps, materials } = layout;
  const [sizeXM, sizeZM, rangeM] = [
    cellsX * cellM,
    cellsZ * cellM,
    Number((heightsM[1] - heightsM[0]).toFixed(3)),
  ];
  const left = NOT_EXPORTED.filter((key) => !['off', ''].includes(String(config[key])));
  const shader = isOwn
    ? `\`blend.wgsl\` is your own shader. Each tile of 64 cells is whole in the maps, apron included, row by row from the north-west.`
    : `\`blend.glsl\` and \`blend.hlsl\` define \`terrainSurface(positionM)\`, which gives the albedo, roughness and bump at a
position in metres east and south of the maps' corner. Its comments give each map's encoding. Include it in a pixel
shader and bind the textures by their names. In GLSL ES, first declare \`precision highp sampler2DArray\`.`;
  const engines = `
## Unity

Make a terrain of ${sizeXM} × ${rangeM} × ${sizeZM} m at y = ${heightsM[0]}, with north along +Z. Import \`unity/heights.raw\` as 16 bits in
Windows byte order, without flipping. Add a terrain layer for each material in the order below, with its repeat as the
size. \`unity/splat-N.png\` holds layers 4N to 4N + 3 in red, green, blue and alpha. Import them with sRGB and Alpha Is
Transparency off, uncompressed and readable, and load them with Terrain Tools or \`TerrainData.SetAlphamaps\`.

## Unreal

Import a landscape from \`unreal/heights.png\`, with a scale of ${100 * cellM}, ${100 * cellM} and ${((100 * rangeM) / 512).toFixed(3)}, at Z = ${(50 * (heightsM[0] + heightsM[1])).toFixed(0)} cm.
X is east and Y is south. Give each weight-blended layer the grey image of its name. Unreal pads a size that is not a
whole number of its components.
`;
  return `# ${markdownText(world)}: ${blend}

${sizeXM} × ${sizeZM} m, from ${westM} m east and ${northM} m south of the world's north-west corner, in ${cellsX} × ${cellsZ} cells of ${cellM} m.
Every image has north at the top. A sample lies on each corner of a cell. \`layout.json\` has these figures for scripts.

## The blend

${shader}
${left.length > 0 ? `\nThe config also has ${left.map((key) => `\`${key}\``).join(', ')}, which are not exported.\n` : ''}${config.vt === 'off' ? '' : `\nWith \`vt=${config.vt}\` the config runs this blend into a cache. Use your engine's own virtual texture for that.\n`}
| Map | Texels | Filter |
| --- | --- | --- |
${maps.map(({ file, width, height, format, filtered }) => `| \`${file}\` | ${width} × ${height}, ${format} | ${filtered ? 'bilinear' : 'point'} |`).join('\n')}

Import every map as linear data: no sRGB, compression, mipmaps, resizing to a power of two or premultiplied alpha, and
clamped. An integer's bytes are in red, green, blue and alpha, lowest first. A \`.bin\` is raw little-endian texels.
The shader takes row 0 to be the top of an image. Unity puts it at the bottom, so flip the maps and materials there.

## The ground

\`heights.r16\` is ${cellsX + 1} × ${cellsZ + 1} little-endian 16-bit samples, from ${heightsM[0]} m at 0 to ${heightsM[1].toFixed(3)} m at 65535. Each cell's diagonal
runs from north-west to south-east. \`light.png\` has the normal's east and south parts, then how much of the sun and of
the sky each sample sees.
${blend === 'splat' ? engines : ''}
## Materials

Put the images of \`materials/\` in two texture arrays in this order, repeating, with mipmaps and ${TIERS[config.tier].anisotropy}× anisotropy. Colour is
sRGB with height in alpha. Normals are linear, with green to the north (flip it for Unreal) and roughness in alpha.
For a height blend, multiply a weight w by 2^(scale × (height − 0.5) + sharpness × (w − 0.5)), and normalise.

| Layer | ID | Name | Repeat, m | Height scale | Sharpness |
| --- | --- | --- | --- | --- | --- |
${materials.map(({ layer, id, name, repeatM, heightScale, sharpness }) => `| ${[layer, id, markdownText(name), repeatM, heightScale, sharpness].join(' | ')} |`).join('\n')}
`;
}

function markdownText(text: string): string {
  return printable(text).replace(/[\\`*_<>[\]|#]/g, '\\$&');
}
