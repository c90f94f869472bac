/** The kinds of device, and what a `--device` value means. */
import type { DeviceInfo } from '../../results/record/format.ts';
import { choices } from '../../scenarios/input/wording.ts';
import { InputError } from '../../system/errors.ts';
import { android } from './android/kind.ts';
import { appium } from './appium/kind.ts';
import { desktop } from './desktop/kind.ts';
import type { Device, DeviceOptions } from './device.ts';
import type { DeviceKind } from './kind.ts';
import { link } from './link/kind.ts';
import { orWhyNot, type DeviceListing } from './listing.ts';

const KINDS = [desktop, android, link, appium];

/** Claims the device until it is closed. Rejects with `DeviceBusyError` if another process has it. */
export type Connect = (options: DeviceOptions) => Promise<Device>;

export interface DeviceTarget {
  /** The `--device` value that names this device alone. */
  name: string;
  /** Its `info.id`, for a phone that is ready. */
  id: string | null;
  /** For a phone that is not ready, this rejects with the remedy. */
  connect: Connect;
}

/** Tells of each device that is there, perhaps many times, until the function that it gives is called. */
export type DeviceWatch = (onPresent: (device: DeviceTarget) => void) => Promise<() => void>;

export function parseDevice(name: string): { kind: DeviceKind; which?: string } {
  const [, kindName, which] = /^([^:]*)(?::(.+))?$/s.exec(name) ?? [];
  const kind = KINDS.find(
    (each) => each.name === kindName && (which === undefined ? each.findAll || !each.which : each.which),
  );
  if (kind) return { kind, which };
  const forms = KINDS.flatMap((each) => [
    ...(each.findAll || !each.which ? [each.name] : []),
    ...(each.which ? [`${each.name}:${each.which}`] : []),
  ]);
  throw new InputError(`--device: ${JSON.stringify(name)} is not a device. ${choices(name, forms)}`);
}

export function kindOf({ kind }: Pick<DeviceInfo, 'kind'>): DeviceKind {
  return KINDS.find(({ name }) => name === kind) as DeviceKind;
}

/** The `--device` value that finds it again. A phone's serial changes between cable and Wi-Fi, but its ID does not. */
export function lastingName(info: Pick<DeviceInfo, 'kind' | 'id'>, firstName: string = info.kind): string {
  const { findAll, which } = kindOf(info);
  return findAll ? `${info.kind}:${info.id}` : which ? firstName : info.kind;
}

/** Reads `--device` as one device. */
export function deviceConnector(name: string): Connect {
  const { kind, which } = parseDevice(name);
  return (options) => kind.connect(which, options);
}

/** Reads `--device` as one device or more: `android` is every attached phone, once each. They can run in parallel. */
export async function findDevices(
  name: string,
  log: (message: string) => void,
  signal?: AbortSignal,
): Promise<DeviceTarget[]> {
  const { kind, which } = parseDevice(name);
  const targets =
    which === undefined && kind.findAll
      ? (await kind.findAll(log, signal)).map((each) => ({ name: `${name}:${each.which}`, id: each.id }))
      : [{ name, id: null }];
  return targets.map((target) => ({ ...target, connect: deviceConnector(target.name) }));
}

/** For a `--device` value that more devices may answer to while a run is under way. */
export function watchDevices(name: string): DeviceWatch | undefined {
  const {
    kind: { watch },
    which,
  } = parseDevice(name);
  if (!watch || which !== undefined) return undefined;
  return (onPresent) =>
    watch((each) =>
      onPresent({ name: `${name}:${each}`, id: each, connect: deviceConnector(`${name}:${each}`) }),
    );
}

/** A kind of device that cannot be used is listed with the reason. */
export async function listDevices(log: (message: string) => void): Promise<DeviceListing[]> {
  return (await Promise.all(KINDS.map((kind) => orWhyNot(kind.name, () => kind.list(log))))).flat();
}
