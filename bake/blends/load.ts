import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BlendError } from '../../runtime/blend-error.ts';
import type { Blend } from '../../runtime/blend/blend.ts';
import { defineOwnBlend, ENCODER_FILE, inOwnFiles } from '../../runtime/blend/own.ts';
import { messageOf } from '../../system/errors.ts';
import type { BlendCopy } from './copy.ts';

/** An import's SyntaxError says nothing of where it is, but `node --check` does. */
function syntaxErrorIn({ dir, copyDir, files }: BlendCopy): BlendError | undefined {
  for (const file of Object.keys(files).filter((path) => path.endsWith('js'))) {
    const { stderr } = spawnSync(process.execPath, ['--check', join(copyDir, file)], { encoding: 'utf8' });
    const [, line, message] = /:(\d+)\r?\n[^]*?^SyntaxError: (.*)$/m.exec(stderr) ?? [];
    if (line) return new BlendError(`${dir}/${file}:${line}: ${message}`);
  }
  return undefined;
}

/** Runs `use` with a user's blend. Whatever goes wrong is told in terms of the user's own files. */
export async function withOwnBlend<Value>(copy: BlendCopy, use: (blend: Blend) => Value): Promise<Value> {
  const { dir, copyDir } = copy;
  try {
    const module = await import(pathToFileURL(join(copyDir, ENCODER_FILE)).href);
    return use(defineOwnBlend(copy, module.default));
  } catch (error) {
    throw (
      (error instanceof SyntaxError ? syntaxErrorIn(copy) : undefined) ??
      inOwnFiles(error, copy) ??
      new BlendError(`${dir}/${ENCODER_FILE}: ${messageOf(error).replaceAll(copyDir, dir)}`)
    );
  }
}
