/** Decides from the self-test which of a suite's configs this device will run. */
import { SWITCHES } from '../../../runtime/config.ts';
import type { SelfTestResult } from '../../../runtime/measure/protocol.ts';
import type { Skipped } from '../../../scenarios/configs.ts';
import type { Suite } from '../../../scenarios/suite.ts';
import { withDefaults } from '../../../scenarios/switches.ts';
import { EnvironmentError } from '../../../system/errors.ts';
import type { Admission, AdmittedConfig } from '../subject.ts';
import { whyNot, withoutFaultyApis } from '../self-test.ts';

const DEFAULT_API = SWITCHES.api.default;

export function admit(suite: Pick<Suite, 'configs' | 'skipped'>, found: SelfTestResult): Admission {
  const selfTest = withoutFaultyApis(found);
  const { apis } = selfTest;
  const fallback = fallbackApi(selfTest);
  const configs: AdmittedConfig[] = [];
  const lacking: Skipped[] = [];
  const warnings = new Set<string>();

  for (const config of suite.configs) {
    const { name, declared: written } = config;
    // The fallback API becomes part of the declared config, so that it never joins the default API's series.
    const declared = fallback && !written.api ? { ...written, api: fallback } : written;
    const api = String(withDefaults(declared).api);
    const support = apis[api];
    if (!support?.adapter) {
      lacking.push({ configName: name, reason: whyNot(api, selfTest) });
      continue;
    }
    configs.push({ ...config, declared, adapter: support.adapter });
    if (declared !== written)
      warnings.add(`Configs that name no API ran on ${api}, because ${whyNot(DEFAULT_API, selfTest)}`);
    if (!support.fence.passed) {
      warnings.add(
        `The fence check failed on ${api}: twice the frames took ${support.fence.doublingRatio.toFixed(2)} times as long. ` +
          'The GPU may be dropping unseen frames, or the machine was busy, so distrust the saturated figures.',
      );
    }
  }
  if (!selfTest.crossOriginIsolated)
    warnings.add('The page was not cross-origin isolated, so its clock was coarse.');
  if (configs.length === 0) throw nothingRunnable(lacking, selfTest);
  return {
    configs,
    skipped: [...suite.skipped, ...lacking],
    warnings: [...warnings],
    lacks: lacksOf(selfTest),
  };
}

function lacksOf(selfTest: SelfTestResult): string[] {
  return Object.entries(selfTest.apis).flatMap(([api, { adapter }]) => {
    if (!adapter) return [whyNot(api, selfTest)];
    return adapter.timer ? [] : [`${api} has no GPU timer, so there are no times by pass`];
  });
}

/** Another API to use where the device lacks the default one, or emulates it while this one has the GPU. */
function fallbackApi({ apis }: SelfTestResult): string | undefined {
  const candidates = [DEFAULT_API, ...SWITCHES.api.values];
  const best =
    candidates.find((api) => apis[api]?.adapter?.software === false) ??
    candidates.find((api) => apis[api]?.adapter);
  return best === DEFAULT_API ? undefined : best;
}

function nothingRunnable(lacking: Skipped[], { apis }: SelfTestResult): EnvironmentError {
  const working = Object.keys(apis).find((api) => apis[api].adapter);
  const reasons = new Set(lacking.map(({ reason }) => `  ${reason}`));
  const remedy = working
    ? `Add --set api=${working}, or update the browser.`
    : "Update the browser and the GPU's driver; chrome://gpu says what is blocked.";
  return new EnvironmentError(['This device can run none of the configs.', ...reasons, remedy].join('\n'));
}
