import type { Config } from '../config.ts';
import { asTexels, imageBytes } from '../gpu/formats.ts';
import { type MaterialsById, MAX_MATERIALS } from '../surface/format.ts';
import { packArrays, unpackArrays } from '../world/arrays-file.ts';
import type { AtlasMap } from '../world/atlas.ts';
import { TILE_SAMPLES } from '../world/format.ts';
import type { Blend, Encoded, Paint } from './blend.ts';
import { findNeeds, type TileNeeds } from './needs.ts';
import { reference } from './reference/reference.ts';
import { BLENDS, OTHER_FORMS } from './registry.ts';

/** Before a blend's name, it makes the kind of tile that encodes the paint of `materials=256`. */
export const REGIONAL_PREFIX = 'regional-';

const ENCODERS = new Map(
  [...Object.values(BLENDS), ...OTHER_FORMS, reference].map((blend) => [blend.name, blend]),
);

/** Every kind of control tile. */
export const ENCODINGS: readonly string[] = [...ENCODERS.values()].flatMap(
  ({ name, greatestId = Infinity }) =>
    greatestId < MAX_MATERIALS - 1 ? [name] : [name, REGIONAL_PREFIX + name],
);

export function controlKind(
  { name, tileKind = name }: Blend,
  { materials }: Pick<Config, 'materials'>,
): string {
  return materials === '256' ? REGIONAL_PREFIX + tileKind : tileKind;
}

export type ControlTile = Encoded & TileNeeds;

const LAYOUT = {
  maps: Uint8Array,
  needs: Uint16Array,
  quadMaterials: Uint32Array,
  palette: Uint8Array,
  forVertices: Uint8Array,
};

function mapBytes({ format, side = TILE_SAMPLES }: AtlasMap): number {
  return imageBytes(format, side, side);
}

function wholeWords(bytes: number): number {
  return 4 * Math.ceil(bytes / 4);
}

function joinMaps({ name, maps: declared }: Blend, maps: unknown[] = []): Uint8Array {
  const joined = new Uint8Array(declared.reduce((sum, map) => sum + wholeWords(mapBytes(map)), 0));
  declared.reduce((offset, map, index) => {
    const texels = maps[index];
    if (!ArrayBuffer.isView(texels) || texels.byteLength !== mapBytes(map))
      throw new Error(
        `The encode of ${name} must give maps[${index}], ${map.name}, as a typed array of ${mapBytes(map)} bytes`,
      );
    joined.set(new Uint8Array(texels.buffer, texels.byteOffset, texels.byteLength), offset);
    return offset + wholeWords(texels.byteLength);
  }, 0);
  return joined;
}

export function encoderOf(name: string): Blend {
  return ENCODERS.get(name) as Blend;
}

/** The bytes that the page downloads for one tile of one blend. */
export function encodeTile(blend: Blend, paint: Paint, byId: MaterialsById): Uint8Array {
  const tile = blend.encode(paint, byId);
  const maps = joinMaps(blend, tile?.maps);
  const { palette = new Uint8Array(), forVertices = new Uint8Array() } = tile;
  return packArrays(LAYOUT, { ...findNeeds(blend, tile, paint, byId), maps, palette, forVertices });
}

export function unpackControl(blend: Blend, bytes: ArrayBuffer): ControlTile {
  const { maps: joined, needs, quadMaterials, palette, forVertices } = unpackArrays(LAYOUT, bytes);
  let end = 0;
  const maps = blend.maps.map((map) => {
    const texels = joined.subarray(end, end + mapBytes(map));
    end += wholeWords(texels.length);
    return asTexels(map.format, texels);
  });
  return { maps, needs, quadMaterials, palette, forVertices };
}
