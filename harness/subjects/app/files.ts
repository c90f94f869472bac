/** What is fetched from the phone: screenshots, and the engine's own results. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Iteration } from '../../../results/engines/capture.ts';
import { readCaptures } from '../../../results/engines/read.ts';
import { pause } from '../../../system/pause.ts';
import { makeScratchDir, removeScratchDir } from '../../../system/scratch.ts';
import type { AppHost } from '../../devices/device.ts';
import { lines } from '../../probes/parsers/text.ts';
import { command, oneLine } from '../../probes/shell-text.ts';
import { BrokenPageError } from '../program.ts';
import type { Ask } from './compositor.ts';

const SCREENSHOT = '/data/local/tmp/terralab-screen.png';
const PULL_LIMIT_MS = 600_000;
const SETTLE_MS = 1000;

async function pull<Value>(
  host: AppHost,
  path: string,
  read: (file: string) => Promise<Value>,
): Promise<Value> {
  const dir = makeScratchDir('pull');
  try {
    await host.adb(['pull', path, join(dir, 'file')], PULL_LIMIT_MS);
    return await read(join(dir, 'file'));
  } finally {
    removeScratchDir(dir);
  }
}

/** A PNG in base64. */
export async function screenshot(host: AppHost): Promise<string> {
  await host.undoWith('the screenshot', `rm -f ${SCREENSHOT}`);
  await host.adb(['shell', `screencap -p ${SCREENSHOT}`]);
  return pull(host, SCREENSHOT, (file) => readFile(file, 'base64'));
}

/** A row for each file that matches, with its time and size, oldest first. */
export async function listResults(ask: Ask, pattern: string): Promise<string[]> {
  const words = pattern.split('*').map((part) => part && command(part));
  const [listing] = await ask([`stat -c '%Y %s %n' ${words.join('*')}`]);
  return lines(listing)
    .filter((row) => /^\d+ \d+ \//.test(row))
    .sort();
}

/** Waits for a file that is not as it was `before` the launch, and has stopped growing. Nothing on the phone is deleted. */
export async function pullResults(
  host: AppHost,
  ask: Ask,
  {
    pattern,
    before,
    limitMs,
    signal,
  }: { pattern: string; before: string[]; limitMs: number; signal: AbortSignal },
): Promise<Iteration> {
  const endMs = performance.now() + limitMs + SETTLE_MS;
  for (let last: string | undefined; performance.now() < endMs; await pause(SETTLE_MS, signal)) {
    const row = (await listResults(ask, pattern)).findLast((each) => !before.includes(each));
    if (row === undefined || row !== last) {
      last = row;
      continue;
    }
    const path = row.replace(/^\d+ \d+ /, '');
    const captures = await pull(host, path, (file) =>
      readCaptures(file, path).catch((error: Error) => Promise.reject(new BrokenPageError(error.message))),
    );
    const iterations = captures.flatMap((capture) => capture.iterations);
    if (iterations.length === 1) return iterations[0];
    throw new BrokenPageError(
      `${oneLine(path)} holds ${iterations.length} results, and a trial is one. Have each scenario run one test.`,
    );
  }
  throw new BrokenPageError(`The app wrote no ${pattern} within ${limitMs / 1000} s of its window's end.`);
}
