import { existsSync } from 'node:fs';
import type { SelfTestResult } from '../../../runtime/measure/protocol.ts';
import { isWebAddress, type OwnPage } from '../../../scenarios/own-page.ts';
import { loadSuite, type Suite } from '../../../scenarios/suite.ts';
import { InputError } from '../../../system/errors.ts';
import { keepAddress, realAddress } from '../../../system/known-addresses.ts';
import type { Admission, Subject } from '../subject.ts';
import { whyNot, withoutFaultyApis } from '../self-test.ts';
import { placesInTree } from '../builds/places.ts';

/** The user's own WebGL2 or WebGPU page, if the suite names one. */
export function pageSubject(suite: Suite): Subject | undefined {
  const { ownPage } = suite;
  if (!ownPage) return undefined;
  return {
    needs: 'browser',
    isScripted: false,
    project: { dir: ownPage.dir, outputsIn: (checkout) => outputsIn(ownPage, checkout) },
    plan: { configOf: (declared) => declared },
    checkComparable() {
      if (ownPage.pages.every(isWebAddress))
        throw new InputError(
          "The suite's page is a URL, which no commit changes. Name the folder that a build leaves.",
        );
    },
    restoreSuite: () => restoreAddresses(suite),
    open: async (build, controls) => (await import('./build.ts')).PageBuild.open(ownPage, build, controls),
    admit: (selfTest) => admit(suite, selfTest),
    scoreReplay: async (...played) => (await import('./score.ts')).scoreReplay(...played),
  };
}

function outputsIn({ pages, dir }: OwnPage, checkout: string): string[] {
  return pages
    .flatMap((page) => (isWebAddress(page) ? [] : placesInTree(page, dir, checkout)))
    .map((place) => place.replace(/(^|\/)[^/]*\.html?$/i, '') || '.');
}

/** The store has only masked URLs, so their query values come from the suite's file. */
function restoreAddresses(stored: Suite): Suite | string {
  // Runs stored before URLs were masked have them whole.
  const whole = stored.ownPage?.pages.filter(isWebAddress) ?? [];
  const suite: Suite = JSON.parse(JSON.stringify(stored), (_key, value) =>
    whole.includes(value) ? keepAddress(value) : value,
  );
  const { pages = [], file } = suite.ownPage ?? {};
  const unknown = (): string | undefined => pages.find((page) => realAddress(page) === undefined);
  if (unknown() && file && existsSync(file)) loadSuite(file);
  if (!unknown()) return suite;
  return `the query values of ${unknown()} are not stored, and ${file ?? 'its suite'} no longer gives them. Name a suite that does, before --resume`;
}

/** The page picks its own API and GPU, so all that can be asked is that it does not fall back to software. */
function admit(suite: Pick<Suite, 'configs'>, selfTest: SelfTestResult): Admission {
  const { apis } = withoutFaultyApis(selfTest);
  const absent = Object.keys(apis).filter((api) => !apis[api].adapter);
  const kinds = new Set(Object.values(selfTest.apis).flatMap(({ adapter }) => adapter?.software ?? []));
  const adapter = kinds.size === 1 ? { software: kinds.has(true) } : {};
  return {
    configs: suite.configs.map((config) => ({ ...config, adapter })),
    skipped: [],
    warnings: absent
      .filter((api) => selfTest.apis[api].adapter)
      .map((api) => whyNot(api, { ...selfTest, apis })),
    lacks: [
      ...absent.map((api) => whyNot(api, { ...selfTest, apis })),
      'a page of your own has no GPU timers, so there are no times by pass',
    ],
  };
}
