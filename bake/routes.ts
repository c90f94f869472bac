import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import { constants, gzip } from 'node:zlib';
import type { FastifyPluginAsync, FastifyReply, FastifyRequest } from 'fastify';
import pLimit from 'p-limit';
import { BLEND_FAULT_STATUS, BlendError } from '../runtime/blend-error.ts';
import { ENCODINGS, REGIONAL_PREFIX } from '../runtime/blend/encode.ts';
import { inOwnFiles, OWN_PREFIX } from '../runtime/blend/own.ts';
import { FAR_KIND_PREFIX } from '../runtime/cache/far-bake/format.ts';
import { FIRST_STREAMED_LEVEL, PAGE_KIND_PREFIX } from '../runtime/cache/virtual/streamed/format.ts';
import type { BlockFormat } from '../runtime/gpu/formats.ts';
import {
  DECAL_IMAGES,
  DECAL_TILES,
  type DecalImage,
  decalImagePath,
} from '../runtime/surface/decals/format.ts';
import {
  MATERIAL_MAPS,
  MATERIAL_SIZES_PX,
  type MaterialImage,
  materialManifestPath,
  MAX_MATERIALS,
  PAINTED_SIZE_PX,
  SIZE_STEPS,
} from '../runtime/surface/format.ts';
import { manifestPath, type TileAddress, tileSizeM, type WorldManifest } from '../runtime/world/format.ts';
import { type BakedWorld, type BakerOptions, Bakery } from './bakery/bakery.ts';
import { DistantPages, parsePageKind } from './bakery/distant-pages.ts';
import { farBakedTile } from './bakery/far-bakes.ts';
import { MESH_KINDS, MeshTiles } from './bakery/mesh-tiles.ts';
import { OwnBlends } from './blends/own-blends.ts';
import { additionsHash, contentHash } from './content.ts';
import { bakeDecalImage } from './decals/images.ts';
import { DecalTiles } from './decals/tiles.ts';
import { Retouch } from './distance/retouches.ts';
import { offRoads, ROADSIDE_KINDS } from './ecology/off-roads.ts';
import { codeKey } from './keys/code-key.ts';
import { shortHash } from './keys/hash.ts';
import { JOB_KEYS } from './keys/job-keys.ts';
import { ENCODABLE_FORMATS } from './materials/compress/index.ts';
import { MATERIAL_MANIFEST } from './materials/index.ts';
import { WorldMaterials } from './materials/world-materials.ts';
import { readImported } from './meshes/imported.ts';
import { OVERLAYS } from './overlays.ts';
import { groundBytes } from './tiles/stored.ts';
import { recipeFor, type WorldSource } from './world/source.ts';

export { defaultCacheDir } from './tiles/cache.ts';
export { BUILT_IN_WORLD, type WorldSource } from './world/source.ts';

type ServedWorld = BakedWorld & {
  manifest: WorldManifest;
  distantPages: DistantPages;
  decals: DecalTiles;
  meshes: MeshTiles;
  additions: string;
};
type TileRequest = FastifyRequest<{ Params: TileAddress & { worldId: string; kind: string } }>;
type MaterialRequest = FastifyRequest<{ Params: MaterialImage & { setId: string } }>;

/** Of all the code between a world's files and the bytes that a browser gets: encoders, decals and workers' jobs. */
const SERVING_CODE = shortHash(codeKey('bake/routes.js'), ...Object.values(JOB_KEYS), MATERIAL_MANIFEST.id);

const compress = promisify(gzip);
const FOR_EVER = 'public, max-age=31536000, immutable';

const integer = { type: 'integer' };
const TILE_PARAMS = {
  type: 'object',
  properties: {
    kind: {
      type: 'string',
      anyOf: [
        {
          enum: [
            'ground',
            DECAL_TILES,
            ...ENCODINGS,
            ...Object.keys(OVERLAYS),
            ...ROADSIDE_KINDS.keys(),
            ...MESH_KINDS.keys(),
          ],
        },
        { pattern: `^(${FAR_KIND_PREFIX})?${PAGE_KIND_PREFIX}` },
        { pattern: `^(${REGIONAL_PREFIX})?${OWN_PREFIX}\\w+$` },
      ],
    },
    level: integer,
    x: integer,
    z: integer,
  },
};
const MATERIAL_PARAMS = {
  type: 'object',
  properties: {
    format: { enum: [...ENCODABLE_FORMATS, 'raw'] },
    sizePx: { ...integer, enum: MATERIAL_SIZES_PX },
    map: { enum: MATERIAL_MAPS },
    material: { ...integer, minimum: 0, maximum: MAX_MATERIALS - 1 },
    step: { ...integer, minimum: 0, maximum: SIZE_STEPS - 1 },
  },
};
const DECAL_PARAMS = {
  type: 'object',
  properties: {
    format: { enum: [...ENCODABLE_FORMATS, 'raw'] },
    map: { enum: MATERIAL_MAPS },
    image: { ...integer, minimum: 0, maximum: DECAL_IMAGES.length - 1 },
  },
};

function holdsTile({ sizeXM, sizeZM, rootLevel }: WorldManifest, { level, x, z }: TileAddress): boolean {
  const sizeM = tileSizeM(level);
  return Math.min(level, x, z) >= 0 && level <= rootLevel && x * sizeM < sizeXM && z * sizeM < sizeZM;
}

async function tileBytes(
  bakery: Bakery,
  blends: OwnBlends,
  world: ServedWorld,
  kind: string,
  address: TileAddress,
): Promise<Uint8Array | undefined> {
  if (kind.startsWith(FAR_KIND_PREFIX)) {
    const baked = parsePageKind(kind.slice(FAR_KIND_PREFIX.length));
    return baked && farBakedTile(bakery, world, baked, address);
  }
  if (kind.startsWith(PAGE_KIND_PREFIX)) {
    const streamed = parsePageKind(kind);
    if (!streamed || address.level < FIRST_STREAMED_LEVEL) return undefined;
    return bakery.encodePage(await world.distantPages.images(streamed, address), streamed);
  }
  if (MESH_KINDS.has(kind)) return world.meshes.tile(kind, address);
  const plants = ROADSIDE_KINDS.get(kind);
  if (plants)
    return offRoads(
      plants,
      await world.overlayTile(plants, address),
      await world.decals.stretchesIn(address),
    );
  if (kind in OVERLAYS) return world.overlayTile(kind, address);
  if (kind === 'ground') return groundBytes(await world.tile(address));
  if (!kind.includes(OWN_PREFIX)) return bakery.controlTile(world, kind, address);
  const own = blends.encoderOf(kind);
  // An error loses its class on the way from a worker.
  return (
    own &&
    bakery
      .controlTile(world, kind, address, own)
      .catch((error: unknown) => Promise.reject(inOwnFiles(error, own) ?? error))
  );
}

function notFound(reply: FastifyReply, message: string): FastifyReply {
  return reply.code(404).send({ message });
}

function sendBytes(reply: FastifyReply, bytes: Uint8Array): FastifyReply {
  return reply.header('cache-control', FOR_EVER).type('application/octet-stream').send(bytes);
}

/** Serves worlds and materials, baking each piece when it is first asked for. */
export class Baker {
  readonly blends: OwnBlends;
  private readonly bakery: Bakery;
  private readonly worlds = new Map<string, ServedWorld>();
  private readonly materialSets = new Map([[MATERIAL_MANIFEST.id, new WorldMaterials()]]);

  constructor(options: BakerOptions) {
    this.bakery = new Bakery(options);
    this.blends = new OwnBlends(options.cacheDir);
  }

  /** Worlds can be added before or after the routes are registered. */
  async addWorld(source: WorldSource): Promise<WorldManifest> {
    const recipe = await recipeFor(source);
    const world = await this.bakery.world(recipe);
    const retouches = 'dir' in source ? await Retouch.readAll(source.dir, world.layout) : [];
    const distantPages = new DistantPages(this.bakery, world, retouches);
    const setId = world.materials.manifest.id;
    this.materialSets.set(setId, world.materials);
    const imported = 'dir' in source ? await readImported(source.dir) : [];
    const decals = new DecalTiles(world);
    const meshes = new MeshTiles(this.bakery, world, decals, imported);
    const additions = additionsHash(recipe, imported, retouches);
    const manifest = {
      id: shortHash(SERVING_CODE, world.key, setId, additions, recipe.name),
      name: recipe.name,
      ...world.layout,
      ...(imported.length > 0 && { hasMeshes: true }),
    };
    if (!this.worlds.has(manifest.id))
      this.worlds.set(manifest.id, { ...world, manifest, distantPages, decals, meshes, additions });
    return manifest;
  }

  /** Of a world that was added. Unlike its ID, this changes only if the world does. */
  contentOf(worldId: string): Promise<string> {
    const world = this.worlds.get(worldId) as ServedWorld;
    return contentHash(world, world.additions);
  }

  /** Bakes the built-in palette on every core. A page would ask for it later, and only six files at a time. */
  async bakePalette(format: BlockFormat, sizePx: number): Promise<void> {
    if (!ENCODABLE_FORMATS.includes(format)) return;
    const maps = sizePx === PAINTED_SIZE_PX ? MATERIAL_MAPS : MATERIAL_MAPS.slice(0, 1);
    // Each painted material takes 11 MB until it is compressed.
    const inTurn = pLimit(availableParallelism() + 1);
    const set = new WorldMaterials();
    const palette = set.manifest.materials.filter(({ variationOf }) => variationOf === undefined);
    await Promise.all(
      palette.map(({ id }) =>
        inTurn(async () => {
          await Promise.all(
            maps.map((map) => this.bakery.material({ format, sizePx, material: id, map }, set)),
          );
        }),
      ),
    );
  }

  readonly routes: FastifyPluginAsync = async (app) => {
    app.setErrorHandler((error, _request, reply) => {
      if (!(error instanceof BlendError)) throw error;
      return reply.code(BLEND_FAULT_STATUS).send({ message: error.message });
    });
    await app.register(this.blends.routes);
    app.get<{ Params: { worldId: string } }>(
      manifestPath(':worldId'),
      async ({ params }, reply) =>
        this.worlds.get(params.worldId)?.manifest ?? notFound(reply, 'No such world.'),
    );
    app.get('/worlds/:worldId/tiles/:kind/:level/:x/:z', { schema: { params: TILE_PARAMS } }, this.serveTile);
    app.get<{ Params: DecalImage & { worldId: string } }>(
      decalImagePath(':worldId', { format: ':format', map: ':map', image: ':image' }),
      { schema: { params: DECAL_PARAMS } },
      async ({ params }, reply) =>
        this.worlds.has(params.worldId)
          ? sendBytes(reply, bakeDecalImage(params))
          : notFound(reply, 'No such world.'),
    );
    app.get<{ Params: { worldId: string } }>(
      materialManifestPath(':worldId'),
      async ({ params }, reply) =>
        this.worlds.get(params.worldId)?.materials.manifest ?? notFound(reply, 'No such world.'),
    );
    app.get(
      '/materials/:setId/:format/:sizePx/:map/:material/:step?',
      { schema: { params: MATERIAL_PARAMS } },
      this.serveMaterial,
    );
  };

  close(): Promise<void> {
    return this.bakery.close();
  }

  private readonly serveTile = async (
    { params, headers }: TileRequest,
    reply: FastifyReply,
  ): Promise<FastifyReply> => {
    const { worldId, kind, level, x, z } = params;
    const world = this.worlds.get(worldId);
    if (!world) return notFound(reply, 'No such world.');
    if (!holdsTile(world.manifest, params)) return notFound(reply, 'That tile is outside the world.');
    if (kind === DECAL_TILES)
      return level === 0
        ? sendBytes(reply, await world.decals.tile({ level, x, z }))
        : notFound(reply, 'Only level 0 has decals.');
    const bytes = await tileBytes(this.bakery, this.blends, world, kind, { level, x, z });
    if (!bytes) return notFound(reply, 'No such page.');
    void reply.header('vary', 'accept-encoding');
    if (!headers['accept-encoding']?.includes('gzip')) return sendBytes(reply, bytes);
    const compressed = await compress(bytes, { level: constants.Z_BEST_SPEED });
    return sendBytes(reply.header('content-encoding', 'gzip'), compressed);
  };

  private readonly serveMaterial = async (
    { params }: MaterialRequest,
    reply: FastifyReply,
  ): Promise<FastifyReply> => {
    const set = this.materialSets.get(params.setId);
    if (!set) return notFound(reply, 'No such set of materials.');
    return sendBytes(reply, await this.bakery.material(params, set));
  };
}
