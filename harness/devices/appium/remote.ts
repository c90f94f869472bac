import { readFileSync, statSync } from 'node:fs';
import { unescape } from 'node:querystring';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { EnvironmentError, InputError, messageOf } from '../../../system/errors.ts';
import { keepSecret, readSecret } from '../../../system/secrets.ts';
import { NAME_CHARS } from '../link/wire.ts';

/** A session on an Appium server that somebody else runs. Its address and capabilities may hold credentials. */

const START_LIMIT_MS = 600_000;
const FILE_BYTES = 2 ** 20;
const SECRET_KEY = /key|token|pass|secret|user/i;

const fileSchema = z.strictObject({
  url: z.url({ protocol: /^https?$/ }),
  capabilities: z.record(z.string(), z.json()),
  name: z.string().max(NAME_CHARS).optional(),
});

export class RemoteSession {
  /** What the server granted. */
  capabilities: Record<string, unknown> = {};
  readonly name?: string;
  readonly #wanted: object;
  readonly #url: URL;
  readonly #headers: Record<string, string> = { 'content-type': 'application/json' };
  readonly #secrets: string[];
  #path = '';

  /** `${NAME}` in the file stands for that environment variable. */
  constructor(file: string) {
    const secrets: string[] = [];
    const fail = (problem: string): never => {
      throw new InputError(`--device appium:${file}: ${problem}`);
    };
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) fail('there is no such file.');
    if (statSync(file).size > FILE_BYTES) fail('it is over 1 MiB, which is the limit.');
    // The parser's own message would quote the line, and perhaps a password with it.
    const document = parseDocument(legacyHookDecode(readFileSync(file)));
    if (document.errors.length > 0)
      fail(`line ${document.errors[0].linePos?.[0].line} is not valid YAML or JSON.`);
    const variable = (_: string, name: string): string => {
      secrets.push(readSecret(name) ?? fail(`the variable ${name} is not set.`));
      return secrets[secrets.length - 1];
    };
    const filled = JSON.parse(JSON.stringify(document.toJS() ?? null), (key, value) => {
      if (typeof value !== 'string') return value;
      if (SECRET_KEY.test(key)) secrets.push(value);
      return value.replace(/\$\{(\w+)\}/g, variable);
    });
    const { data, error } = fileSchema.safeParse(filled);
    const { url, capabilities, name } =
      data ??
      fail(
        `${error?.issues[0].path.join('.') || 'it'} is wrong. It takes url, capabilities and optionally name.`,
      );
    this.#url = new URL(url.replace(/\/$/, ''));
    const login = [this.#url.username, this.#url.password].map(unescape);
    const basic = Buffer.from(login.join(':')).toString('base64');
    if (login[0]) this.#headers.authorization = `Basic ${basic}`;
    this.#secrets = [...secrets, ...login, this.#url.password, ...(login[0] ? [basic] : [])]
      .filter(Boolean)
      .sort((a, b) => b.length - a.length);
    this.#secrets.forEach(keepSecret);
    this.#wanted = capabilities;
    this.name = name;
  }

  async start(signal: AbortSignal): Promise<void> {
    // The link may have a certificate of the local authority, which nobody is there to trust.
    const alwaysMatch = { acceptInsecureCerts: true, ...this.#wanted };
    const granted = await this.call(
      'POST',
      '/session',
      { capabilities: { alwaysMatch } },
      START_LIMIT_MS,
      signal,
    );
    const { sessionId, capabilities = {} } = Object(granted);
    this.#path = `/session/${encodeURIComponent(sessionId)}`;
    this.capabilities = Object(capabilities);
  }

  async call(
    method: string,
    route: string,
    body: object | undefined,
    limitMs: number,
    signal?: AbortSignal,
  ): Promise<unknown> {
    const { origin, pathname, host } = this.#url;
    try {
      const response = await fetch(origin + pathname.replace(/\/$/, '') + this.#path + route, {
        ...{ method, headers: this.#headers, body: body && JSON.stringify(body), redirect: 'error' },
        signal: AbortSignal.any([AbortSignal.timeout(limitMs), ...(signal ? [signal] : [])]),
      });
      const { value } = Object(await response.json().catch(() => undefined));
      if (response.ok) return value;
      throw new Error(value?.message ?? `status ${response.status}`);
    } catch (error) {
      signal?.throwIfAborted();
      throw new EnvironmentError(
        this.hide(`Appium at ${host}: ${messageOf((error as Error).cause ?? error)}`)
          .split('\n')[0]
          .slice(0, 400),
      );
    }
  }

  hide(text: string): string {
    return this.#secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
  }

  async end(): Promise<void> {
    if (this.#path) await this.call('DELETE', '', undefined, 30_000).catch(() => {});
    this.#path = '';
  }
}
