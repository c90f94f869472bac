/** This host's own GPU, as a device of the lab. */
import { cpus } from 'node:os';
import { defaultCacheDir } from '../../../bake/tiles/cache.ts';
import type { Connect } from '../../devices/connect.ts';
import type { DeviceOptions } from '../../devices/device.ts';
import { EnvironmentError } from '../../errors.ts';
import type { LocalDevice } from './context.ts';

/** Starts the browser once, since only that tells which GPU it draws on. */
export async function offerDesktop(
  connect: Connect,
  controls: Pick<DeviceOptions, 'log' | 'signal'>,
): Promise<LocalDevice> {
  const first = await connect({ ...controls, serverPort: 0, cacheDir: defaultCacheDir() });
  await first.close();
  const { id, kind, name, standIn } = first.info;
  return {
    facts: {
      ...{ id, kind, standIn, model: name, soc: cpus()[0]?.model.trim() ?? null, wireless: false },
      ...{ android: null, chrome: null, batteryPct: null, plugged: null, temperatureC: null, problem: null },
    },
    async connect(options) {
      const device = await connect(options);
      if (device.info.id === id) return device;
      await device.close();
      throw new EnvironmentError(
        `The browser now draws on ${device.info.name}, not ${name}. Mend the GPU's driver, or restart the agent to offer this one instead.`,
      );
    },
  };
}
