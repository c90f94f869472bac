/** The scenarios, suites and presets that ship with the package. */
import { existsSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, extname, isAbsolute, join } from 'node:path';
import { choices, quote } from './input/wording.ts';

const ROOT = join(dirname(createRequire(import.meta.url).resolve('terralab/package.json')), 'scenarios');
const FOLDERS = { scenario: join(ROOT, 'built-in'), suite: join(ROOT, 'suites') };

export const PRESETS_FILE = join(ROOT, 'presets.yaml');
export const STARTER_FILE = join(ROOT, 'starter.yaml');

export const STARTER_BLEND_DIR = join(ROOT, 'starter-blend');

type Kind = keyof typeof FOLDERS;

/** Finder and Explorer leave files of their own in any folder that they show. */
export function builtInNames(kind: Kind): string[] {
  return readdirSync(FOLDERS[kind])
    .filter((file) => /^[^.].*\.yaml$/.test(file))
    .map(nameOfFile)
    .sort();
}

export function nameOfFile(path: string): string {
  return basename(path, extname(path)).normalize();
}

/**
 * A path as a file in `fromDir` wrote it. So that a suite can move between systems, either slash works, and so does
 * either spelling of an accent: macOS takes them for the same, and the others do not.
 */
export function pathFrom(fromDir: string, written: string): string {
  const paths = [written, written.normalize('NFC'), written.normalize('NFD')].map((path) =>
    isAbsolute(path) ? path : join(fromDir, path.replaceAll('\\', '/')),
  );
  return paths.find(existsSync) ?? paths[0];
}

/** The file behind a built-in name or a path. A built-in name wins; `./NAME` reaches a file called that. */
export function locate(
  kind: Kind,
  reference: string,
  fromDir: string,
  fail: (message: string) => never,
): string {
  const names = builtInNames(kind);
  if (names.includes(reference)) return join(FOLDERS[kind], `${reference}.yaml`);
  const path = pathFrom(fromDir, reference);
  if (reference !== '' && existsSync(path)) return path;
  if (/[/\\]|\.ya?ml$/i.test(reference)) fail(`the ${kind} file ${path} does not exist.`);
  fail(`${quote(reference)} is neither a built-in ${kind} nor a file. ${choices(reference, names)}`);
}
