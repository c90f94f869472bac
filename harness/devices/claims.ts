/**
 * A claim is a file that names a socket on which its holder listens. The system closes the socket however the holder
 * ends, so a claim lapses at once after `kill -9` or a reboot, and never while its holder is merely busy or suspended.
 */
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdir, readFile, rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { writeWholeFile } from '../../system/whole-file.ts';
import { withLock } from '../../system/file-lock.ts';
import { EnvironmentError, messageOf } from '../../system/errors.ts';
import { oneLine } from '../probes/shell-text.ts';
import { DeviceBusyError } from './device.ts';
import { stateDir } from './state.ts';

const claimSchema = z.object({
  deviceId: z.string(),
  name: z.string(),
  pid: z.number(),
  user: z.string(),
  /** Such as `terralab run`. Arguments are left out, since a database URL can hold a password. */
  command: z.string(),
  /** ISO 8601. */
  since: z.string(),
});
export type Claim = z.infer<typeof claimSchema>;

const DESKTOP = 'desktop';

export interface HeldClaim {
  /** Renews a claim whose file was deleted. Rejects with `DeviceBusyError` if another process took it meanwhile. */
  confirm(): Promise<void>;
  release(): Promise<void>;
}

/** Rejects with `DeviceBusyError` while a live process, this one included, has the device. */
export async function claimDevice(
  deviceId: string,
  name: string,
  kind: 'claims' | 'agents' | 'machine' = 'claims',
): Promise<HeldClaim> {
  const file = path.join(stateDir(kind), `${deviceId}.json`);
  const folder = process.platform === 'win32' ? '\\\\.\\pipe' : tmpdir();
  const socket = path.join(folder, `terralab-${randomBytes(6).toString('hex')}`);
  const server = createServer((visitor) => visitor.destroy()).unref();
  const text = JSON.stringify({ ...ownClaim(deviceId, name), socket });
  const isOwn = async (): Promise<boolean> => (await readFile(file, 'utf8').catch(() => '')) === text;
  const take = (): Promise<void> =>
    withLock(file, undefined, async () => {
      if (await isOwn()) return;
      const holder = await liveClaim(file);
      if (holder)
        throw new DeviceBusyError(`${name} is in use by ${describeHolder(holder)}. Wait for it, or stop it.`);
      await writeWholeFile(file, text);
    });
  try {
    await once(server.listen({ path: socket, writableAll: true }), 'listening');
    await take();
  } catch (error) {
    server.close();
    if (error instanceof DeviceBusyError) throw error;
    throw new EnvironmentError(
      `Could not claim ${name}: ${messageOf(error)}. Set TERRALAB_STATE to a writable folder.`,
    );
  }
  return {
    async confirm() {
      if (server.listening && !(await isOwn())) await take();
    },
    async release() {
      try {
        if (await isOwn()) await rm(file, { force: true });
      } finally {
        server.close();
      }
    },
  };
}

/** The devices that are in use on this machine now. */
export async function listClaims(): Promise<Claim[]> {
  const folder = stateDir('claims');
  const names = (await readdir(folder).catch(() => [])).filter((name) => name.endsWith('.json'));
  const claims = await Promise.all(names.map((name) => liveClaim(path.join(folder, name))));
  return claims.filter((claim) => claim !== null);
}

/** One claim covers every GPU of the machine, since a software GPU takes the cores that any other browser needs. */
export function claimMachine(): Promise<HeldClaim> {
  return claimDevice(DESKTOP, 'The desktop', 'machine');
}

/** A dashboard that offers the link gives up its port while a run has claimed it. */
export function claimPort(port: number): Promise<HeldClaim> {
  return claimDevice(`link-port-${port}`, `The link's port ${port}`, 'machine');
}

export async function isPortClaimed(port: number): Promise<boolean> {
  return (await liveClaim(path.join(stateDir('machine'), `link-port-${port}.json`))) !== null;
}

export function desktopHolder(): Promise<Claim | null> {
  return liveClaim(path.join(stateDir('machine'), `${DESKTOP}.json`));
}

export function describeHolder({ command, pid, user, since }: Claim): string {
  return oneLine(`${command} (process ${pid} of ${user}, since ${since})`);
}

function ownClaim(deviceId: string, name: string): Claim {
  return {
    deviceId,
    name,
    pid: process.pid,
    user: process.env.USER ?? process.env.USERNAME ?? process.env.LOGNAME ?? 'an unnamed user',
    command: ['terralab', ...process.argv.slice(2, 3)].join(' '),
    since: new Date().toISOString().replace(/\.\d+/, ''),
  };
}

async function liveClaim(file: string): Promise<Claim | null> {
  const saved = await readFile(file, 'utf8')
    .then((text) => claimSchema.extend({ socket: z.string() }).parse(JSON.parse(text)))
    .catch(() => null);
  if (!saved) return null;
  const { socket, ...claim } = saved;
  const visit = connect({ path: socket });
  const alive = await once(visit, 'connect').then(
    () => true,
    // A suspended holder's listen backlog can be full.
    (error: NodeJS.ErrnoException) => error.code !== 'ENOENT' && error.code !== 'ECONNREFUSED',
  );
  visit.destroy();
  // A killed holder leaves its socket behind.
  if (!alive && /^terralab-[\da-f]{12}$/.test(path.basename(socket))) await rm(socket).catch(() => {});
  return alive ? claim : null;
}
