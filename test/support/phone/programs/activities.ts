import { runningApp, startApp } from './apps.ts';
import { activeHz } from './screen.ts';
import { CHROME, CHROME_ACTIVITY, FLAG_FILE } from '../chrome/browser.ts';
import type { Phone } from '../phone.ts';
import { asLines, doNothing, type Programs } from '../shell/program.ts';
import { SERVER_PACKAGE, TEST_PACKAGE } from '../uiautomator.ts';

export function runningProcesses(phone: Phone) {
  const chrome = [CHROME, `${CHROME}:privileged_process0`, `${CHROME}:sandboxed_process0`];
  return [
    ...(phone.chrome.devToolsPort ? chrome.map((name, index) => ({ name, pid: 4100 + index })) : []),
    ...(phone.uiAutomator.port ? [{ name: SERVER_PACKAGE, pid: 4200 }] : []),
    ...phone.apps.filter(({ exit }) => !exit),
  ];
}

/** Chrome reads the file only while it is the debug app and USB debugging is on (CommandLineInitUtil.java). */
function chromeFlags(phone: Phone) {
  const { settings } = phone;
  if (settings.get('global debug_app') !== CHROME || settings.get('global adb_enabled') !== '1') return [];
  // The first word is the program's name.
  return (phone.files.get(FLAG_FILE)?.toString().trim().split(/\s+/) ?? []).slice(1);
}

export const activityPrograms: Programs = {
  'am start': async (args, { phone }) => {
    if (!args.includes(CHROME_ACTIVITY)) return startApp(args, phone, activeHz(phone));
    phone.screen.otherApp = null;
    await phone.chrome.start(chromeFlags(phone));
    return asLines([`Starting: Intent { cmp=${CHROME_ACTIVITY} }`, 'Status: ok', 'Complete']);
  },
  'am force-stop': async ([name], { phone }) => {
    if (name === CHROME) await phone.chrome.stop();
    if (name === runningApp(phone)?.name) runningApp(phone)?.stop(10);
    if (name === SERVER_PACKAGE) phone.uiAutomator.stop();
    return 0;
  },
  'am instrument': async (_, { phone }) => {
    if (!phone.packages.has(SERVER_PACKAGE) || !phone.packages.has(TEST_PACKAGE)) return 1;
    await phone.uiAutomator.runUntilStopped();
    return 'OK (1 test)\n';
  },
  'am set-debug-app': (args, { phone }) => {
    phone.settings.set('global debug_app', args[args.length - 1]);
    phone.settings.set('global wait_for_debugger', args.includes('-w') ? '1' : '0');
    return 0;
  },
  'am clear-debug-app': (_, { phone }) => {
    phone.settings.delete('global debug_app');
    phone.settings.set('global wait_for_debugger', '0');
    return 0;
  },
  'dumpsys activity services': doNothing,
  'ps --help': () => 'usage: ps [-A]\n-A\tAll processes\n',
  ps: (_, { phone }) =>
    asLines([
      'USER PID PPID VSZ RSS WCHAN ADDR S NAME',
      'u0_a201 900 1 0 0 0 0 S org.example.diary',
      ...runningProcesses(phone).map(({ name, pid }) => `u0_a150 ${pid} 1 0 0 0 0 S ${name}`),
    ]),
};
