import { createHash } from 'node:crypto';
import type { DeviceInfo } from '../../../results/record/format.ts';
import { EnvironmentError } from '../../../system/errors.ts';
import { readGpuDriver } from '../../probes/gpu-driver.ts';
import { parseProduct, parseProperties } from '../../probes/parsers/getprop.ts';
import { CHROME_PACKAGE } from '../../probes/parsers/ps.ts';
import { oneLine } from '../../probes/shell-text.ts';
import { DeviceUpdatedError } from '../device.ts';
import type { Adb } from './adb.ts';

/** What a phone's properties say. Its texts are safe to print. */
export interface Identity extends Pick<DeviceInfo, 'id' | 'name' | 'os' | 'standIn'> {
  soc: string | null;
  manufacturer: string;
  hardwareSerial: string;
  sdk: number | null;
  /** Changes with each system update. */
  build: string;
}

/** The oldest that UiAutomator2 supports: Android 8. */
const MIN_SDK = 26;
/** The stand-in sets the first. Emulators set the others, and count as stand-ins too. */
const STAND_IN_PROPERTIES = ['ro.terralab.stand_in', 'ro.boot.qemu', 'ro.kernel.qemu'];

const label = (...words: (string | null | undefined)[]): string => oneLine(words.join(' ')).slice(0, 200);

export async function identify(phone: {
  shell(script: string): Promise<{ stdout: string }>;
}): Promise<Identity> {
  const { stdout } = await phone.shell('getprop');
  const properties = parseProperties(stdout);
  if (properties.size === 0) throw new EnvironmentError('The phone lists no properties. Restart it.');
  const { manufacturer, model, release, sdk, socModel } = parseProduct(stdout);
  const repeatsMaker = model?.toLowerCase().startsWith(`${manufacturer?.toLowerCase()} `);
  const name = label(repeatsMaker ? null : manufacturer, model) || 'Android phone';
  // adb's serial is an address over Wi-Fi. The hardware serial is hashed, so that shared results do not reveal it.
  const hardwareSerial =
    [properties.get('ro.serialno'), properties.get('ro.boot.serialno')].find(isRealSerial) ??
    (await phone.shell('settings get secure android_id')).stdout;
  return {
    id: `android-${createHash('sha256').update(`${name}\n${hardwareSerial}`).digest('hex').slice(0, 16)}`,
    name,
    os: label('Android', release),
    // `ro.soc` came with Android 12.
    soc:
      label(properties.get('ro.soc.manufacturer'), socModel ?? properties.get('ro.board.platform')) || null,
    standIn: STAND_IN_PROPERTIES.some((key) => properties.get(key) === '1'),
    manufacturer: label(manufacturer),
    hardwareSerial,
    sdk,
    build: properties.get('ro.build.fingerprint') ?? '',
  };
}

/** Cheap boards all leave the factory with one serial. */
function isRealSerial(serial: string | undefined): boolean {
  return serial !== undefined && !/^(unknown|0+|0123456789ABCDEF)$/i.test(serial);
}

/** Null if the package is not installed. */
export async function packageVersion(phone: Adb, name: string): Promise<string | null> {
  const { stdout } = await phone.shell(`dumpsys package ${name}`);
  // An updated app is listed before the one in the system image.
  return /^\s*versionName=(\d[\d.]{0,40})/m.exec(stdout)?.[1] ?? null;
}

export function chromeVersion(phone: Adb): Promise<string | null> {
  return packageVersion(phone, CHROME_PACKAGE);
}

/** Play Store and system updates install by themselves, typically at night on a charger. */
export async function requireSameSoftware(
  phone: Adb,
  { build }: Identity,
  { browser }: DeviceInfo,
): Promise<void> {
  const version = await chromeVersion(phone);
  const buildNow = (await phone.shell('getprop ro.build.fingerprint')).stdout;
  if (version && `Chrome/${version}` !== browser) {
    const advice = "To prevent this, turn off automatic updates on Chrome's page in the Play Store.";
    throw new DeviceUpdatedError(browser, `Chrome/${version}`, advice);
  }
  if (build && buildNow && buildNow !== build) {
    const advice = 'To prevent this, turn off "Automatic system updates" in Developer options.';
    throw new DeviceUpdatedError(label(build), label(buildNow), advice);
  }
}

/** What a run records of the phone. Refuses one that cannot run the page. */
export async function describePhone(
  phone: Adb,
  identity: Identity,
  usesChrome = true,
): Promise<{ info: DeviceInfo; chromeMajor: number }> {
  const { id, name, os, soc, standIn, sdk } = identity;
  if (sdk !== null && sdk < MIN_SDK) {
    throw new EnvironmentError(`${name} runs ${os}. Appium needs a phone with Android 8 or later.`);
  }
  const version = usesChrome ? await chromeVersion(phone) : null;
  if (usesChrome && !version) {
    throw new EnvironmentError(
      `Chrome (${CHROME_PACKAGE}) is not installed on ${name}. Install it from the Play Store and open it once.`,
    );
  }
  const driver = label(await readGpuDriver(phone.read)) || null;
  return {
    info: {
      id,
      kind: 'android',
      name,
      os,
      browser: version ? `Chrome/${version}` : 'no browser',
      soc,
      driver,
      standIn,
    },
    chromeMajor: Number.parseInt(version ?? ''),
  };
}
