import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { BlendError } from '../../runtime/blend-error.ts';
import { ENCODER_FILE, SHADER_FILE, type BlendFolder, type OwnBlend } from '../../runtime/blend/own.ts';
import { writeWholeFile } from '../../system/whole-file.ts';
import { shortHash } from '../keys/hash.ts';

const SOURCE_FILE = /\.(m?js|wgsl)$/;
const LIMITS = { files: 100, bytes: 2 ** 20, depth: 4 };

/** An own blend's files as they were at one moment, in a folder that never changes. */
export interface BlendCopy extends OwnBlend {
  copyDir: string;
  /** By their paths within the folder. */
  files: Record<string, string>;
}

async function sourcesIn(dir: string, within = ''): Promise<string[]> {
  const paths: string[] = [];
  for (const entry of await readdir(join(dir, within), { withFileTypes: true })) {
    const path = posix.join(within, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    if (entry.isDirectory() && path.split('/').length < LIMITS.depth)
      paths.push(...(await sourcesIn(dir, path)));
    else if (SOURCE_FILE.test(path)) paths.push(path);
    if (paths.length > LIMITS.files)
      throw new BlendError(`${dir} has over ${LIMITS.files} source files, which is the limit.`);
  }
  return paths.sort();
}

async function readSource(path: string): Promise<string> {
  if ((await stat(path)).size > LIMITS.bytes)
    throw new BlendError(`${path} is over 1 MiB, which is the limit.`);
  return legacyHookDecode(await readFile(path)).replaceAll('\r\n', '\n');
}

/** Node keeps a module for ever once it has loaded it, so each version is loaded from a path of its own. */
export async function copyBlend({ name, dir }: BlendFolder, cacheDir: string): Promise<BlendCopy> {
  const paths = existsSync(dir) ? await sourcesIn(dir) : [];
  const absent = [ENCODER_FILE, SHADER_FILE].find((file) => !paths.includes(file));
  if (absent)
    throw new BlendError(
      `${join(dir, absent)} does not exist. "terralab init --blend NAME" writes a blend to start from.`,
    );
  const files: BlendCopy['files'] = {};
  for (const path of paths) files[path] = await readSource(join(dir, path));
  const { [SHADER_FILE]: shader, ...encoder } = files;
  // Without the shader, so that editing it encodes no tile again.
  const id = shortHash(JSON.stringify(encoder));
  const copyDir = join(cacheDir, 'blends', id);
  for (const [path, text] of Object.entries({ ...encoder, 'package.json': '{ "type": "module" }' })) {
    await mkdir(dirname(join(copyDir, path)), { recursive: true });
    await writeWholeFile(join(copyDir, path), text);
  }
  return { name, id, dir, shader, copyDir, files: encoder };
}
