/** Keys that change with all the code that makes some bytes. The compiler has already dropped its comments. */
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import { DIST_DIR, shortHash } from './hash.ts';

/** The compiler writes each static import or re-export on one line. */
const IMPORT = /(?:^(?:import|export)\b[^=\n]*\bfrom |^import |\bimport\()['"]([^'"\n]+)['"]/gm;
/** A module names its WebAssembly by the path in dist/. */
const WASM = /'(bake\/[\w/]+\.wasm)'/g;
const PACKAGE_NAME = /^(@[^/]+\/)?[^/]+/;

/** `Math.sin` and the like round differently between V8 versions and processors, and V8's serialised form changes too. */
const ENGINE = `v8 ${parseInt(process.versions.v8)} ${process.arch}`;

interface Module {
  hash: string;
  imports: string[];
}

/** Each is read once, so keys describe the code that this process loaded and not what a later build left. */
const modules = new Map<string, Module>();

/** `entries` are paths in dist/. Call it as a module loads. */
export function codeKey(...entries: string[]): string {
  const { files, packages } = codeOf(entries);
  return shortHash(ENGINE, ...files.map((file) => `${file} ${moduleAt(file).hash}`), ...packages);
}

/** All that `entries` import, directly or not: files in dist/, and packages as `name@version`. */
export function codeOf(entries: string[]): { files: string[]; packages: string[] } {
  const files = new Set(entries);
  const packageFiles = new Set<string>();
  for (const file of files) {
    for (const name of moduleAt(file).imports) {
      if (name.startsWith('.')) files.add(posix.join(posix.dirname(file), name));
      else if (!isBuiltin(name)) addPackage(packageFiles, name, join(DIST_DIR, file));
    }
  }
  const packages: string[] = [];
  for (const file of packageFiles) {
    const { name, version, dependencies, optionalDependencies } = JSON.parse(readFileSync(file, 'utf8'));
    packages.push(`${name}@${version}`);
    for (const needed in { ...dependencies, ...optionalDependencies }) addPackage(packageFiles, needed, file);
  }
  return { files: [...files].sort(), packages: packages.sort() };
}

function moduleAt(file: string): Module {
  let found = modules.get(file);
  if (!found) {
    const bytes = readFileSync(join(DIST_DIR, file));
    const namesIn = (pattern: RegExp): string[] =>
      [...String(bytes).matchAll(pattern)].map(([, name]) => name);
    const wasm = namesIn(WASM).map((path) => readFileSync(join(DIST_DIR, path)));
    found = { hash: shortHash(bytes, ...wasm), imports: namesIn(IMPORT) };
    modules.set(file, found);
  }
  return found;
}

/** Most packages do not export their package.json, so `resolve` cannot find it. An optional one may be absent. */
function addPackage(packageFiles: Set<string>, specifier: string, importer: string): void {
  const [name] = PACKAGE_NAME.exec(specifier) as RegExpExecArray;
  const folders = createRequire(importer).resolve.paths(name) ?? [];
  const file = folders.map((folder) => join(folder, name, 'package.json')).find(existsSync);
  if (file) packageFiles.add(realpathSync(file));
}
