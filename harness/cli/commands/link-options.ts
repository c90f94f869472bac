import { InvalidArgumentError, Option, type Command } from 'commander';
import { DEFAULT_LINK_PORT, linkSettings } from '../../devices/link/settings.ts';

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 0 to 65535.');
}

/** An empty host, as an unset shell variable gives, would listen on every address. */
export function parseHost(text: string): string {
  if (/^[\w.:%-]+$/.test(text)) return text;
  throw new InvalidArgumentError('Give an address or a host name, such as 127.0.0.1.');
}

function parseOrigin(text: string): string {
  if (/^https?:\/\/[\w.:[\]-]+\/?$/.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new InvalidArgumentError(
    'Give a scheme and a host with no path, such as https://phones.example.com.',
  );
}

/** How the link is offered. A command that has its own --host and --port gives these a prefix. */
export function addLinkOptions(
  command: Command,
  { prefix = '', waitS }: { prefix?: string; waitS?: number } = {},
): void {
  const options: Record<string, Option> = {
    host: new Option(
      `--${prefix}host <address>`,
      "the link's address (default: this machine's on the local network)",
    ).argParser(parseHost),
    port: new Option(`--${prefix}port <n>`, `the link's port (default: ${DEFAULT_LINK_PORT})`).argParser(
      parsePort,
    ),
    cert: new Option('--cert <file>', "your certificate for the link's HTTPS, in PEM"),
    key: new Option('--key <file>', 'its private key'),
    publicUrl: new Option('--public-url <url>', 'where your proxy or tunnel shows the link').argParser(
      parseOrigin,
    ),
    plain: new Option('--plain', 'offer the link over plain HTTP, which has no WebGPU').conflicts([
      'cert',
      'key',
    ]),
  };
  for (const option of Object.values(options)) command.addOption(option);
  command.hook('preAction', () => {
    const given = Object.entries(options).map(([setting, option]) => [
      setting,
      command.getOptionValue(option.attributeName()),
    ]);
    Object.assign(linkSettings, Object.fromEntries(given), { waitS });
  });
}
