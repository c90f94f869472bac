import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';

/**
 * Where a page may be, from a repository's root: at its place in `checkout`, or in the checkout that holds the suite,
 * or, for a suite kept elsewhere, at the path as written.
 */
export function placesInTree(written: string, suiteDir: string, checkout?: string): string[] {
  const from = existsSync(suiteDir) ? realpathSync(suiteDir) : suiteDir;
  let top = from;
  while (!existsSync(join(top, '.git')) && dirname(top) !== top) top = dirname(top);
  const roots = [checkout ?? [], top].flat().filter((root) => existsSync(join(root, '.git')));
  return [...roots.map((root) => relative(root, resolve(from, written))), written]
    .filter((path) => !isAbsolute(path))
    .map((path) => posix.join(path.replaceAll(sep, '/'), '.').replace(/\/$/, ''))
    .filter((path) => path.split('/')[0] !== '..');
}
