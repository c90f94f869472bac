import { setTimeout as sleep } from 'node:timers/promises';
import type { BodyState } from '../body.ts';
import { CHROME } from '../chrome/browser.ts';
import type { Capacity, Screen } from '../phone.ts';
import { runningProcesses } from '../programs/activities.ts';
import type { Testbed } from './testbed.ts';

export type Fault = 'hang' | { prints: string } | { exitCode: number };

/** Sets up, breaks and inspects the stand-ins. Without a serial, a call is about the first one attached. */
export function phoneControls(testbed: Testbed) {
  const address = (serial?: string) => serial ?? [...testbed.phones.keys()][0];
  function phone(serial?: string) {
    const found = testbed.phones.get(address(serial));
    if (!found) throw new Error(`No stand-in is at ${address(serial)}.`);
    return found;
  }

  return {
    attach: testbed.attach,
    detachAll: testbed.detachAll,
    adb: async (...args: string[]) => (await testbed.adb.run(...args)).stdout,
    log: (serial?: string) => phone(serial).log,
    launches: (serial?: string) => phone(serial).launches,
    shellCount: (serial?: string) => phone(serial).shellCount,
    unknownRequests: (serial?: string) => phone(serial).unknown,
    chromeFlags: (serial?: string) => phone(serial).chrome.flags,
    writeFile: (path: string, text: string, serial?: string) =>
      void phone(serial).files.set(path, Buffer.from(text)),

    /** All that a run should leave as it found it. */
    async state(serial?: string) {
      const { settings, files, chromePermissions, reverses, fixedPerformance, plugged } = phone(serial);
      return {
        settings: Object.fromEntries(settings),
        files: Object.fromEntries([...files].map(([path, content]) => [path, content.toString()])),
        chromePermissions: Object.fromEntries(chromePermissions),
        fixedPerformance,
        plugged,
        running: runningProcesses(phone(serial)).map(({ name }) => name),
        reverses: [...reverses.keys()],
        forwards: await testbed.adb.with({ serial }).forwards(),
      };
    },

    /** Connects the same phone under a second serial, and gives that. */
    async listAgain(serial?: string) {
      const second = await phone(serial).addAddress();
      await testbed.adb.run('connect', second);
      return second;
    },

    setBody: (changes: Partial<BodyState>, serial?: string) => phone(serial).body.set(changes),
    setScreen: (changes: Partial<Screen>, serial?: string) =>
      void Object.assign(phone(serial).screen, changes),
    setOnBattery(onBattery: boolean, serial?: string) {
      phone(serial).body.now();
      phone(serial).onBattery = onBattery;
    },
    setCapacity: (changes: Partial<Capacity>, serial?: string) =>
      void Object.assign(phone(serial).capacity, changes),
    setDiskFull: (full: boolean, serial?: string) => void (phone(serial).capacity.freeMb = full ? 0 : 55_000),
    setSessionEndHangs: (hangs: boolean, serial?: string) =>
      void (phone(serial).uiAutomator.hangsOnEnd = hangs),
    packages: (serial?: string) => Object.fromEntries(phone(serial).packages),
    /** As on Android, replacing Chrome ends its processes. */
    async installPackage(name: string, version: string, serial?: string) {
      phone(serial).packages.set(name, version);
      if (name === CHROME) await phone(serial).chrome.stop();
    },
    setProperties: (changes: Record<string, string>, serial?: string) =>
      void Object.assign(phone(serial).properties, changes),
    /** It takes effect when the cable is next returned. */
    setAuthorised: (authorised: boolean, serial?: string) => void (phone(serial).authorised = authorised),
    setRestoredTab: (url: string, serial?: string) => void (phone(serial).chrome.restoredUrl = url),
    async openTabs(serial?: string) {
      const response = await fetch(`http://127.0.0.1:${phone(serial).chrome.devToolsPort}/json/list`);
      return ((await response.json()) as { url: string }[]).map(({ url }) => url);
    },
    crashGpu: (serial?: string) => phone(serial).chrome.crashGpu(),
    killChrome: (serial?: string) => phone(serial).chrome.stop(),

    async pullCable(serial?: string) {
      phone(serial).setReachable(false);
      await testbed.adb.run('disconnect', address(serial)).catch(() => undefined);
    },
    /** adb notices a USB phone by itself. With `wireless`, it must be told to connect again. */
    async returnCable(serial?: string, { wireless = false } = {}) {
      phone(serial).setReachable(true);
      if (!wireless) await testbed.adb.run('connect', address(serial));
    },
    /** The new server finds every phone again, as it does on USB, but has lost all forwarded and reversed ports. */
    async restartAdbServer() {
      await testbed.adb.run('kill-server');
      // The product may be starting one at the same moment.
      await testbed.startServer().catch(() => undefined);
      for (const serial of testbed.phones.keys()) await testbed.adb.run('connect', serial);
    },

    /** Changes what commands that start with these words do. Null removes the fault. */
    setFault(start: string, fault: Fault | null, serial?: string) {
      const { faults } = phone(serial);
      if (fault === null) Reflect.deleteProperty(faults, start);
      else if (fault === 'hang') faults[start] = (_, { hangUp }) => hangUp().then(() => 1);
      else faults[start] = () => ('prints' in fault ? fault.prints : fault.exitCode);
    },

    /** Resolves once Chrome has been restarted and is being sampled. Its first session is sampled too, but has no trial. */
    async nextTrial(serial?: string) {
      const { log } = phone(serial);
      const seen = log.length;
      const isDrawing = () => {
        const started = log.findLastIndex((request) => request.startsWith('am start'));
        if (started === log.findIndex((request) => request.startsWith('am start'))) return false;
        const since = log.slice(started);
        return (
          started >= seen && since.includes('dumpsys battery') && !since.includes(`am force-stop ${CHROME}`)
        );
      };
      while (!isDrawing()) await sleep(20);
    },

    /** Resolves once the phone is next asked something that starts with these words. */
    async asked(start: string, serial?: string) {
      const { log } = phone(serial);
      const seen = log.length;
      while (!log.slice(seen).some((request) => request.startsWith(start))) await sleep(10);
    },
  };
}
