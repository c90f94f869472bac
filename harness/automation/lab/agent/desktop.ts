/** This host's own GPU, as a device of the lab. */
import { cpus } from 'node:os';
import pRetry from 'p-retry';
import { defaultCacheDir } from '../../../../bake/tiles/cache.ts';
import { describeHolder, desktopHolder } from '../../../devices/claims.ts';
import type { Connect } from '../../../devices/connect.ts';
import { DeviceBusyError, type Device, type DeviceOptions } from '../../../devices/device.ts';
import { EnvironmentError } from '../../../../system/errors.ts';
import type { LocalDevice } from './context.ts';

const RETRY_MS = 1000;

/** Starts the browser once, since only that tells which GPU it draws on. */
export async function offerDesktop(
  connect: Connect,
  controls: Pick<DeviceOptions, 'log' | 'signal'>,
): Promise<LocalDevice> {
  const first = await connectOnceFree(connect, { ...controls, serverPort: 0, cacheDir: defaultCacheDir() });
  await first.close();
  const { id, name, standIn } = first.info;
  return {
    facts: {
      kind: 'desktop',
      ...{ id, standIn, model: name, soc: cpus()[0]?.model.trim() ?? null, wireless: false },
      ...{ android: null, chrome: null, batteryPct: null, plugged: null, temperatureC: null, problem: null },
    },
    async connect(options) {
      const device = await connect(options);
      if (device.info.id === id) return device;
      await device.close();
      throw new EnvironmentError(
        `The browser now draws on ${device.info.name}, not ${name}. Fix the GPU's driver, or restart the agent to offer this one instead.`,
      );
    },
  };
}

/** Marks the desktop as not ready while another process is using it. */
export async function withHolder(desktop: LocalDevice): Promise<LocalDevice> {
  const holder = await desktopHolder();
  if (!holder) return desktop;
  return { ...desktop, facts: { ...desktop.facts, problem: `It is in use by ${describeHolder(holder)}.` } };
}

function connectOnceFree(connect: Connect, options: DeviceOptions): Promise<Device> {
  // Given the signal, p-retry would drop a connection that opened just before the abort, without closing it.
  return pRetry(() => (options.signal.throwIfAborted(), connect(options)), {
    retries: Infinity,
    factor: 1,
    minTimeout: RETRY_MS,
    shouldRetry({ error, attemptNumber }) {
      if (!(error instanceof DeviceBusyError)) return false;
      if (attemptNumber === 1) options.log(`${error.message} The agent joins the lab once it is free.`);
      return true;
    },
  });
}
