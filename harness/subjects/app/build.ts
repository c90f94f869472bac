import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { APP_WORLD } from '../../../results/record/format.ts';
import { isApk, type OwnApp } from '../../../scenarios/app.ts';
import { EnvironmentError, InputError } from '../../../system/errors.ts';
import type { Build } from '../builds/checkout.ts';
import { placesInTree } from '../builds/places.ts';
import type { Program } from '../program.ts';
import type { SubjectBuild } from '../subject.ts';
import { readApk, type AppPackage } from './install.ts';
import { AppInstance } from './instance.ts';
import { intentWords } from './intent.ts';

function findApk(written: string, suiteDir: string, build?: Build): string {
  const places = build
    ? placesInTree(written, suiteDir, build.checkout).map((place) => join(build.dir, place))
    : [resolve(suiteDir, written)];
  const file = places.find((place) => statSync(place, { throwIfNoEntry: false })?.isFile());
  if (file) return file;
  if (!build) throw new InputError(`app: there is no ${places[0]}. Build it first.`);
  if (places.length === 0)
    throw new InputError(`app: ${written} is outside the repository, so no commit builds it.`);
  throw new EnvironmentError(
    `The build of ${build.label} left no ${written}. Name the command that makes it with --build-command.`,
  );
}

/** The user's apps, as they stand or as one commit builds them. */
export async function openApps(settings: OwnApp, build?: Build): Promise<SubjectBuild> {
  const apps = new Map<string, AppPackage>();
  for (const app of settings.apps)
    apps.set(
      app,
      isApk(app) ? await readApk(findApk(settings.places?.[app] ?? app, settings.dir, build)) : { name: app },
    );
  const all = [...apps.values()];
  const programOf = (app: AppPackage, words: string[]): Program => ({
    launch: async (options) => new AppInstance(app, words, settings, options),
  });
  return {
    label: build?.label ?? 'this build',
    warnings: [],
    selfTest: programOf(all[0], []),
    watches: [],
    info: () => ({
      version: all[0].version ?? 'unknown',
      commit: build?.commit ?? null,
      dirty: build?.dirty ?? false,
    }),
    fingerprint: () => all.map(({ name, apk }) => apk?.hash ?? name).join(),
    // The launch arguments stand in the camera's place, so that changing them starts a new series.
    stage: async ({ name, frames, camera, launch = {} }, size) => ({
      scenario: { name, world: APP_WORLD, ...size, frames, camera: launch },
      scene: { worldId: APP_WORLD.id, camera, frames, ...size },
    }),
    programFor: (declared, { camera }) =>
      programOf(apps.get(String(declared.app)) as AppPackage, intentWords(camera, declared)),
    withDefaults: (declared) => declared,
    close: async () => {},
  };
}
