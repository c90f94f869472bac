import { createHash } from 'node:crypto';
import type { DeviceInfo, Reading, Telemetry } from '../../../results/record/format.ts';
import { EnvironmentError, messageOf } from '../../../system/errors.ts';
import { pause } from '../../../system/pause.ts';
import { keepSecret } from '../../../system/secrets.ts';
import { parseProperties } from '../../probes/parsers/getprop.ts';
import { openPhoneProbes } from '../../probes/phone.ts';
import { missing, type RunScript } from '../../probes/probe.ts';
import { oneLine } from '../../probes/shell-text.ts';
import { identify } from '../android/identify.ts';
import { claimDevice, type HeldClaim } from '../claims.ts';
import type { Device, DeviceOptions } from '../device.ts';
import { linkedDevice } from '../link/device.ts';
import { LinkHub } from '../link/hub.ts';
import { newToken } from '../link/pairing.ts';
import { NAME_CHARS } from '../link/wire.ts';
import { openNotes } from '../notes.ts';
import { RemoteSession } from './remote.ts';

/** A phone behind a remote Appium server. Appium opens the link in its browser, and reads the phone where it may. */

const CALL_LIMIT_MS = 120_000;
const ARRIVAL_LIMIT_MS = 60_000;
/** Rented labs end a session that has been idle for a minute and a half. */
const KEEP_ALIVE_MS = 30_000;
const LAB_READINGS = ['cpuC', 'gpuC', 'skinC', 'batteryC', 'thermalStatus', 'batteryPct', 'powerW'];

export async function connectAppium(file: string, options: DeviceOptions): Promise<Device> {
  const { signal, log } = options;
  const session = new RemoteSession(file);
  const { hub, release } = await LinkHub.hold();
  const keepAlive = setInterval(
    () => session.call('GET', '/timeouts', undefined, CALL_LIMIT_MS).catch(() => {}),
    KEEP_ALIVE_MS,
  ).unref();
  let claim: HeldClaim | undefined;
  const close = async (): Promise<void> => {
    clearInterval(keepAlive);
    await session.end();
    await claim?.release();
    release();
  };
  const shell: RunScript = async (command, timeoutMs) =>
    String(
      await session.call(
        'POST',
        '/execute/sync',
        { script: 'mobile: shell', args: [{ command, timeout: timeoutMs }] },
        timeoutMs + CALL_LIMIT_MS,
      ),
    );

  try {
    log('Starting a session on the Appium server');
    await session.start(signal);
    const properties = await shell('getprop', CALL_LIMIT_MS).catch((error: Error) => error);
    const linked = await linkedDevice(hub, await openLink(hub, session, signal), options, close);
    const info = { ...linked.info, ...(await describe(session, shell, properties)), kind: 'appium' as const };
    claim = await claimDevice(info.id, info.name);
    const notes = await openNotes(options.cacheDir, info.id);
    const warnings = [
      ...linked.warnings,
      "The protocol's phone settings are not applied through a remote Appium server.",
    ];
    const device = { ...linked, info, notes, warnings };
    if (typeof properties !== 'string')
      return withoutShell(device, missing(`the server refuses its shell (${properties.message})`));
    const build = parseProperties(properties).get('ro.build.fingerprint') ?? '';
    return { ...device, ...(await openPhoneProbes(shell, notes, build, {})), gauge: undefined };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Gives the browser's ID on the hub. */
async function openLink(hub: LinkHub, session: RemoteSession, signal: AbortSignal): Promise<string> {
  const ticket = newToken();
  let id = '';
  keepSecret(ticket);
  hub.tickets.set(ticket, (admitted) => (id = admitted));
  const unreachable = (cause: string): Error =>
    new EnvironmentError(
      `The phone did not reach ${hub.origin}${cause}. Give a --host that it can reach, or the --public-url of a tunnel.`,
    );
  await session
    .call('POST', '/url', { url: hub.joinUrl(ticket) }, CALL_LIMIT_MS, signal)
    .catch((error: unknown) => {
      throw signal.aborted ? error : unreachable(` (${messageOf(error)})`);
    });
  for (
    const endMs = Date.now() + ARRIVAL_LIMIT_MS;
    !hub.browsers.get(id)?.isPresent;
    await pause(100, signal)
  )
    if (Date.now() > endMs) throw unreachable('');
  return id;
}

/** From the phone's own properties, or else from what the server says of it. */
async function describe(
  session: RemoteSession,
  shell: RunScript,
  properties: string | Error,
): Promise<Partial<DeviceInfo> & Pick<DeviceInfo, 'id'>> {
  if (typeof properties === 'string') {
    const { id, name, os, soc, standIn } = await identify({
      shell: async (script) => ({ stdout: await shell(script, CALL_LIMIT_MS) }),
    });
    return { id: id.replace('android', 'appium'), name: session.name ?? name, os, soc, standIn };
  }
  const read = (...keys: string[]): string[] =>
    keys.flatMap((key) => {
      const value = session.capabilities[key] ?? session.capabilities[`appium:${key}`];
      return typeof value === 'string' ? [session.hide(oneLine(value)).slice(0, NAME_CHARS)] : [];
    });
  const name =
    session.name ??
    (read('deviceManufacturer', 'deviceModel').join(' ') || read('deviceName')[0] || 'Remote phone');
  const hash = createHash('sha256')
    .update([name, ...read('deviceUDID', 'udid')].join('\n'))
    .digest('hex');
  return { id: `appium-${hash.slice(0, 16)}`, name, os: read('platformName', 'platformVersion').join(' ') };
}

function withoutShell(device: Device, refused: Reading): Device {
  const unread = (keys: string[]): Telemetry => Object.fromEntries(keys.map((key) => [key, refused]));
  return {
    ...device,
    sample: async () => ({ ...(await device.sample()), ...unread(LAB_READINGS) }),
    probes: [
      ...device.probes,
      { readAfter: async () => ({ after: unread(['pssKb', 'graphicsKb', 'gpuMemoryKb']) }) },
    ],
  };
}
