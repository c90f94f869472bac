import { behaviourOf, GAME, readApk } from '../apk.ts';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { CHROME, CHROME_ACTIVITY } from '../chrome/browser.ts';
import { asLines, type Program, type Programs } from '../shell/program.ts';
import { INSTRUMENTATION, SERVER_PACKAGE, TEST_PACKAGE } from '../uiautomator.ts';
import { guarded } from './system.ts';

/** The driver's own APKs are known without aapt. */
function recogniseApk(bytes: Buffer) {
  const driver = createRequire(import.meta.url).resolve('appium-uiautomator2-driver/package.json');
  const manifest = createRequire(driver).resolve('appium-uiautomator2-server/package.json');
  const { version } = JSON.parse(readFileSync(manifest, 'utf8'));
  return [
    { name: SERVER_PACKAGE, version, file: `appium-uiautomator2-server-v${version}.apk` },
    { name: TEST_PACKAGE, version, file: 'appium-uiautomator2-server-debug-androidTest.apk' },
  ].find(({ file }) => readFileSync(join(dirname(manifest), 'apks', file)).equals(bytes));
}

const install: Program = async (args, { phone, readInput }) => {
  const bytes = await readInput(Number(args[args.indexOf('-S') + 1]));
  const apk = recogniseApk(bytes) ?? readApk(bytes);
  if (phone.capacity.freeMb === 0) return 'Failure [INSTALL_FAILED_INSUFFICIENT_STORAGE]\n';
  if (phone.vendor.refusesInstalls)
    return 'Failure [INSTALL_FAILED_USER_RESTRICTED: Install canceled by user]\n';
  if (
    phone.packages.has(apk.name) &&
    behaviourOf(phone.packages.get(apk.name)).key !== behaviourOf(apk.version).key
  )
    return `Failure [INSTALL_FAILED_UPDATE_INCOMPATIBLE: Existing package ${apk.name} signatures do not match newer version; ignoring!]\n`;
  phone.packages.set(apk.name, apk.version);
  return 'Success\n';
};

const uninstall: Program = (args, { phone }) =>
  phone.packages.delete(args[args.length - 1]) ? 'Success\n' : 'Failure [DELETE_FAILED_INTERNAL_ERROR]\n';

const setPermission =
  (granted: boolean): Program =>
  ([, permission], { phone }) => {
    phone.chromePermissions.set(permission, granted);
    return 0;
  };

export const packagePrograms: Programs = {
  'cmd package install': install,
  'cmd package uninstall': uninstall,
  'cmd package resolve-activity': (args) =>
    `${args.includes(GAME) ? `priority=0 isDefault=false\n${GAME}/.Main` : CHROME_ACTIVITY}\n`,
  'cmd package list packages': (_, { phone }) =>
    asLines([...phone.packages.keys()].map((name) => `package:${name} versionCode:1`)),
  'pm path': (args, { phone }) => {
    const name = args[args.length - 1];
    return phone.packages.has(name) ? `package:/data/app/${name}/base.apk\n` : 1;
  },
  'pm list instrumentation': (_, { phone }) =>
    phone.packages.has(TEST_PACKAGE) ? `instrumentation:${INSTRUMENTATION} (target=${SERVER_PACKAGE})\n` : '',
  'pm grant': guarded(setPermission(true)),
  'pm revoke': guarded(setPermission(false)),
  'pm clear': async ([name], { phone }) => {
    if (name === CHROME) await phone.chrome.wipe();
    return 'Success\n';
  },
  'dumpsys package': ([name], { phone }) => {
    const version = phone.packages.get(name);
    if (!version) return `Unable to find package: ${name}\n`;
    return asLines([
      'Packages:',
      `  Package [${name}] (5ca1ab1):`,
      '    versionCode=1',
      `    versionName=${version}`,
      ...(name === CHROME ? [...phone.chromePermissions] : []).map(
        ([key, granted]) => `      ${key}: granted=${granted}`,
      ),
    ]);
  },
};
