import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { setFlagsFromString } from 'node:v8';
import type { FastifyInstance } from 'fastify';
import type { DeviceHolder } from '../../../dashboard/api/route.ts';
import { WEB_DIR } from '../../../dashboard/pages.ts';
import { createDashboard } from '../../../dashboard/server.ts';
import { importFolder } from '../../../results/archive/import.ts';
import { openMemoryStore, openStore, type Store } from '../../../results/store/store.ts';
import { blendsFromFlags } from '../../../scenarios/blends.ts';
import { ALPINE, worldFromFlag } from '../../../scenarios/world.ts';
import { listClaims, type Claim } from '../../devices/claims.ts';
import { EnvironmentError, InputError, messageOf } from '../../../system/errors.ts';
import { linkSettings } from '../../devices/link/settings.ts';
import { interruptSignal } from '../interrupt.ts';
import { viewerOf } from './viewer.ts';
import { tokensFor, type Access } from './access.ts';
import { keepPruning, LOCK_LIMIT_MS, uploadReceiver } from './background.ts';

export interface ServeOptions extends Access {
  dataDir: string;
  /** A postgres:// URL, in place of the store in `dataDir`. */
  db?: string;
  /** 0 takes any free port. */
  port: number;
  /** What the viewer shows, as --world names it. */
  world?: string;
  /** The folders of the user's blends, for the viewer. */
  blend?: string[];
  /** Hands the dashboard the lab's queue, with refs looked up in `repo`. */
  lab?: boolean;
  repo?: string;
  /** Offers a link, for phones to wait on. */
  link?: boolean;
  /** Shows the run files in this folder instead, read-only, and never opens the store. */
  recordedDir?: string;
}

/** Prints the URL, and resolves on Ctrl-C. */
export async function serveDashboard(options: ServeOptions): Promise<void> {
  const { dataDir, db, port, host, allowedHosts, recordedDir } = options;
  const location = { dataDir, db };
  const tokens = tokensFor(options);
  if (options.lab) (await import('../../automation/lab/database.ts')).requireDatabase(options);
  const source = options.world === undefined ? ALPINE : worldFromFlag(options.world);
  const { blends } = blendsFromFlags(options);
  if (!existsSync(WEB_DIR)) throw new EnvironmentError('The dashboard is not built. Run "npm run build".');

  // On a host with plenty of memory, V8 would let the heap reach four times what is alive before it collects.
  setFlagsFromString('--heap-growing-percent=100');
  const store = await (recordedDir
    ? openRecorded(recordedDir)
    : openStore({ ...location, lockLimitMs: LOCK_LIMIT_MS }));
  const signal = interruptSignal();
  const stopped = once(signal, 'abort');
  const link = options.link
    ? await (await import('../../devices/link/standing.ts')).openStandingLink(linkSettings)
    : undefined;
  const app = await createDashboard({
    describeLink: link?.describe,
    store,
    host,
    allowedHosts,
    tokens,
    readOnly: recordedDir !== undefined,
    lab: options.lab
      ? await (await import('../../automation/lab/service.ts')).openLabService(store, options.repo)
      : undefined,
    ...viewerOf(source, blends),
    listHolders: async () => (recordedDir ? [] : (await listClaims()).map(toHolder)),
    receiveRun: uploadReceiver(location, signal),
  });
  try {
    const url = await listen(app, host, port);
    console.log(`Dashboard at ${url} (${tokens ? 'sign in with TERRALAB_TOKEN; ' : ''}Ctrl-C stops it)`);
    await (recordedDir ? stopped : keepPruning(store, location, signal));
  } finally {
    await link?.close();
    await app.close();
    await store.close();
  }
}

function toHolder({ deviceId, command, pid, user, since }: Claim): DeviceHolder {
  return { deviceId, holder: `${command} (process ${pid} of ${user})`, since };
}

async function openRecorded(folder: string): Promise<Store> {
  const store = await openMemoryStore();
  if (existsSync(folder)) await importFolder(store, folder);
  if ((await store.listRuns()).length === 0)
    throw new EnvironmentError(`There are no recorded runs in ${folder}.`);
  return store;
}

async function listen(app: FastifyInstance, host: string, port: number): Promise<string> {
  try {
    await app.listen({ host, port });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') {
      throw new EnvironmentError(
        `Port ${port} is taken. Stop what is using it, or run "terralab serve --port N" with another.`,
      );
    }
    if (code === 'EADDRNOTAVAIL' || code === 'ENOTFOUND') {
      throw new InputError(`--host ${host} is not an address of this machine.`);
    }
    throw new EnvironmentError(`Cannot listen on ${host}, port ${port}: ${messageOf(error)}`);
  }
  return `http://${host.includes(':') ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}/`;
}
