import { posix } from 'node:path';
import { isApk } from '../../../scenarios/app.ts';
import type { Suite } from '../../../scenarios/suite.ts';
import { InputError } from '../../../system/errors.ts';
import { placesInTree } from '../builds/places.ts';
import type { Subject } from '../subject.ts';

/** A native Android app, if the suite names one. */
export function appSubject(suite: Suite): Subject | undefined {
  const { app } = suite;
  if (!app) return undefined;
  const apks = app.apps.filter(isApk);
  return {
    needs: 'shell',
    isScripted: false,
    project: {
      dir: app.dir,
      outputsIn: (checkout) =>
        apks.flatMap((apk) => placesInTree(apk, app.dir, checkout)).map((place) => posix.dirname(place)),
    },
    plan: { configOf: (declared) => declared },
    checkComparable() {
      if (apks.length === 0)
        throw new InputError(
          "The suite's app is an installed package, which no commit changes. Name the APK that a build leaves.",
        );
    },
    open: async (build) => (await import('./build.ts')).openApps(app, build),
    admit: () => ({
      configs: suite.configs.map((config) => ({ ...config, adapter: {} })),
      skipped: [],
      warnings: [],
      lacks: [],
    }),
    async scoreReplay(...played) {
      const scored = await (await import('../page/score.ts')).scoreReplay(...played);
      const scores = ['psnrDb', 'ssim', 'flip', 'shimmer', 'correctness'];
      return {
        ...scored,
        missing: Object.fromEntries(scores.map((key) => [key, 'an app has no reference picture'])),
      };
    },
  };
}
