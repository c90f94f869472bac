import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import pRetry from 'p-retry';
import { EnvironmentError, messageOf } from '../../../system/errors.ts';
import { claimPort, type HeldClaim } from '../claims.ts';
import { addressOf, type LinkAddress } from './address.ts';
import type { LinkedBrowser } from './browser.ts';
import { currentKey } from './pairing.ts';
import { linkHandler, type Admissions } from './routes.ts';
import { linkSettings } from './settings.ts';
import { LINK_PATH } from './wire.ts';

const MOST_CONNECTIONS = 1024;
const TLS_HANDSHAKE = 0x16;
const FIRST_BYTE_MS = 10_000;
/** A dashboard gives the port up within this time when a run asks for it. */
const HANDOVER_MS = 5000;
/** Between two runs of one command, such as a nightly's, the server stays up this long. */
const LINGER_MS = 2000;

/** The link's server. It listens only while something holds it. */
export class LinkHub implements Admissions {
  static #shared?: { hub: Promise<LinkHub>; holders: number; closing?: NodeJS.Timeout };
  readonly browsers = new Map<string, LinkedBrowser>();
  readonly tickets = new Map<string, (id: string) => void>();
  readonly address: LinkAddress;
  origin = '';
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer().unref();
  #claim?: HeldClaim;

  private constructor(address: LinkAddress) {
    this.address = address;
  }

  /** This process's one link. */
  static async hold(): Promise<{ hub: LinkHub; release(): void }> {
    const shared = (LinkHub.#shared ??= { hub: LinkHub.#openClaimed(), holders: 0 });
    clearTimeout(shared.closing);
    shared.holders++;
    const hub = await shared.hub.catch((error: unknown) => {
      LinkHub.#shared = undefined;
      throw error;
    });
    let isHeld = true;
    const close = (): void => {
      LinkHub.#shared = undefined;
      void hub.close();
    };
    return {
      hub,
      release() {
        if (isHeld && --shared.holders === 0) shared.closing = setTimeout(close, LINGER_MS).unref();
        isHeld = false;
      },
    };
  }

  static async #openClaimed(): Promise<LinkHub> {
    const address = await addressOf(linkSettings);
    const claim = address.port === 0 ? undefined : await claimPort(address.port);
    const open = (): Promise<LinkHub> => LinkHub.open(address);
    const hub = await pRetry(open, {
      retries: Infinity,
      factor: 1,
      minTimeout: 250,
      maxRetryTime: HANDOVER_MS,
    }).catch(async (error: unknown) => {
      await claim?.release();
      throw error;
    });
    hub.#claim = claim;
    return hub;
  }

  static async open(address: LinkAddress): Promise<LinkHub> {
    const { host, port, tls, authority } = address;
    const hub = new LinkHub(address);
    const handler = await linkHandler(hub, address);
    const plain = createHttpServer({ keepAliveTimeout: 0 }, handler);
    const secure = tls && createHttpsServer({ ...tls, keepAliveTimeout: 0 }, handler);
    hub.#server.maxConnections = MOST_CONNECTIONS;
    hub.#server.on('connection', (socket) => {
      hub.#sockets.add(socket.unref());
      socket.on('error', () => {}).once('close', () => hub.#sockets.delete(socket));
      socket.setTimeout(FIRST_BYTE_MS, () => socket.destroy());
      socket.once('readable', () => {
        const first: Buffer | null = socket.read();
        if (!first) return;
        socket.setTimeout(0).unshift(first);
        (secure && (first[0] === TLS_HANDSHAKE || !authority) ? secure : plain).emit('connection', socket);
      });
    });
    await once(hub.#server.listen(port, host), 'listening').catch((error: unknown) => {
      throw new EnvironmentError(
        `The link cannot listen on ${host}, port ${port}: ${messageOf(error)}. Give another --host or --port.`,
      );
    });
    hub.origin = address.originOn((hub.#server.address() as AddressInfo).port).replace(/\/$/, '');
    return hub;
  }

  joinUrl(key: string): string {
    return `${this.origin}${LINK_PATH}/join/${key}`;
  }

  /** What the code holds. Under a local authority that is a plain page, which keeps the key to itself until it has found HTTPS. */
  async invitation(): Promise<{ url: string; expiresMs: number }> {
    const { key, expiresMs } = await currentKey();
    const guide = `${this.origin.replace('https:', 'http:')}${LINK_PATH}/trust#${key}`;
    return { url: this.address.authority ? guide : this.joinUrl(key), expiresMs };
  }

  present(): LinkedBrowser[] {
    return [...this.browsers.values()].filter(({ isPresent }) => isPresent);
  }

  async close(): Promise<void> {
    const closed = once(this.#server.close(), 'close');
    for (const socket of this.#sockets) socket.destroy();
    await closed;
    await this.#claim?.release();
  }
}
