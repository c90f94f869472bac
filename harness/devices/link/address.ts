import { X509Certificate } from 'node:crypto';
import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { createSecureContext } from 'node:tls';
import { readFile } from 'node:fs/promises';
import { EnvironmentError, InputError, messageOf } from '../../../system/errors.ts';
import { DEFAULT_LINK_PORT, type LinkSettings } from './settings.ts';

export interface LinkAddress {
  host: string;
  port: number;
  tls?: { cert: string; key: string };
  /** The local authority's certificate, as DER. The port then answers plain HTTP too, to hand it out. */
  authority?: Buffer;
  /** What a phone opens, given the port that was got. */
  originOn(port: number): string;
}

const PRIVATE_NETWORK = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)/;
const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vboxnet|vEthernet)/;

function localAddress(): string {
  const found = Object.entries(networkInterfaces())
    .filter(([name]) => !VIRTUAL_INTERFACE.test(name))
    .flatMap(([, addresses = []]) => addresses)
    .find(({ family, address }) => family === 'IPv4' && PRIVATE_NETWORK.test(address));
  if (found) return found.address;
  throw new EnvironmentError(
    'This machine has no address on a private network. Name one that the phone can reach with --host.',
  );
}

function readPem(flag: string, file?: string): Promise<string> {
  if (file === undefined) throw new InputError('--cert and --key go together.');
  return readFile(file, 'utf8').catch((error: unknown) => {
    throw new InputError(`${flag}: ${messageOf(error)}`);
  });
}

export async function addressOf(settings: LinkSettings): Promise<LinkAddress> {
  const { cert, key, publicUrl, plain, port = DEFAULT_LINK_PORT } = settings;
  const host = settings.host ?? (publicUrl ? '127.0.0.1' : localAddress());
  const name = host === '0.0.0.0' || host === '::' ? (publicUrl ? host : localAddress()) : host;
  const on = (scheme: string) => (got: number) =>
    publicUrl ?? `${scheme}://${isIPv6(name) ? `[${name}]` : name}:${got}`;
  if (cert !== undefined || key !== undefined) {
    const tls = { cert: await readPem('--cert', cert), key: await readPem('--key', key) };
    try {
      createSecureContext(tls);
    } catch (error) {
      throw new InputError(`--cert and --key are not a certificate and its key in PEM: ${messageOf(error)}`);
    }
    return { host, port, tls, originOn: on('https') };
  }
  // Browsers count loopback as secure.
  if (plain || publicUrl || /^(127\.[\d.]+|::1|localhost)$/.test(host))
    return { host, port, originOn: on('http') };
  const { authority, ...tls } = await (await import('./authority.ts')).certificatesFor(name);
  return { host, port, tls, authority: new X509Certificate(authority).raw, originOn: on('https') };
}
