/** The viewer's state as its URL holds it. A value that makes no sense counts as absent. */
import { type Config, resolveConfig, SWITCHES } from '../../../runtime/config.ts';
import type { Pose } from '../../../runtime/live/free-camera.ts';
import type { SwitchValues } from '../../../runtime/measure/protocol.ts';
import type { Switch } from '../../../runtime/switch.ts';
import type { QueryChanges } from '../browser.ts';

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];

const DEFAULTS: SwitchValues = resolveConfig({});

export function paramOf(side: Side, key: string): string {
  return side === 'left' ? key : `right.${key}`;
}

/** With the user's own blends among the values of `blend`. */
export function switchesWith(ownBlends: string[]): Record<string, Switch> {
  return { ...SWITCHES, blend: { ...SWITCHES.blend, values: [...SWITCHES.blend.values, ...ownBlends] } };
}

/** Without WebGPU, every side uses WebGL2. */
export function readConfig(
  query: URLSearchParams,
  side: Side,
  hasWebGpu: boolean,
  ownBlends: string[] = [],
): Config {
  const declared = Object.entries(switchesWith(ownBlends)).flatMap(([key, spec]) => {
    const words = query.get(paramOf(side, key))?.split(/[+ ]/) ?? [];
    const known = spec.values.filter((value) => words.includes(value));
    return known.length === 0 ? [] : [[key, spec.kind === 'list' ? known : known[0]]];
  });
  return resolveConfig({ ...Object.fromEntries(declared), ...(!hasWebGpu && { api: 'webgl2' }) });
}

/** The switches that differ from their defaults. */
export function changedSwitches(config: SwitchValues): SwitchValues {
  return Object.fromEntries(
    Object.entries(config).filter(([key, value]) => String(value) !== String(DEFAULTS[key])),
  );
}

export function writeConfig(side: Side, config: SwitchValues): QueryChanges {
  const changed = changedSwitches(config);
  return Object.fromEntries(
    Object.keys(SWITCHES).map((key) => [
      paramOf(side, key),
      key in changed ? [changed[key]].flat().join(' ') : null,
    ]),
  );
}

/** x, z, heading and pitch, then y unless the camera is walking. */
export function readPose(query: URLSearchParams): Pose | undefined {
  const numbers = query.get('at')?.split('_').map(Number) ?? [];
  if (numbers.length < 4 || !numbers.every((value) => Math.abs(value) < 1e6)) return undefined;
  const [xM, zM, headingDeg, pitchDeg, yM = 0] = numbers;
  return { xM, yM, zM, headingDeg, pitchDeg, walking: numbers.length === 4 };
}

export function writePose({ xM, yM, zM, headingDeg, pitchDeg, walking }: Pose): string {
  const numbers = [xM, zM, headingDeg % 360, pitchDeg, ...(walking ? [] : [yM])];
  return numbers.map((value) => Number(value.toFixed(2))).join('_');
}
