import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Fastify from 'fastify';
import { expect, onTestFinished, test } from 'vitest';
import { WorldError } from '../../bake/errors.ts';
import { compressChain } from '../../bake/materials/compress/index.ts';
import { MATERIAL_MANIFEST } from '../../bake/materials/index.ts';
import { rawChain } from '../../bake/materials/mips.ts';
import { paintMaterial } from '../../bake/materials/paint.ts';
import { Baker } from '../../bake/routes.ts';
import { importWorld } from '../../bake/world/import/index.ts';
import { ENCODINGS } from '../../runtime/blend/encode.ts';
import { MATERIAL_MAPS, materialManifestPath, materialPath, mipChain } from '../../runtime/surface/format.ts';
import { manifestPath, sampleIndex, tilePath, unpackGround } from '../../runtime/world/format.ts';
import { scratchDir } from '../support/scratch.ts';
import { HILLS, HILLS_PNG, pngFile } from './world/files.ts';

const ORIGIN = { level: 0, x: 0, z: 0 };

async function smallWorld(range = '0:400', png = HILLS_PNG) {
  const dir = scratchDir({ 'hills.png': png });
  await importWorld({ height: join(dir, 'hills.png'), out: join(dir, 'world'), extent: '752x512', range });
  return { dir: join(dir, 'world') };
}

async function serve(cacheDir = scratchDir()) {
  const made = { tiles: 0, materials: 0 };
  const baker = new Baker({ cacheDir, onProgress: (progress) => Object.assign(made, progress) });
  const app = Fastify();
  await app.register(baker.routes);
  onTestFinished(() => baker.close());
  return { baker, app, made };
}

test('an imported world is served, and stays close to its data', async () => {
  const { baker, app } = await serve();
  const manifest = await baker.addWorld(await smallWorld());
  expect(manifest).toMatchObject({ name: 'hills', sizeXM: 752, sizeZM: 512, rootLevel: 4 });
  expect((await app.inject(manifestPath(manifest.id))).json()).toEqual(manifest);

  const url = tilePath(manifest.id, 'ground', { ...ORIGIN, level: 4 });
  const { headers, rawPayload } = await app.inject({ url, headers: { 'accept-encoding': 'gzip' } });
  expect(headers['content-encoding']).toBe('gzip');
  expect(gunzipSync(rawPayload)).toEqual((await app.inject(url)).rawPayload);
  const { heightsM } = unpackGround(new Uint8Array(gunzipSync(rawPayload)).buffer);
  HILLS.forEach((grey, index) => {
    const heightM = heightsM[sampleIndex(index % 48, Math.floor(index / 48))];
    expect(Math.abs(heightM - (400 * grey) / 65_535)).toBeLessThan(15);
  });
});

test('a flat world has landmarks too, and other heights give another id', async () => {
  const { baker } = await serve();
  const flat = pngFile(2, [9, 9, 9, 9]);
  const [low, high] = [await smallWorld('0:1', flat), await smallWorld('0:2', flat)];
  const { id, landmarks } = await baker.addWorld(low);
  expect(Object.values(landmarks).flatMap(Object.values).filter(Number.isFinite)).toHaveLength(9);
  expect((await baker.addWorld(high)).id).not.toBe(id);
});

test('a tile is baked once for all requests, and once for all bakers that come later', async () => {
  const [cacheDir, source] = [scratchDir(), await smallWorld()];
  const fetchAll = async () => {
    const { baker, app, made } = await serve(cacheDir);
    const { id } = await baker.addWorld(source);
    const replies = await Promise.all(
      ['ground', ...ENCODINGS].map((kind) => app.inject(tilePath(id, kind, ORIGIN))),
    );
    expect(new Set(replies.map(({ statusCode }) => statusCode))).toEqual(new Set([200]));
    return { baked: made.tiles, bodies: replies.map(({ rawPayload }) => rawPayload.toString('base64')) };
  };
  const [first, rival] = await Promise.all([fetchAll(), fetchAll()]);
  expect(Math.max(first.baked, rival.baked)).toBe(1);
  expect(rival.bodies).toEqual(first.bodies);
  expect(await fetchAll()).toEqual({ baked: 0, bodies: first.bodies });
});

test("a material's two maps come from one bake, and a smaller size is the end of the full one", async () => {
  const { baker, app, made } = await serve();
  const world = await baker.addWorld(await smallWorld());
  const { id } = (await app.inject(materialManifestPath(world.id))).json();
  const painted = paintMaterial(12, 1024);
  for (const map of MATERIAL_MAPS) {
    const { rawPayload } = await app.inject(
      materialPath(id, { format: 'bc', sizePx: 512, map, material: 12 }),
    );
    const whole = compressChain(rawChain(painted[map], map), map, 'bc', 1024);
    expect(rawPayload.equals(whole.subarray(mipChain(1024)[1].byteOffset))).toBe(true);
  }
  expect(made.materials).toBe(1);
});

test('requests for what does not exist are refused without baking', async () => {
  const { baker, app, made } = await serve();
  const tiles = `/worlds/${(await baker.addWorld(await smallWorld())).id}/tiles`;
  const materials = `/materials/${MATERIAL_MANIFEST.id}`;
  const statuses = {
    [manifestPath('other')]: 404,
    [materialManifestPath('other')]: 404,
    [tilePath('other', 'ground', ORIGIN)]: 404,
    [`${tiles}/ground/0/12/0`]: 404,
    [`${tiles}/ground/0/0/8`]: 404,
    [`${tiles}/ground/0/-1/0`]: 404,
    [`${tiles}/ground/5/0/0`]: 404,
    [`${tiles}/ground/0/0.5/0`]: 400,
    [`${tiles}/water/0/0/0`]: 400,
    ['/materials/other/bc/512/colour/0']: 404,
    [`${materials}/bc/4096/colour/0`]: 400,
    [`${materials}/bc/512/colour/256`]: 400,
    [`${materials}/bc/512/colour/0/5`]: 400,
    [`${tiles}/regional-triangle-id/0/0/0`]: 400,
  };
  for (const [url, status] of Object.entries(statuses))
    expect((await app.inject(url)).statusCode, url).toBe(status);
  expect(made).toEqual({ tiles: 0, materials: 0 });
  await expect(baker.addWorld({ seed: -1 })).rejects.toThrow(WorldError);
  await expect(baker.addWorld({ dir: scratchDir() })).rejects.toThrow(/no world\.json/);
});

test('a cache folder that cannot be used is named, with the remedy', async () => {
  const { baker } = await serve(join(scratchDir({ file: '' }), 'file'));
  await expect(baker.addWorld(await smallWorld())).rejects.toThrow(/Cannot use the cache.*TERRALAB_CACHE/);
});

test('closing in mid-bake abandons the work and writes nothing', async () => {
  const cacheDir = scratchDir();
  const { baker } = await serve(cacheDir);
  const outcome = baker.addWorld({ seed: 2 }).catch((error) => error);
  await new Promise((resolve) => setTimeout(resolve, 200));
  await baker.close();
  expect(await outcome).toBeInstanceOf(Error);
  expect(readdirSync(cacheDir)).toEqual([]);
});
