import { EnvironmentError } from '../../../system/errors.ts';
import type { DeviceKind } from '../kind.ts';

export const android: DeviceKind = {
  name: 'android',
  which: 'SERIAL',
  has: ['browser', 'shell'],
  isPhone: true,
  assumed: { startS: 45, loadS: 10, replayChecksS: 10 },
  connect: async (which, options) => (await import('./index.ts')).connectAndroid(which, options),
  async findAll(log) {
    const { NO_PHONE, withoutStaleRows } = await import('./choose.ts');
    const { phones } = await (await import('./index.ts')).findPhones(log);
    if (phones.length === 0) throw new EnvironmentError(NO_PHONE);
    return withoutStaleRows(phones).map(({ serial, identity }) => ({
      which: serial,
      id: identity?.id ?? null,
    }));
  },
  list: async (log) => (await import('./list.ts')).listPhones(log),
};
