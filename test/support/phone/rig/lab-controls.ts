import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import getPort from 'get-port';
import which from 'which';
import { appiumCapabilities } from '../../../../harness/devices/android/capabilities.ts';
import { type DriverServer, startAppium } from '../../../../harness/devices/android/driver-server.ts';
import type { Testbed } from './testbed.ts';

/** A real Appium server in front of the first stand-in, as a rented lab has. */
export function labControls({ adb, dir, phones }: Testbed) {
  let server: DriverServer | undefined;
  return {
    async startLabAppium(hasShell: boolean) {
      const [{ sdk }, [serial], linkPort] = [
        adb.options,
        phones.keys(),
        await getPort({ host: '127.0.0.1' }),
      ];
      const home = await mkdtemp(join(dir, 'appium-'));
      if (hasShell)
        await writeFile(
          join(home, '.appiumrc.json'),
          JSON.stringify({ server: { 'allow-insecure': ['*:adb_shell'] } }),
        );
      server = await startAppium(sdk, home, new AbortController().signal);
      // The lab's tunnel to the link.
      await adb.with({ serial }).run('reverse', `tcp:${linkPort}`, `tcp:${linkPort}`);
      const capabilities = appiumCapabilities({
        serial,
        adbPort: sdk.adbPort,
        chromedriverPath: which.sync('chromedriver'),
      });
      return { port: server.port, linkPort, capabilities };
    },
    stopLabAppium: () => server?.stop(),
  };
}
