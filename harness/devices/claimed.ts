import { claimDevice, claimMachine, type HeldClaim } from './claims.ts';
import type { Device } from './device.ts';

/** A device that opens no page and gives no result once another process has taken its claim. */
export function whileClaimed(device: Device, claim: HeldClaim): Device {
  const { apps } = device;
  return {
    ...device,
    apps: apps && { ...apps, ready: () => claim.confirm().then(apps.ready) },
    async open(path) {
      await claim.confirm();
      const page = await device.open(path);
      return { ...page, send: (message) => page.send(message).finally(claim.confirm) };
    },
  };
}

/** The machine is claimed before a browser starts. Only that tells the device's ID, by which lists show its holder. */
export async function claimDesktop(connect: () => Promise<Device>): Promise<Device> {
  const machine = await claimMachine();
  let device: Device | undefined;
  let listed: HeldClaim | undefined;
  const close = async (): Promise<void> => {
    try {
      await device?.close();
    } finally {
      await listed?.release();
      await machine.release();
    }
  };
  try {
    device = await connect();
    listed = await claimDevice(device.info.id, device.info.name);
    return { ...whileClaimed(device, machine), close };
  } catch (error) {
    await close();
    throw error;
  }
}
