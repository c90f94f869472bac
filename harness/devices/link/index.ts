import { X509Certificate } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { renderUnicodeCompact } from 'uqr';
import { shortDeviceId } from '../../../results/record/device-name.ts';
import { EnvironmentError } from '../../../system/errors.ts';
import { pause } from '../../../system/pause.ts';
import { claimDevice, type HeldClaim } from '../claims.ts';
import type { Device, DeviceOptions } from '../device.ts';
import type { LinkedBrowser } from './browser.ts';
import { linkedDevice } from './device.ts';
import { LinkHub } from './hub.ts';
import { linkSettings } from './settings.ts';

const POLL_MS = 100;
/** Pages that were left open look for the link every two seconds. */
const GATHER_MS = 3000;

type Log = (message: string) => void;

/** Shows the code, and waits until a wanted browser has opened it. */
async function invite(
  hub: LinkHub,
  isWanted: (browser: LinkedBrowser) => boolean,
  log: Log,
  signal?: AbortSignal,
): Promise<LinkedBrowser> {
  const { url, expiresMs } = await hub.invitation();
  const { authority } = hub.address;
  log(`Open this on the phone, or scan the code: ${url}`);
  log(renderUnicodeCompact(url, { border: 2 }));
  if (authority)
    log(
      `The first time, its page shows how to trust this machine for HTTPS. The certificate's SHA-256 is ${new X509Certificate(authority).fingerprint256}.`,
    );
  const endMs = Math.min(expiresMs, Date.now() + 1000 * (linkSettings.waitS ?? Infinity));
  for (;;) {
    const browser = hub.present().find(isWanted);
    if (browser) return browser;
    if (Date.now() > endMs) throw new EnvironmentError('No browser opened the link in time.');
    await pause(POLL_MS, signal ?? new AbortController().signal);
  }
}

/** Those that have the link open, once there is one. */
export async function findBrowsers(log: Log, signal?: AbortSignal): Promise<{ which: string; id: string }[]> {
  const { hub, release } = await LinkHub.hold();
  try {
    await invite(hub, () => true, log, signal);
    await sleep(GATHER_MS, undefined, { signal });
    const found = hub.present().length > 0 ? hub.present() : [...hub.browsers.values()];
    return found.map(({ id }) => ({ which: id, id }));
  } finally {
    release();
  }
}

/** Tells of each browser that has the link open, again and again, until the function that it gives is called. */
export async function watchBrowsers(onPresent: (which: string) => void): Promise<() => void> {
  const { hub, release } = await LinkHub.hold();
  const timer = setInterval(() => hub.present().forEach(({ id }) => onPresent(id)), POLL_MS);
  return () => {
    clearInterval(timer);
    release();
  };
}

/** `which` is a browser's ID or its name. Without it, any will do. */
export async function connectLink(which: string | undefined, options: DeviceOptions): Promise<Device> {
  const { hub, release } = await LinkHub.hold();
  const isWanted = ({ id, label }: LinkedBrowser): boolean =>
    which === undefined || [id, label, shortDeviceId(id)].includes(which);
  let claim: HeldClaim | undefined;
  const close = async (): Promise<void> => {
    await claim?.release();
    release();
  };
  try {
    const { id, label } =
      hub.present().find(isWanted) ?? (await invite(hub, isWanted, options.log, options.signal));
    claim = await claimDevice(id, label);
    return await linkedDevice(hub, id, options, close);
  } catch (error) {
    await close();
    throw error;
  }
}
