import { BLENDS } from './blend/registry.ts';
import { drawsPages } from './cache/switches.ts';
import type { Config } from './switches.ts';

/** Each is a combination of switches that cannot work, and the reason. */
export const CONSTRAINTS: [refused: (config: Config) => boolean, reason: string][] = [
  [
    ({ blend, splatLayers }) => blend !== 'splat' && splatLayers === '4',
    'splatLayers is for blend=splat; no other blend has a palette of layers',
  ],
  [
    ({ blend, variants }) => blend === 'floor' && variants.includes('layer-count'),
    'blend=floor always draws one material, so the layer-count variant has nothing to choose',
  ],
  [
    ({ blend, variants }) =>
      blend in BLENDS && !BLENDS[blend].samplesUnpainted && variants.includes('skip-zero'),
    'the skip-zero variant is for blends with weight maps, such as splat; this one fetches only materials that a pixel has',
  ],
  [
    ({ blend, vt }) => BLENDS[blend]?.paintGeometry !== undefined && vt !== 'off',
    "this blend keeps its materials in the terrain's vertices, which a cache does not draw, so it needs vt=off",
  ],
  [
    ({ blend, geometry }) =>
      BLENDS[blend]?.paintGeometry !== undefined && geometry !== 'cdlod' && geometry !== 'components',
    'this blend paints the vertices of regular grids, so it needs geometry=cdlod or geometry=components',
  ],
  [
    ({ vt, farTiling, variants }) =>
      variants.includes('distance') && (!drawsPages({ vt }) || farTiling === 'off'),
    'the distance variant chooses a tiling for each page, so it needs farTiling=on, and vt=on or vt=chunks',
  ],
  [
    ({ vt, distantPages, pageCompression }) =>
      !drawsPages({ vt }) && (distantPages !== 'drawn' || pageCompression !== 'off'),
    'distantPages and pageCompression are about pages, so they need vt=on or vt=chunks',
  ],
  [
    ({ vt, pool }) => vt !== 'on' && pool !== 'full',
    'pool needs vt=on; no other cache has a pool of a fixed size',
  ],
  [
    ({ vt, pageGradients }) => vt !== 'on' && pageGradients !== 'explicit',
    'pageGradients needs vt=on; chunks fade into each other through explicit gradients, and the rest have no pages',
  ],
  [({ vt, chunkLoading }) => vt !== 'chunks' && chunkLoading !== 'all', 'chunkLoading needs vt=chunks'],
  [
    ({ blend, distantPages }) => blend === 'floor' && distantPages === 'streamed',
    'streamed pages show the painted materials, and blend=floor has only one',
  ],
  [
    ({ blend, vt }) => blend === 'floor' && vt === 'far-bake',
    'baked tiles show the painted materials, and blend=floor has only one',
  ],
  [
    ({ cliffs, variants }) => cliffs === 'off' && variants.includes('cliff-region'),
    'with cliffs=off, the cliff-region variant has nothing to choose',
  ],
  [
    ({ decals, vt }) => decals === 'on' && !drawsPages({ vt }),
    'decals are drawn into pages, so they need vt=on or vt=chunks',
  ],
  [
    ({ decals, combine, overdraw, decals3d }) =>
      decals === 'off' && (combine !== 'on' || overdraw.length > 0 || decals3d === 'on'),
    'combine, overdraw and decals3d change how decals are drawn, so they need decals=on',
  ],
  [
    ({ overdraw }) => overdraw.includes('skip-depth') && !overdraw.includes('early-z'),
    'pages have a depth buffer only for early-z, so without it skip-depth has nothing to skip',
  ],
  [
    ({ controlMaps, vt, blend }) => controlMaps === 'clipmap' && (!drawsPages({ vt }) || blend === 'floor'),
    'controlMaps=clipmap keeps the ID or weight maps that pages are drawn from, so it needs vt=on or vt=chunks, and a blend other than floor',
  ],
  [
    ({ merged, geometry }) => merged === 'off' && geometry !== 'tiles' && geometry !== 'clusters',
    'only geometry=tiles and geometry=clusters have merged meshes to turn off; the others draw heights alone',
  ],
  [
    ({ plants, ecology }) => plants.length > 0 && ecology === 'off',
    'plants take their colour from the ecology clipmap, so they need ecology=on',
  ],
];

/** Each is a config that cannot draw a scene with craters, and the reason. */
export const CRATER_CONSTRAINTS: [refused: (config: Config) => boolean, reason: string][] = [
  [
    ({ geometry }) => geometry !== 'cdlod',
    'craters are dug only under geometry=cdlod; the other geometries keep meshes or proxies that would have to be built again',
  ],
  [
    ({ vt }) => vt !== 'off' && !drawsPages({ vt }),
    'this cache is baked beforehand from the old ground, so craters need vt=off, vt=on or vt=chunks',
  ],
  [
    ({ distantPages }) => distantPages === 'streamed',
    'streamed pages are baked beforehand with their normals, so craters need distantPages=drawn',
  ],
  [
    ({ plants }) => plants.length > 0,
    'plants are baked with their heights and would hang over a crater, so craters need plants=none',
  ],
];
