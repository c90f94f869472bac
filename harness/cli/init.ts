import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ENCODER_FILE, SHADER_FILE } from '../../runtime/blend/own.ts';
import { nameOfBlend } from '../../scenarios/blends.ts';
import { STARTER_BLEND_DIR, STARTER_FILE } from '../../scenarios/library.ts';
import { InputError, messageOf } from '../../system/errors.ts';
import { SCHEMAS_DIR } from '../../system/paths.ts';

export async function writeStarterSuite(file: string): Promise<string[]> {
  if (!/\.ya?ml$/i.test(file)) throw new InputError(`${file} must end in .yaml or .yml.`);
  await writeNew(file, await readFile(STARTER_FILE, 'utf8'));
  return [file];
}

/** The suite is the last of the files. */
export async function writeStarterBlend(dir: string): Promise<string[]> {
  const name = nameOfBlend(dir, (message) => {
    throw new InputError(`--blend: ${message}`);
  });
  const names = [ENCODER_FILE, SHADER_FILE, 'suite.yaml'];
  const taken = names.map((file) => join(dir, file)).find(existsSync);
  if (taken) throw new InputError(`${taken} already exists, and was left as it is. Give another name.`);
  for (const file of names)
    await writeNew(
      join(dir, file),
      (await readFile(join(STARTER_BLEND_DIR, file), 'utf8')).replaceAll('starter-blend', name),
    );
  return names.map((file) => join(dir, file));
}

async function writeNew(file: string, body: string): Promise<void> {
  const modeline = `# yaml-language-server: $schema=${schemaAddress(dirname(file))}`;
  const text = /\.ya?ml$/i.test(file) ? `${modeline}\n\n${body}` : body;
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text, { flag: 'wx' });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw new InputError(
      code === 'EEXIST' && syscall === 'open'
        ? `${file} already exists, and was left as it is. Give another name.`
        : `${file} cannot be written: ${messageOf(error)}`,
    );
  }
}

/** A relative path also holds in a colleague's checkout, but an editor reads it only up to the first space. */
function schemaAddress(fromDir: string): string {
  const schema = join(SCHEMAS_DIR, 'suite.json');
  const path = relative(fromDir, schema);
  return isAbsolute(path) || /\s/.test(path) ? pathToFileURL(schema).href : path.replaceAll(sep, '/');
}
