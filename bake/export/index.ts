import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Blend } from '../../runtime/blend/blend.ts';
import { controlKind, unpackControl, type ControlTile } from '../../runtime/blend/encode.ts';
import { materialsIn } from '../../runtime/blend/needs.ts';
import { SHADER_FILE, type BlendFolder } from '../../runtime/blend/own.ts';
import { blendOf } from '../../runtime/blend/registry.ts';
import { MATERIAL_MAPS } from '../../runtime/surface/format.ts';
import type { Config } from '../../runtime/switches.ts';
import { TIERS } from '../../runtime/tier.ts';
import {
  HEIGHT_STEP_M,
  TILE_CELLS,
  TILE_SAMPLES,
  TILE_TEXELS,
  unpackGround,
} from '../../runtime/world/format.ts';
import { Bakery, type BakerOptions } from '../bakery/bakery.ts';
import { copyBlend } from '../blends/copy.ts';
import { withOwnBlend } from '../blends/load.ts';
import { WorldError } from '../errors.ts';
import { groundBytes } from '../tiles/stored.ts';
import { recipeFor, type WorldSource } from '../world/source.ts';
import { chooseArea, pngOf, SEAMLESS, sideBySide, stitch, tilesOf, type Area, type Raster } from './area.ts';
import { fileNameOf, layerWeights, unityFiles, unrealFiles } from './engines.ts';
import { guideOf } from './guide.ts';
import type { Layout } from './layout.ts';
import { glslOf, hlslOf } from './shader.ts';

/** `world export`: what an engine needs to draw a config's blend. */

export interface ExportOrder extends BakerOptions {
  source: WorldSource;
  config: Config;
  /** Among them the config's, if it is not built in. */
  blends: BlendFolder[];
  /** A square's north-west corner and side, in metres. */
  part?: number[];
}

interface ControlMap extends Raster {
  name: string;
  format: string;
}

/** The files by their paths. */
export async function exportWorld(
  order: ExportOrder,
): Promise<{ layout: Layout; files: Record<string, Uint8Array | string> }> {
  const { source, config, blends, part, cacheDir } = order;
  if (config.blend === 'floor')
    throw new WorldError('blend=floor draws one material, so it has nothing to export.');
  const bakery = new Bakery(order);
  try {
    const recipe = await recipeFor(source);
    const world = await bakery.world(recipe);
    const area = chooseArea(world.layout, part);
    const all = world.materials.manifest.materials.filter(
      ({ variationOf }) => config.materials === '256' || variationOf === undefined,
    );
    const folder = blends.find(({ name }) => name === config.blend);
    const own = folder && (await copyBlend(folder, cacheDir));
    const blend = own ? await withOwnBlend(own, (loaded) => loaded) : blendOf(config, all);

    const inTurn = pLimit(2 * availableParallelism());
    const tiles = await inTurn.map(tilesOf(area), async (address) => ({
      ground: unpackGround(new Uint8Array(groundBytes(await world.tile(address))).buffer),
      control: unpackControl(
        blend,
        new Uint8Array(await bakery.controlTile(world, controlKind(blend, config), address, own)).buffer,
      ),
    }));
    const controls = tiles.map(({ control }) => control);
    const used = new Set(controls.flatMap((tile) => [...materialsIn(tile, 0, 0, TILE_CELLS)]));
    const materials = all.filter(({ id }) => used.has(id));
    const maps = controlMaps(area, blend, controls, own !== undefined);
    const { heights, heightsM } = quantise(
      stitch(
        area,
        tiles.map(({ ground }) => ground.heightsM),
        SEAMLESS,
      ),
    );

    const layout: Layout = {
      world: recipe.name,
      blend: config.blend,
      ...{
        cellM: area.cellM,
        westM: area.westM,
        northM: area.northM,
        cellsX: area.cellsX,
        cellsZ: area.cellsZ,
        heightsM,
      },
      maps: maps.map(({ name, format, width, height, texelBytes }) => {
        const file = `${name}.${texelBytes > 4 ? 'bin' : 'png'}`;
        return { name, file, format, width, height, filtered: format.endsWith('unorm') };
      }),
      materials: materials.map((material, layer) => {
        const [colourFile, normalFile] = MATERIAL_MAPS.map(
          (map) => `materials/${fileNameOf(material)}-${map}.png`,
        );
        return { ...material, layer, colourFile, normalFile };
      }),
    };
    const glsl = own
      ? ''
      : glslOf({ scheme: config.blend, blend, maps: maps.map(({ name }) => name), area, materials });
    const files: Record<string, Uint8Array | string> = {
      'README.md': guideOf(layout, config, own !== undefined),
      'layout.json': `${JSON.stringify(layout, null, 2)}\n`,
      ...(own ? { [SHADER_FILE]: own.shader } : { 'blend.glsl': glsl, 'blend.hlsl': hlslOf(glsl) }),
      'heights.r16': new Uint8Array(heights.buffer),
      'light.png': await pngOf(
        stitch(
          area,
          tiles.map(({ ground }) => ground.light),
          SEAMLESS,
        ),
      ),
    };
    for (const [index, map] of maps.entries())
      files[layout.maps[index].file] = map.texelBytes > 4 ? map.bytes : await pngOf(map);
    const sizePx = TIERS[config.tier].materialSizePx;
    await inTurn.map(layout.materials, async ({ id: material, colourFile, normalFile }) => {
      const [colour, normal] = await Promise.all(
        MATERIAL_MAPS.map((map) =>
          bakery.material({ format: 'raw', sizePx, material, map }, world.materials),
        ),
      );
      const square = { width: sizePx, height: sizePx, texelBytes: 4 };
      files[colourFile] = await pngOf({ ...square, bytes: colour.subarray(0, 4 * sizePx ** 2) });
      files[normalFile] = await pngOf({
        ...square,
        bytes: usualNormalMap(normal.subarray(0, 4 * sizePx ** 2)),
      });
    });
    if (config.blend === 'splat') {
      const layers = layerWeights(area, controls, materials);
      Object.assign(
        files,
        await unityFiles(area, heights, layers),
        await unrealFiles(heights, layers, materials),
      );
    }
    return { layout, files };
  } finally {
    await bakery.close();
  }
}

/** A user's shader expects each tile whole, with its apron. */
function controlMaps(area: Area, blend: Blend, tiles: ControlTile[], isOwn: boolean): ControlMap[] {
  if (blend.paintGeometry) {
    const planes = tiles.map(({ forVertices }) => (forVertices as Uint8Array).subarray(0, TILE_TEXELS));
    return [{ name: 'vertexIds', format: 'r8uint', ...stitch(area, planes, SEAMLESS) }];
  }
  const hasPalettes = !isOwn && Boolean(tiles[0].palette?.length);
  const maps = blend.maps.map(({ name, format, side }, index) => {
    // The same channel is another material in the next tile, so each keeps its own border.
    const bySample = hasPalettes ? { ...SEAMLESS, step: SEAMLESS.kept } : SEAMLESS;
    const how = side || isOwn ? sideBySide(side ?? TILE_SAMPLES) : bySample;
    return {
      name,
      format,
      ...stitch(
        area,
        tiles.map((tile) => tile.maps[index]),
        how,
      ),
    };
  });
  if (!hasPalettes) return maps;
  const palettes = stitch(
    area,
    tiles.map(({ palette }) => palette as Uint8Array),
    sideBySide(1),
  );
  return [
    ...maps,
    {
      ...palettes,
      name: 'palettes',
      format: 'rgba8uint',
      width: palettes.width * maps.length,
      texelBytes: 4,
    },
  ];
}

function quantise({ bytes }: Raster): Pick<Layout, 'heightsM'> & { heights: Uint16Array } {
  const exact = new Float32Array(bytes.buffer);
  const lowM = exact.reduce((a, b) => Math.min(a, b));
  // Where the range allows, a step is the baker's own, and nothing is lost.
  const highM = Math.max(
    exact.reduce((a, b) => Math.max(a, b)),
    lowM + 65535 * HEIGHT_STEP_M,
  );
  return {
    heightsM: [lowM, highM],
    heights: Uint16Array.from(exact, (heightM) => Math.round((65535 * (heightM - lowM)) / (highM - lowM))),
  };
}

/** Ours has roughness in red, the south part in green and the east part in alpha. */
function usualNormalMap(ours: Uint8Array): Uint8Array {
  const usual = new Uint8Array(ours.length);
  for (let at = 0; at < ours.length; at += 4) {
    const up = Math.sqrt(Math.max(1 - (ours[at + 3] / 127.5 - 1) ** 2 - (ours[at + 1] / 127.5 - 1) ** 2, 0));
    usual[at] = ours[at + 3];
    usual[at + 1] = 255 - ours[at + 1];
    usual[at + 2] = Math.round(127.5 * (1 + up));
    usual[at + 3] = ours[at];
  }
  return usual;
}
