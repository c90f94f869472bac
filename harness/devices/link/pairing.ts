import { createHash, randomBytes } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { withLock } from '../../../system/file-lock.ts';
import { writeWholeFile } from '../../../system/whole-file.ts';
import { stateDir } from '../state.ts';

/** The link's key, and the browsers that it has admitted. Processes on one machine share both. */

const KEY_LIFE_MS = 3_600_000;
/** An admitted browser needs no key until it has stayed away this long. */
const PAIRING_LIFE_MS = 7 * 86_400_000;
const MOST_PAIRINGS = 200;

const keySchema = z.object({ key: z.string(), expiresMs: z.number() });
const pairingsSchema = z.record(z.string(), z.object({ name: z.string().optional(), expiresMs: z.number() }));

export interface Pairing {
  /** A hash of the browser's token, which is not kept. */
  id: string;
  /** What its owner calls it. */
  name?: string;
}

/** Reads a file that only this user can, and writes back what `update` makes of it. A damaged one counts as absent. */
export async function withLinkFile<Saved>(
  name: string,
  schema: z.ZodType<Saved>,
  update: (saved?: Saved) => Saved | Promise<Saved>,
): Promise<Saved> {
  const file = join(stateDir('link'), `${name}.json`);
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  return withLock(file, undefined, async () => {
    const text = await readFile(file, 'utf8').catch(() => '');
    const next = await update(
      await Promise.resolve(text)
        .then((json) => schema.parse(JSON.parse(json)))
        .catch(() => undefined),
    );
    if (JSON.stringify(next) !== text) await writeWholeFile(file, JSON.stringify(next));
    return next;
  });
}

export function newToken(): string {
  return randomBytes(16).toString('base64url');
}

function hashOf(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

export function idOf(token: string): string {
  return `link-${hashOf(token).slice(0, 32)}`;
}

/** A key is shown again while it has half its life left, so that a code on a screen stays good. */
export function currentKey(): Promise<z.infer<typeof keySchema>> {
  const fresh = { key: newToken(), expiresMs: Date.now() + KEY_LIFE_MS };
  return withLinkFile('keys', z.array(keySchema), (saved = []) => {
    const live = saved.filter(({ expiresMs }) => expiresMs > Date.now());
    return live[0]?.expiresMs > Date.now() + KEY_LIFE_MS / 2 ? live : [fresh, ...live];
  }).then(([newest]) => newest);
}

export async function isLiveKey(given: string): Promise<boolean> {
  const keys = await withLinkFile('keys', z.array(keySchema), (saved = []) => saved);
  return keys.some(({ key, expiresMs }) => expiresMs > Date.now() && hashOf(key) === hashOf(given));
}

/** Renews a browser's pairing. Only with `admit` does it make one, or revive one that has lapsed. */
export async function pair(
  id: string,
  { admit = false, name }: { admit?: boolean; name?: string } = {},
): Promise<Pairing | undefined> {
  let pairing: Pairing | undefined;
  await withLinkFile('browsers', pairingsSchema, (saved = {}) => {
    const known = Object.hasOwn(saved, id) ? saved[id] : undefined;
    if (!admit && !(Number(known?.expiresMs) > Date.now())) return saved;
    pairing = { id, name: name ?? known?.name };
    const all = Object.entries({
      ...saved,
      [id]: { name: pairing.name, expiresMs: Date.now() + PAIRING_LIFE_MS },
    });
    return Object.fromEntries(all.sort(([, a], [, b]) => b.expiresMs - a.expiresMs).slice(0, MOST_PAIRINGS));
  });
  return pairing;
}
