import {
  request as httpRequest,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import { pipeline } from 'node:stream';

/** The most that a measured page may send in one request. */
const BODY_BYTES = 16 * 2 ** 20;

/** Passes a browser's request to the page server of its own run, which is all that it can reach. */
export function relay(
  request: IncomingMessage,
  response: ServerResponse,
  port: number,
  isWebKit: boolean,
): void {
  const { method, url: path } = request;
  // Cookies belong to the host, so a dashboard's would come along.
  const headers: IncomingHttpHeaders = { ...request.headers, host: `127.0.0.1:${port}` };
  delete headers.cookie;
  if (headers['transfer-encoding'] || Number(headers['content-length']) > BODY_BYTES)
    return void response.writeHead(413, { connection: 'close' }).end();
  // Only secure origins are told what a request is for.
  if (headers.accept?.startsWith('text/html')) headers['sec-fetch-dest'] ??= 'iframe';
  const onward = httpRequest({ host: '127.0.0.1', port, method, path, headers }, (answer) => {
    // WebKit knows only this way to isolate a page, and will not show a frame without it.
    const policy = isWebKit && { 'cross-origin-embedder-policy': 'require-corp' };
    response.writeHead(answer.statusCode ?? 502, { ...answer.headers, ...policy });
    pipeline(answer, response, () => {});
  });
  onward.on('error', () => response.destroy());
  response.on('close', () => response.writableFinished || onward.destroy());
  request.pipe(onward);
}
