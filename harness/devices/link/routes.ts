/** What a browser may ask of the link. Nothing but the page that guides to the certificate is open to a stranger. */

import { X509Certificate } from 'node:crypto';
import { fastifyCookie } from '@fastify/cookie';
import type { IncomingMessage, RequestListener } from 'node:http';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import Fastify from 'fastify';
import { z } from 'zod';
import { jsonExcess } from '../../../system/json-limits.ts';
import { PACKAGE_ROOT } from '../../../system/paths.ts';
import { oneLine } from '../../probes/shell-text.ts';
import type { LinkAddress } from './address.ts';
import { LinkedBrowser } from './browser.ts';
import { noticePage, PHONE_PAGE, trustPage } from './markup.ts';
import { idOf, isLiveKey, newToken, pair } from './pairing.ts';
import { relay } from './relay.ts';
import { isWebKit } from './user-agent.ts';
import { LINK_PATH, NAME_CHARS, SUPERSEDED, type Poll } from './wire.ts';

const LIMITS = {
  pollBytes: 8192,
  answerBytes: 192 * 2 ** 20,
  containers: 20_000,
  requestsPerS: 50,
  browsers: 64,
};
const TOKEN_LIFE_S = 400 * 86_400;
const REFUSED = 'This link is wrong or has expired. Scan the code again.';
const PAGE_HEADERS = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'cache-control': 'no-store',
};

const pollSchema = z.object({
  tab: z.string().max(64),
  isFirst: z.boolean().optional(),
  isHidden: z.boolean(),
  busyWith: z.number().optional(),
  answer: z
    .object({ id: z.number(), value: z.unknown().optional(), error: z.string().max(2000).optional() })
    .optional(),
  name: z.string().max(NAME_CHARS).optional(),
});

export interface Admissions {
  /** By ID. */
  browsers: Map<string, LinkedBrowser>;
  /** Keys that admit one browser each, and are told which. */
  tickets: Map<string, (id: string) => void>;
}

/** A token that travelled over TLS must never travel without, so each has a cookie of its own. */
function cookieName({ socket }: IncomingMessage, isProxied: boolean): string {
  return 'encrypted' in socket || isProxied ? '__Host-terralab-link' : 'terralab-link';
}

export async function linkHandler(
  { browsers, tickets }: Admissions,
  address: LinkAddress,
): Promise<RequestListener> {
  const isProxied = address.originOn(0).startsWith('https:') && !address.tls;
  const tokenOf = (request: IncomingMessage): string | undefined =>
    fastifyCookie.parse(request.headers.cookie ?? '')[cookieName(request, isProxied)];

  async function browserOf(request: IncomingMessage): Promise<LinkedBrowser | undefined> {
    const [token, userAgent = ''] = [tokenOf(request), request.headers['user-agent']];
    if (token === undefined) return undefined;
    const id = idOf(token);
    if (browsers.get(id)?.userAgent === userAgent) return browsers.get(id);
    const pairing = await pair(id);
    for (const [other, { isPresent, run }] of browsers.size < LIMITS.browsers ? [] : browsers)
      if (!isPresent && !run) browsers.delete(other);
    if (!pairing || browsers.size >= LIMITS.browsers) return undefined;
    if (browsers.get(id)?.userAgent !== userAgent) browsers.set(id, new LinkedBrowser(pairing, userAgent));
    return browsers.get(id);
  }

  const app = Fastify({ bodyLimit: LIMITS.answerBytes });
  const counts = new Map<string, number>();
  let second = 0;
  app.addHook('onRequest', async ({ ip, raw }, reply) => {
    if (Math.floor(Date.now() / 1000) !== second) counts.clear();
    second = Math.floor(Date.now() / 1000);
    const sender = browsers.has(idOf(tokenOf(raw) ?? '')) ? String(tokenOf(raw)) : ip;
    counts.set(sender, (counts.get(sender) ?? 0) + 1);
    void reply.headers(PAGE_HEADERS);
    if (Number(counts.get(sender)) > LIMITS.requestsPerS) return reply.code(429).send('Too many requests.');
  });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'string' }, (_request, text, done) =>
    done(null, text),
  );
  await app.register(fastifyStatic, {
    root: join(PACKAGE_ROOT, 'dist', 'harness', 'devices'),
    prefix: `${LINK_PATH}/code`,
    index: false,
    allowedPath: (path) => /^\/(messages|link\/wire|link\/page\/\w+)\.js$/.test(path),
  });

  app.get<{ Params: { key: string } }>(`${LINK_PATH}/join/:key`, async ({ raw, params: { key } }, reply) => {
    const ticket = tickets.get(key);
    if (!ticket && !(await isLiveKey(key)))
      return reply.code(403).type('text/html').send(noticePage(REFUSED));
    tickets.delete(key);
    const [name, given] = [cookieName(raw, isProxied), tokenOf(raw)];
    const token = given !== undefined && /^[\w-]{22}$/.test(given) ? given : newToken();
    await pair(idOf(token), { admit: true });
    ticket?.(idOf(token));
    const options = {
      httpOnly: true,
      sameSite: 'lax',
      path: '/',
      maxAge: TOKEN_LIFE_S,
      secure: name.startsWith('__'),
    } as const;
    return reply
      .header('set-cookie', fastifyCookie.serialize(name, token, options))
      .redirect(`${LINK_PATH}/`);
  });
  app.get(`${LINK_PATH}/`, async ({ raw }, reply) =>
    (await browserOf(raw))
      ? reply.type('text/html').send(PHONE_PAGE)
      : reply.code(403).type('text/html').send(noticePage(REFUSED)),
  );
  app.post<{ Body: string }>(
    `${LINK_PATH}/poll`,
    {
      async onRequest({ raw, headers }, reply) {
        const browser = await browserOf(raw);
        if (!browser) return reply.code(403).header('connection', 'close').send(REFUSED);
        const most = browser.expectsPicture ? LIMITS.answerBytes : LIMITS.pollBytes;
        if (!(Number(headers['content-length']) <= most))
          return reply.code(413).header('connection', 'close').send();
      },
    },
    async ({ raw, body }, reply) => {
      const browser = (await browserOf(raw)) as LinkedBrowser;
      const read = async (): Promise<Poll> =>
        pollSchema.parse(jsonExcess(body, LIMITS.containers) ?? JSON.parse(body));
      const poll = await read().catch(() => undefined);
      if (!poll) return reply.code(400).send('That is not a poll.');
      const name = oneLine(poll.name ?? '').trim();
      if (name && name !== browser.name) {
        await pair(browser.id, { name: (browser.name = name) });
        browser.onRename?.();
      }
      const left = new AbortController();
      reply.raw.once('close', () => left.abort());
      return (await browser.poll(poll, left.signal)) ?? reply.code(SUPERSEDED).send();
    },
  );
  const { authority } = address;
  if (authority) {
    app.get(`${LINK_PATH}/trust`, (_request, reply) =>
      reply
        .removeHeader('cross-origin-embedder-policy')
        .type('text/html')
        .send(trustPage(new X509Certificate(authority).fingerprint256)),
    );
    app.get(`${LINK_PATH}/terralab.crt`, (_request, reply) =>
      reply.type('application/x-x509-ca-cert').send(authority),
    );
  }
  await app.ready();

  return (request, response) => {
    if (request.url?.startsWith(`${LINK_PATH}/`)) return app.routing(request, response);
    const browser = browsers.get(idOf(tokenOf(request) ?? ''));
    if (browser?.pagePort && request.url?.startsWith('/'))
      relay(request, response, browser.pagePort, isWebKit(browser.userAgent));
    else response.writeHead(browser ? 404 : 403, { connection: 'close' }).end();
  };
}
