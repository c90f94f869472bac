/** Puts an app on a phone, without harm to its data unless the suite allows that. */
import { stat } from 'node:fs/promises';
import ApkReader from '@devicefarmer/adbkit-apkreader';
import { PACKAGE_NAME } from '../../../scenarios/app.ts';
import { EnvironmentError, InputError, messageOf } from '../../../system/errors.ts';
import { hashOfFile } from '../../../system/file-hash.ts';
import type { AppHost } from '../../devices/device.ts';
import { command } from '../../probes/shell-text.ts';

export interface AppPackage {
  name: string;
  version?: string;
  /** Absent for one that is installed already. */
  apk?: { file: string; hash: string; changedMs: number };
}

const INSTALL_LIMIT_MS = 900_000;
const CANNOT_REPLACE = {
  INSTALL_FAILED_UPDATE_INCOMPATIBLE: 'is signed with another key than the APK. Sign both with one key',
  INSTALL_FAILED_VERSION_DOWNGRADE:
    'has a higher version code, and is not debuggable. Give the builds one version code',
};

/** By package: the hash of the APK that was installed last, or the path of one that was there. */
const installed = new WeakMap<AppHost, Map<string, string>>();

export async function readApk(file: string): Promise<AppPackage> {
  const manifest = await ApkReader.open(file)
    .then((reader) => reader.readManifest())
    .catch((error: unknown) => {
      throw new InputError(`app: ${file} is not an APK: ${messageOf(error)}`);
    });
  const name = String(manifest.package);
  if (!PACKAGE_NAME.test(name)) throw new InputError(`app: the manifest of ${file} names no package.`);
  const { mtimeMs } = await stat(file);
  const version = typeof manifest.versionName === 'string' ? manifest.versionName.slice(0, 100) : undefined;
  return { name, version, apk: { file, hash: await hashOfFile(file), changedMs: mtimeMs } };
}

/** Says whether it had to install. Trials of two versions must not mix, so an app that has changed ends the run. */
export async function install(
  host: AppHost,
  { name, apk }: AppPackage,
  mayUninstall: boolean,
): Promise<boolean> {
  const known = installed.get(host) ?? new Map<string, string>();
  installed.set(host, known);
  if (!apk) {
    // Android gives every installation a folder of its own.
    const path = await host.adb(['shell', command('pm', 'path', name)]);
    if (!path.startsWith('package:'))
      throw new EnvironmentError(`${name} is not installed on the phone. Install it, or name its APK.`);
    if ((known.get(name) ?? path) !== path)
      throw new EnvironmentError(`${name} was replaced during the run.`);
    known.set(name, path);
    return false;
  }
  if (known.get(name) === apk.hash) return false;
  if ((await stat(apk.file)).mtimeMs !== apk.changedMs)
    throw new EnvironmentError(`${apk.file} changed during the run.`);

  known.delete(name);
  const attempt = (): Promise<string> =>
    host.adb(['install', '-r', '-d', '-g', '-t', apk.file], INSTALL_LIMIT_MS);
  await attempt().catch(async (error: unknown) => {
    const [failure, code] = /(INSTALL_\w+)[^\]]*/.exec(messageOf(error)) ?? [];
    if (!code) throw error;
    const obstacle = CANNOT_REPLACE[code as keyof typeof CANNOT_REPLACE];
    if (!obstacle) throw new EnvironmentError(`The phone refused to install ${apk.file}: ${failure}.`);
    if (!mayUninstall)
      throw new EnvironmentError(
        `The ${name} on the phone ${obstacle}, or put "reinstall: true" in the suite, which deletes the app's data.`,
      );
    await host.adb(['uninstall', name], INSTALL_LIMIT_MS);
    await attempt();
  });
  known.set(name, apk.hash);
  return true;
}
