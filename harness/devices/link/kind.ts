import type { DeviceKind } from '../kind.ts';

export const link: DeviceKind = {
  name: 'link',
  which: 'NAME',
  has: ['browser'],
  isPhone: true,
  assumed: { startS: 10, loadS: 8, replayChecksS: 20 },
  connect: async (which, options) => (await import('./index.ts')).connectLink(which, options),
  findAll: async (log, signal) => (await import('./index.ts')).findBrowsers(log, signal),
  watch: async (onPresent) => (await import('./index.ts')).watchBrowsers(onPresent),
  // Nothing listens until a run asks for it.
  list: async () => [],
};
