import type { DeviceKind } from '../kind.ts';

export const appium: DeviceKind = {
  name: 'appium',
  which: 'FILE',
  has: ['browser'],
  isPhone: true,
  assumed: { startS: 60, loadS: 10, replayChecksS: 20 },
  connect: async (file, options) => (await import('./index.ts')).connectAppium(String(file), options),
  list: async () => [],
};
