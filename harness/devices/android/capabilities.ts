import { CHROME_PACKAGE } from '../../probes/parsers/ps.ts';

/** `--enable-unsafe-webgpu` and `--ignore-gpu-blocklist` are left out: the blocklist is for drivers that draw wrongly. */
const CHROME_FLAGS = [
  // Unrounded GPU timers for WebGPU, and any at all for WebGL2.
  '--enable-webgpu-developer-features',
  '--enable-webgl-developer-extensions',
  // The heap's size would otherwise be rounded, and could be an earlier page's.
  '--enable-precise-memory-info',
  // One lost context would otherwise bar every later trial from the GPU.
  '--disable-domain-blocking-for-3d-apis',
  // Tiles and materials live in the HTTP cache, which refuses any entry above an eighth of its size.
  '--disk-cache-size=2000000000',
];

/** chromedriver wipes Chrome's data unless told not to. */
const CHROME_OPTIONS = { androidKeepAppDataDir: true, args: CHROME_FLAGS };

export function chromedriverCapabilities(serial: string): Record<string, unknown> {
  return {
    browserName: 'chrome',
    'goog:chromeOptions': { ...CHROME_OPTIONS, androidPackage: CHROME_PACKAGE, androidDeviceSerial: serial },
    'wdio:enforceWebDriverClassic': true,
  };
}

export interface SessionTarget {
  serial: string;
  adbPort: number;
  chromedriverPath: string;
}

export function appiumCapabilities({
  serial,
  adbPort,
  chromedriverPath,
}: SessionTarget): Record<string, unknown> {
  return {
    platformName: 'Android',
    browserName: 'chrome',
    'appium:automationName': 'UiAutomator2',
    'appium:udid': serial,
    'appium:adbPort': adbPort,
    'appium:chromedriverExecutable': chromedriverPath,
    // Appium would wipe Chrome's data too.
    'appium:noReset': true,
    'goog:chromeOptions': CHROME_OPTIONS,
    // Neither Appium's settings app nor a logcat stream should run beside a measurement.
    'appium:skipDeviceInitialization': true,
    'appium:skipLogcatCapture': true,
    'appium:skipUnlock': true,
    'appium:mockLocationApp': '',
    'appium:ignoreHiddenApiPolicyError': true,
    // Other phones may be using the same adb server.
    'appium:suppressKillServer': true,
    'appium:newCommandTimeout': 0,
    // Appium does not pass WebDriver BiDi on to Chrome.
    'wdio:enforceWebDriverClassic': true,
  };
}
