/** A job holds its suite fully resolved, with the files of its imported worlds, so agents need none of the user's files. */
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { defaultCacheDir } from '../../../bake/tiles/cache.ts';
import { readWorldFolder, WORLD_FILES } from '../../../bake/world/folder.ts';
import { inMib } from '../../../results/archive/format.ts';
import { NOW_MS } from '../../../results/database/dialects.ts';
import { sum } from '../../../results/statistics/describe.ts';
import type { Store } from '../../../results/store/store.ts';
import { hashOf } from '../../../results/database/read.ts';
import { isApk, type OwnApp } from '../../../scenarios/app.ts';
import type { Suite } from '../../../scenarios/suite.ts';
import { declaredFolder } from '../../../scenarios/world.ts';
import { keyOf, markUsed, removeUnused } from '../../subjects/builds/folders.ts';
import { withLock } from '../../../system/file-lock.ts';
import { InputError } from '../../../system/errors.ts';
import { placesInTree } from '../../subjects/builds/places.ts';
import { subjectOf } from '../../subjects/index.ts';

const WORLD_BYTES = 128 * 2 ** 20;

/** Each file's hash, by its name. */
type Files = Record<string, string>;

export interface PackedSuite {
  /** A world's `dir` is a key of `worlds`. */
  suite: Suite;
  worlds: Record<string, Files>;
}

export async function packSuite(store: Store, suite: Suite): Promise<PackedSuite> {
  refuseOwnCode(suite);
  const worlds: PackedSuite['worlds'] = {};
  const packed = await withWorlds(suite, async (dir) => {
    const files = await putWorld(store, dir);
    const key = keyOf(JSON.stringify(files));
    worlds[key] = files;
    return key;
  });
  return { suite: { ...packed, app: suite.app && withPlaces(suite.app) }, worlds };
}

export async function unpackSuite(store: Store, { suite, worlds }: PackedSuite): Promise<Suite> {
  refuseOwnCode(suite);
  return withWorlds(suite, (key) => {
    if (!Object.hasOwn(worlds, key)) throw new InputError('The job names a world that it does not carry.');
    return fetchWorld(store, worlds[key]);
  });
}

/** An agent has only the repository, in which it builds each APK. */
function withPlaces(app: OwnApp): OwnApp {
  const places = app.apps.filter(isApk).map((apk) => [apk, placesInTree(apk, app.dir)[0] ?? apk]);
  return { ...app, dir: '/', places: Object.fromEntries(places) };
}

function refuseOwnCode(suite: Suite): void {
  if (!suite.app && subjectOf(suite).project)
    throw new InputError(
      `The suite "${suite.name}" names a page or a blend of its own, and agents serve only builds of their repository. Run it on the phone's host, with --device and --db.`,
    );
}

async function withWorlds(suite: Suite, replace: (dir: string) => Promise<string>): Promise<Suite> {
  const replaced = new Map<string, string>();
  for (const { world } of suite.scenarios)
    if ('dir' in world && !replaced.has(world.dir)) replaced.set(world.dir, await replace(world.dir));
  const scenarios = suite.scenarios.map(({ world, ...rest }) => ({
    ...rest,
    world: 'dir' in world ? { dir: replaced.get(world.dir) as string, folder: declaredFolder(world) } : world,
  }));
  return { ...suite, scenarios };
}

async function putWorld(store: Store, dir: string): Promise<Files> {
  const paths = (await readdir(dir))
    .filter((name) => WORLD_FILES.includes(name))
    .sort()
    .map((name) => join(dir, name));
  if (sum(await Promise.all(paths.map(async (path) => (await stat(path)).size))) > WORLD_BYTES)
    throw new InputError(
      `The world ${dir} is over ${inMib(WORLD_BYTES)}, which is the most that a job carries.`,
    );
  await readWorldFolder(dir);
  const files: Files = {};
  for (const path of paths) {
    const bytes = await readFile(path);
    const hash = (files[basename(path)] = hashOf(bytes));
    await store.query(async (db) => {
      const kept = await db
        .updateTable('lab_files')
        .set({ stored_ms: NOW_MS })
        .where('hash', '=', hash)
        .returning('hash')
        .execute();
      if (kept.length > 0) return;
      await db
        .insertInto('lab_files')
        .values({ hash, stored_ms: NOW_MS, bytes })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    });
  }
  return files;
}

async function fetchWorld(store: Store, files: Files): Promise<string> {
  const dir = join(defaultCacheDir(), 'lab-worlds', keyOf(JSON.stringify(files)));
  await withLock(dir, undefined, async () => {
    if (existsSync(dir)) return markUsed(dir);
    const draft = `${dir}.part`;
    await rm(draft, { recursive: true, force: true });
    await mkdir(draft);
    for (const name of WORLD_FILES.filter((name) => name in files)) {
      const file = await store.query((db) =>
        db.selectFrom('lab_files').select('bytes').where('hash', '=', files[name]).executeTakeFirst(),
      );
      if (!file)
        throw new InputError('The lab no longer has the files of this world. Queue the suite again.');
      await writeFile(join(draft, name), file.bytes);
    }
    await rename(draft, dir);
  });
  await removeUnused(dirname(dir));
  return dir;
}
