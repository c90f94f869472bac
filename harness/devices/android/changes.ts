import { EnvironmentError } from '../../../system/errors.ts';
import { CHROME_PACKAGE } from '../../probes/parsers/ps.ts';
import { command, oneLine } from '../../probes/shell-text.ts';
import type { Adb } from './adb.ts';
import { HELPER_PACKAGES } from './helper-apps.ts';
import type { Journal } from './journal.ts';
import { getScript, recordSetting, UNSET } from './settings.ts';

export const STOP_APPS = [...HELPER_PACKAGES, CHROME_PACKAGE]
  .map((name) => `am force-stop ${name}`)
  .join('; ');

const FLAG_FILE = '/data/local/tmp/chrome-command-line';
const FLAG_FILE_BACKUP = `${FLAG_FILE}.before-terralab`;
/** Appium sets these, then deletes them whatever they held. */
const HIDDEN_API_SETTINGS = ['hidden_api_policy', 'hidden_api_policy_p_apps', 'hidden_api_policy_pre_p_apps'];
const NOTIFICATIONS = 'android.permission.POST_NOTIFICATIONS';

/** Records how to undo all that Appium and chromedriver will change. Returns the forwards that other tools made. */
export async function recordSessionChanges(phone: Adb, journal: Journal): Promise<string[]> {
  await recordFlagFile(phone, journal);
  await recordNotifications(phone, journal);
  const waits = (await phone.shell(getScript('global wait_for_debugger'))).stdout === '1';
  await recordSetting(phone, journal, 'global debug_app', (app) =>
    app === UNSET || app === ''
      ? 'am clear-debug-app'
      : command('am', 'set-debug-app', ...(waits ? ['-w'] : []), '--persistent', app),
  );
  for (const key of HIDDEN_API_SETTINGS) await recordSetting(phone, journal, `global ${key}`);
  const keepForwards = await recordPorts(phone, journal);
  await journal.record('the running apps', { script: STOP_APPS });
  return keepForwards;
}

export async function recordPorts(phone: Adb, journal: Journal): Promise<string[]> {
  const keepForwards = (await phone.forwards()).map(({ local }) => local);
  await journal.record('the ports', { keepForwards });
  return keepForwards;
}

/** From Android 13, chromedriver grants this so that Chrome does not stop to ask. */
async function recordNotifications(phone: Adb, journal: Journal): Promise<void> {
  const dump = `dumpsys package ${CHROME_PACKAGE}`;
  const { stdout } = await phone.shell(dump);
  if (
    !stdout.includes(`${NOTIFICATIONS}: granted=false`) ||
    stdout.includes(`${NOTIFICATIONS}: granted=true`)
  )
    return;
  await journal.record("Chrome's notification permission", {
    script: `pm revoke ${CHROME_PACKAGE} ${NOTIFICATIONS}`,
    read: `${dump} | grep -E '${NOTIFICATIONS}: granted=true'`,
    was: '',
  });
}

/** The owner's file is renamed, which keeps its bytes and mode and needs no free space. */
async function recordFlagFile(phone: Adb, journal: Journal): Promise<void> {
  const what = "Chrome's flag file";
  if (journal.changes.includes(what)) return;
  const exists = async (file: string): Promise<boolean> =>
    (await phone.shell(`[ -e ${file} ] && echo yes`)).stdout === 'yes';
  // A copy that is already there is from another computer's killed run.
  const [hasBackup, hasFile] = [await exists(FLAG_FILE_BACKUP), await exists(FLAG_FILE)];
  if (!hasBackup && !hasFile) return journal.record(what, { script: `rm -f ${FLAG_FILE}` });
  await journal.record(what, {
    script: `[ ! -e ${FLAG_FILE_BACKUP} ] || mv -f ${FLAG_FILE_BACKUP} ${FLAG_FILE}`,
  });
  if (hasBackup) return;
  const { succeeded, stderr } = await phone.shell(`mv ${FLAG_FILE} ${FLAG_FILE_BACKUP}`);
  if (!succeeded)
    throw new EnvironmentError(
      oneLine(`Could not set aside the phone's ${FLAG_FILE} (${stderr}). Remove it.`),
    );
}
