/** How a device is named to a reader. The dashboard's pages load this file too. */
import type { DeviceInfo, Run } from './format.ts';

/** The start of the hash in a device's ID. Undefined for an ID of another form. */
export function shortDeviceId(id: string): string | undefined {
  return /^(?:android|desktop|link|appium|imported)-([\da-f]{6})/.exec(id)?.[1];
}

/** Such as "Google Pixel 7 [3fa9c2]". Devices of one model have the same name, so the ID tells them apart. */
export function deviceLabel({ id, name }: Pick<DeviceInfo, 'id' | 'name'>): string {
  const shortId = shortDeviceId(id);
  return shortId === undefined || name.includes(shortId) ? name : `${name} [${shortId}]`;
}

/** Whether a user's word is part of its name or SoC, or is its kind or ID. */
export function isCalled(device: Pick<DeviceInfo, 'id' | 'kind' | 'name' | 'soc'>, given: string): boolean {
  const word = given.toLowerCase();
  const isWhole = [device.id, shortDeviceId(device.id), device.kind].some(
    (each) => each?.toLowerCase() === word,
  );
  return isWhole || [device.name, device.soc].some((each) => each?.toLowerCase().includes(word));
}

/** Such as " (stand-in, software GPU)", for figures that are no real device's. Otherwise empty. */
export function deviceMarks({
  device,
  software,
  invented,
}: Pick<Run, 'software' | 'invented'> & { device: Pick<DeviceInfo, 'standIn'> }): string {
  const marks = [invented && 'invented', device.standIn && 'stand-in', software && 'software GPU'];
  return marks.some(Boolean) ? ` (${marks.filter(Boolean).join(', ')})` : '';
}
