import { appendFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import getPort from 'get-port';
import { Adb } from '../../../../harness/devices/android/adb.ts';
import { findSdk } from '../../../../harness/devices/android/sdk.ts';
import { Phone, type PhoneProfile } from '../phone.ts';

/** Keeps a private adb server from looking for emulators, or for phones on USB or the network. */
const PRIVATE_ADB = { ADB_MDNS: '0', ADB_EMU: '0', ADB_USB: '0', ADB_LOCAL_TRANSPORT_MAX_PORT: '0' };

/** Entries are appended to this. */
const NO_PHONES = 'not-attached: {}\n';

/** A private adb server and the stand-in phones that are attached to it. It points `process.env` at that server. */
export async function startTestbed(browserPath: string) {
  const dir = await mkdtemp(join(tmpdir(), 'terralab-phone-'));
  const port = await getPort({ host: '127.0.0.1' });
  Object.assign(process.env, PRIVATE_ADB, { ANDROID_ADB_SERVER_PORT: port, TERRALAB_NO_DOWNLOAD: '1' });
  // Claims, journals and hub commands are the testbed's own too.
  const phonesFile = join(dir, 'phones.yaml');
  // So are scratch folders, whose owners would look dead from another PID namespace.
  Object.assign(process.env, {
    TMPDIR: dir,
    TERRALAB_STATE: join(dir, 'state'),
    TERRALAB_PHONES: phonesFile,
  });
  await writeFile(phonesFile, NO_PHONES);
  delete process.env.ADB_SERVER_SOCKET;
  const adb = new Adb({ sdk: await findSdk() });
  // With a key of its own, this server is not trusted by a real phone.
  const env = { ...process.env, HOME: dir, ANDROID_SDK_HOME: dir, ANDROID_USER_HOME: dir, TMPDIR: dir };
  const startServer = () => execa(adb.options.sdk.adbPath, ['start-server'], { env, extendEnv: false });
  await startServer();
  const installedVersion = /\d+(\.\d+){3}/.exec((await execa(browserPath, ['--version'])).stdout)?.[0];
  const phones = new Map<string, Phone>();
  let attachedCount = 0;

  async function detachAll() {
    if (phones.size > 0) await adb.run('disconnect');
    for (const phone of phones.values()) await phone.switchOff();
    phones.clear();
    await writeFile(phonesFile, NO_PHONES);
    await rm(join(dir, 'state'), { recursive: true, force: true });
  }

  return {
    dir,
    adb,
    phones,
    startServer,
    detachAll,
    async attach(profile: PhoneProfile = {}) {
      const phone = new Phone({
        chromeVersion: installedVersion,
        // Test files that run at once share a cache, in which each phone has a folder.
        hardwareSerial: `STANDIN${process.env.VITEST_POOL_ID ?? ''}N${++attachedCount}`,
        ...profile,
      });
      const profileDir = await mkdtemp(join(dir, 'chrome-'));
      const serial = await phone.switchOn({ executablePath: browserPath, profileDir, env });
      phones.set(serial, phone);
      if (profile.hub) {
        phone.hubFile = `${profileDir}.hub`;
        await writeFile(phone.hubFile, 'on');
        const hub = {
          'power-off': `echo off > "${phone.hubFile}"`,
          'power-on': `echo on > "${phone.hubFile}"`,
        };
        await appendFile(phonesFile, `${phone.properties['ro.serialno']}: ${JSON.stringify(hub)}\n`);
      }
      await adb.run('connect', serial);
      return serial;
    },
    async close() {
      await detachAll();
      await adb.run('kill-server');
      await rm(dir, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export type Testbed = Awaited<ReturnType<typeof startTestbed>>;
