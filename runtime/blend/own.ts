import { BlendError } from '../blend-error.ts';
import { MAX_MATERIALS } from '../surface/format.ts';
import { PALETTE_SIZE, type Blend, type BlendSpec } from './blend.ts';
import { defineBlend } from './define.ts';

/** A team's own blend: a folder with `blend.js`, whose default export is a `BlendSpec`, and `blend.wgsl`. */

export const ENCODER_FILE = 'blend.js';
export const SHADER_FILE = 'blend.wgsl';
/** Before an own blend's ID, it makes the kind of its control tiles. */
export const OWN_PREFIX = 'own-';

const MAP_FORMATS = [
  'r8unorm',
  'rg8unorm',
  'rgba8unorm',
  'r8uint',
  'r16uint',
  'r32uint',
  'rgba16uint',
  'rgba32uint',
];
const LIMITS = { maps: 4, side: 256 };

export interface BlendFolder {
  name: string;
  dir: string;
}

/** One version of the folder's files. */
export interface OwnBlend extends BlendFolder {
  /** A hash of the encoder's files. */
  id: string;
  shader: string;
}

export function ownBlendPath(name: string): string {
  return `/blends/${name}`;
}

export function blendFilesPath(id: string): string {
  return `/blend-files/${id}`;
}

const isWithin = (value: unknown, least: number, most: number): boolean =>
  Number.isInteger(value) && Number(value) >= least && Number(value) <= most;
const isFlag = (value: unknown): boolean => value === undefined || typeof value === 'boolean';
const isMapOf = (value: unknown, type: string): boolean =>
  value === undefined ||
  (value instanceof Object && Object.values(value).every((each) => typeof each === type));

/** What each key of the default export must be. */
const KEYS: Record<string, [holds: (value: unknown) => boolean, expected: string]> = {
  layers: [(value) => isWithin(value, 1, PALETTE_SIZE), `a whole number from 1 to ${PALETTE_SIZE}`],
  maps: [
    (maps) =>
      Array.isArray(maps) &&
      maps.length <= LIMITS.maps &&
      new Set(maps.map((map) => map?.name)).size === maps.length &&
      maps.every(
        (map) =>
          /^[a-z]\w*$/i.test(map?.name ?? '') &&
          MAP_FORMATS.includes(map.format) &&
          isWithin(map.side ?? 1, 1, LIMITS.side),
      ),
    `a list of up to ${LIMITS.maps} maps. Each has a name of its own, a format (${MAP_FORMATS.join(', ')}) and optionally a side of up to ${LIMITS.side}`,
  ],
  encode: [(value) => typeof value === 'function', 'a function'],
  mixAt: [(value) => value === undefined || typeof value === 'function', 'a function'],
  sameMaterials: [isFlag, 'true or false'],
  greatestId: [
    (value) => isWithin(value ?? 0, 0, MAX_MATERIALS - 1),
    `a whole number below ${MAX_MATERIALS}`,
  ],
  constants: [(value) => isMapOf(value, 'number'), 'an object of numbers'],
  conditions: [(value) => isMapOf(value, 'boolean'), 'an object of true or false'],
};

export function defineOwnBlend({ name, id, dir, shader }: OwnBlend, spec: unknown): Blend {
  const fail = (problem: string): never => {
    throw new BlendError(`${dir}/${ENCODER_FILE}: ${problem}.`);
  };
  if (typeof spec !== 'object' || spec === null)
    fail('its default export must be an object with layers, maps and encode');
  const given = spec as Record<string, unknown>;
  for (const key of Object.keys(given))
    if (!Object.hasOwn(KEYS, key))
      fail(`${key} is not a key of a blend. Allowed: ${Object.keys(KEYS).join(', ')}`);
  for (const [key, [holds, expected]] of Object.entries(KEYS))
    if (!holds(given[key])) fail(`${key} must be ${expected}`);
  const source = { module: `${dir}/${SHADER_FILE}`, text: shader };
  return { ...defineBlend(name, source, spec as BlendSpec), tileKind: OWN_PREFIX + id };
}

/** Names the user's own file and line, if the error arose in the copy of the folder that has this ID. */
export function inOwnFiles(error: unknown, { id, dir }: OwnBlend): BlendError | undefined {
  const { message, stack = '' } = error instanceof Error ? error : { message: String(error) };
  if (error instanceof BlendError) return error;
  if (message.includes(`${dir}/`)) return new BlendError(message);
  const [, file, line] = new RegExp(`${id}/([^\\s:]+):(\\d+)`).exec(stack) ?? [];
  return file ? new BlendError(`${dir}/${decodeURI(file)}:${line}: ${message}`) : undefined;
}
