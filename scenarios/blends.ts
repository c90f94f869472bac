import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { ENCODER_FILE, type BlendFolder } from '../runtime/blend/own.ts';
import { BLENDS } from '../runtime/blend/registry.ts';
import { groupBy, uniqueBy } from '../system/collections.ts';
import { ScenarioError } from './errors.ts';
import { list, path } from './input/fields.ts';
import { quote } from './input/wording.ts';
import type { YamlFile } from './input/yaml-file.ts';
import { pathFrom } from './library.ts';
import { PRESETS } from './presets.ts';

/** The user's own blends, which a suite or a flag names by their folders. */

const MOST_BLENDS = 16;
export const BLEND_NAME = /^[A-Za-z][\w-]{0,39}$/;

export const blendsField = list(path("a blend's folder"), 'folders')
  .optional()
  .describe(
    'Folders of your own blends, relative to this file. Each folder’s name becomes a preset and a value of `blend`, and is run even if no config names it.',
  );

export function nameOfBlend(dir: string, fail: (message: string) => never): string {
  const name = basename(resolve(dir));
  if (!BLEND_NAME.test(name))
    fail(`${quote(name)} cannot name a blend. Use a letter, and then up to 39 letters, digits, - or _.`);
  if (name in BLENDS || name in PRESETS)
    fail(`${quote(name)} is taken by a built-in blend or preset. Rename the folder.`);
  return name;
}

export function blendAt(written: string, fromDir: string, fail: (message: string) => never): BlendFolder {
  const dir = resolve(pathFrom(fromDir, written));
  if (!existsSync(join(dir, ENCODER_FILE)))
    fail(`${dir} has no ${ENCODER_FILE}. "terralab init --blend NAME" writes a blend to start from.`);
  return { name: nameOfBlend(dir, fail), dir };
}

export function namesBlends(file: YamlFile): boolean {
  return Object.hasOwn(Object(file.parse(z.unknown())), 'blends');
}

/** Read before the rest of the file, since its configs may name them. */
export function blendsIn(file: YamlFile): BlendFolder[] {
  if (!namesBlends(file)) return [];
  const { blends: folders = [] } = file.parse(z.object({ blends: blendsField }));
  if (folders.length > MOST_BLENDS)
    file.fail(['blends'], `there are ${folders.length}. The limit is ${MOST_BLENDS}.`);
  const blends = folders.map((folder, index) =>
    blendAt(folder, dirname(file.path), (message) => file.fail(['blends', index], message)),
  );
  return joinBlends(blends, (message) => file.fail(['blends'], message));
}

export function joinBlends(blends: BlendFolder[], fail: (message: string) => never): BlendFolder[] {
  const distinct = uniqueBy(blends, ({ dir }) => dir);
  for (const [name, same] of groupBy(distinct, (blend) => blend.name))
    if (same.length > 1) fail(`two blends are called ${quote(name)}: ${same[0].dir} and ${same[1].dir}.`);
  return distinct;
}

/** Those of `--blend`, and any that `--set blend=` names by its folder. `set` comes back with names in their place. */
export function blendsFromFlags({ blend = [], set = [] }: { blend?: string[]; set?: string[] }): {
  blends: BlendFolder[];
  set: string[];
} {
  const fail = (message: string): never => {
    throw new ScenarioError(`--blend: ${message}`);
  };
  const blends = blend.map((folder) => blendAt(folder, '.', fail));
  const named = set.map((flag) =>
    flag.replace(/(?<=(?:^|,)\s*blend\s*=)[^,]+/g, (value) => {
      const isFolder = /[/\\]/.test(value) || (!(value in BLENDS) && existsSync(join(value, ENCODER_FILE)));
      return isFolder ? blends[blends.push(blendAt(value.trim(), '.', fail)) - 1].name : value;
    }),
  );
  return { blends: joinBlends(blends, fail), set: named };
}
