import type { ApiSupport, SelfTestResult } from '../../runtime/measure/protocol.ts';

/** Times from a driver that draws wrongly are worth nothing, so such an API counts as absent. */
export function withoutFaultyApis(selfTest: SelfTestResult): SelfTestResult {
  const judged = Object.entries(selfTest.apis).map(([api, support]): [string, ApiSupport] => {
    // An older build's page makes no checks.
    const checks = support.adapter ? (support.checks ?? []) : [];
    const faults = checks.flatMap(({ name, fault }) => (fault === null ? [] : [`${name} (${fault})`]));
    return [
      api,
      faults.length === 0 ? support : { adapter: null, reason: `the driver failed ${faults.join(' and ')}` },
    ];
  });
  return { ...selfTest, apis: Object.fromEntries(judged) };
}

export function whyNot(api: string, { apis }: SelfTestResult): string {
  const support = apis[api];
  if (support?.adapter) return `${api} has only a software adapter here.`;
  return `${api} is not available: ${support?.reason ?? 'the page did not test it'}`;
}
