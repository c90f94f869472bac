import path from 'node:path';
import { openPhoneProbes } from '../../probes/phone.ts';
import type { RunScript } from '../../probes/probe.ts';
import { whileClaimed } from '../claimed.ts';
import { claimDevice } from '../claims.ts';
import type { Device, DeviceOptions } from '../device.ts';
import { openNotes } from '../notes.ts';
import { Adb } from './adb.ts';
import { isWireless, listAttached, type AttachedPhone } from './attached.ts';
import { PhoneBrowser } from './browser.ts';
import { requireStorage, SESSION_STORAGE_MB } from './capacity.ts';
import { recordPorts, recordSessionChanges } from './changes.ts';
import { choosePhone, type ReadyPhone } from './choose.ts';
import { findChromedriver } from './chromedriver.ts';
import { asDevice } from './device.ts';
import { describePhone } from './identify.ts';
import { Journal } from './journal.ts';
import { PhoneConnection } from './connection.ts';
import { requireUnlocked } from './readiness.ts';
import { recoverIdlePhones, recoverPhone } from './recover.ts';
import { findSdk } from './sdk.ts';
import { Teardown } from './teardown.ts';
import { unlessAborted } from './waiting.ts';

/** Every attached phone, once. What a killed run left on any of them is put back first. */
export async function findPhones(
  log: (message: string) => void,
): Promise<{ adb: Adb; phones: AttachedPhone[] }> {
  const adb = new Adb({ sdk: await findSdk() });
  const phones = await listAttached(adb);
  await recoverIdlePhones(adb, phones, log);
  return { adb, phones };
}

/** Chrome on the phone with this serial or ID, or on the only phone. A connection that fails leaves nothing behind. */
export async function connectAndroid(name: string | undefined, options: DeviceOptions): Promise<Device> {
  const teardown = new Teardown(options.log);
  try {
    // It ignores the signal, since the teardown needs it after that has fired.
    const adb = new Adb({ sdk: await findSdk() });
    return await connect(adb, await choose(adb, name, options), options, teardown);
  } catch (error) {
    await teardown.run();
    options.signal.throwIfAborted();
    throw error;
  }
}

async function choose(
  adb: Adb,
  name: string | undefined,
  { signal, log }: DeviceOptions,
): Promise<ReadyPhone> {
  const phones = await listAttached(adb.with({ signal }));
  try {
    return choosePhone(phones, name);
  } catch (error) {
    // It may be missing because a killed run left its hub off.
    await recoverIdlePhones(adb, [], log);
    throw error;
  }
}

async function connect(
  adb: Adb,
  chosen: ReadyPhone,
  options: DeviceOptions,
  teardown: Teardown,
): Promise<Device> {
  const { signal, log, cacheDir } = options;
  const { serial, identity, settings } = chosen;
  const claim = await claimDevice(identity.id, identity.name);
  teardown.add('release the phone', claim.release);
  const connection = new PhoneConnection(adb, serial, identity, options.serverPort);
  const journal = await Journal.open(identity.id, log);
  await recoverPhone(journal, connection.phone, identity.name, log);
  teardown.add("put back the phone's settings", () => restorePhone(journal, connection, log));

  const phone = connection.phone.with({ signal });
  const usesChrome = options.needs !== 'shell';
  const { info, chromeMajor } = await describePhone(phone, identity, usesChrome);
  const chromedriverPath = usesChrome ? await findChromedriver(chromeMajor, options) : '';
  await requireStorage(phone, SESSION_STORAGE_MB);
  await requireUnlocked(phone);

  const warnings: string[] = [];
  const warn = (message: string): void => void (warnings.includes(message) || warnings.push(message));
  const hub = isWireless(serial) ? settings.hub : undefined;
  if (settings.hub && !hub) warn('The hub commands are not used, because the phone is not on wireless adb.');

  const closing = new AbortController();
  const read: RunScript = (script, timeoutMs) =>
    connection.phone.with({ signal: closing.signal }).read(script, timeoutMs);
  const notes = await openNotes(cacheDir, info.id);
  const readers = await unlessAborted(openPhoneProbes(read, notes, identity.build, settings), signal);

  if (usesChrome) log(`Starting Chrome on ${info.name}`);
  const keepForwards = await (usesChrome ? recordSessionChanges : recordPorts)(connection.phone, journal);
  await connection.servePage();
  const home = path.join(cacheDir, 'appium', info.id);
  const browser = new PhoneBrowser({
    connection,
    identity,
    info,
    chromedriverPath,
    home,
    keepForwards,
    warn,
  });
  teardown.add('stop Chrome and its driver', () => browser.close());
  if (usesChrome) await unlessAborted(browser.start(), signal);
  const device = asDevice({
    info,
    build: identity.build,
    warnings,
    notes,
    connection,
    journal,
    browser,
    readers,
    hub,
    teardown,
    signal,
    closing,
    log,
  });
  return whileClaimed(device, claim);
}

async function restorePhone(
  journal: Journal,
  connection: PhoneConnection,
  log: (message: string) => void,
): Promise<void> {
  if (journal.changes.length === 0) return;
  const phone = await connection.waitForPhone(0).then(
    () => connection.phone,
    () => null,
  );
  await journal.restore(phone, log);
  if (journal.changes.length > 0)
    log(
      'Some changes are still on the phone. `terralab devices`, or the next run, puts them back once it is attached.',
    );
}
