import type { DeviceInfo } from '../../../results/record/format.ts';

const BROWSERS = [
  ['Edge', /Edg(?:A|iOS)?\/([\d.]{1,20})/],
  ['Samsung Internet', /SamsungBrowser\/([\d.]{1,20})/],
  ['Firefox', /(?:Firefox|FxiOS)\/([\d.]{1,20})/],
  ['Chrome', /(?:Chrome|CriOS)\/([\d.]{1,20})/],
  ['Safari', /Version\/([\d.]{1,20})/],
] as const;

/** Browsers freeze or leave out the system's version, so it is not read. */
const SYSTEMS = [
  [/iPhone/, 'iPhone', 'iOS'],
  [/iPad/, 'iPad', 'iPadOS'],
  [/Android/, 'Android device', 'Android'],
  [/Macintosh/, 'Mac or iPad', 'macOS or iPadOS'],
  [/Windows/, 'Windows PC', 'Windows'],
  [/Linux|CrOS/, 'Linux PC', 'Linux'],
] as const;

export function describeUserAgent(userAgent: string): Pick<DeviceInfo, 'name' | 'os' | 'browser'> {
  const [, name = 'Browser', os = 'an unknown system'] =
    SYSTEMS.find(([pattern]) => pattern.test(userAgent)) ?? [];
  const [product, pattern] = BROWSERS.find(([, each]) => each.test(userAgent)) ?? [];
  return {
    name,
    os,
    browser: product ? `${product}/${pattern?.exec(userAgent)?.[1]}` : 'an unknown browser',
  };
}

/** Every browser on an iPhone is WebKit, whatever it is called. */
export function isWebKit(userAgent: string): boolean {
  return /AppleWebKit/.test(userAgent) && !/Chrome\//.test(userAgent);
}
