/** What the harness and a page say to each other. Every message and every answer is JSON. */
import type { Job, PageApi } from '../../runtime/measure/protocol.ts';

export type PageMessage =
  /** Answered by a `Greeting`, or by null if the page has not set `window.terralab` in time. */
  | { type: 'hello'; timeoutMs: number }
  | { type: 'start'; job: Job }
  /** Answered by a `PageEvent`. */
  | { type: 'next'; timeoutMs: number }
  | { type: 'release' }
  /** Answered by the page's `performance.now()`. */
  | { type: 'clock' };

export interface Greeting {
  version: number;
  /** Older builds cannot hold a trial. */
  canHold: boolean;
}

/** One fresh load of a page. */
export interface DevicePage {
  /** Resolves to the page's answer. May reject with `DeviceGoneError`. */
  send(message: PageMessage): Promise<unknown>;
  /** For diagnostics only. A run never needs it. */
  evaluate?: ScriptablePage['evaluate'];
  close(): Promise<void>;
}

/** A page of a browser that can be scripted from outside. */
export interface ScriptablePage {
  /** Evaluates a JavaScript expression in the page, awaits it and returns its JSON value. */
  evaluate(expression: string): Promise<unknown>;
  close(): Promise<void>;
}

/** A device delivers a message by running this in the page. It is sent as text, so it must name nothing outside itself. */
export async function answerInPage(
  message: PageMessage,
  scope: { terralab?: PageApi; performance: Pick<Performance, 'now'> } = globalThis,
): Promise<unknown> {
  if (message.type === 'clock') return scope.performance.now();
  // A module with a top-level await sets it after the load event.
  const deadlineMs = performance.now() + (message.type === 'hello' ? message.timeoutMs : 0);
  while (!scope.terralab && performance.now() < deadlineMs) await new Promise((wake) => setTimeout(wake, 20));
  const api = scope.terralab;
  if (message.type === 'hello') return api ? { version: api.version, canHold: 'release' in api } : null;
  if (!api) throw new Error('window.terralab is gone, so the page has been reloaded or left.');
  if (message.type === 'next') return api.next(message.timeoutMs);
  if (message.type === 'start') api.start(message.job);
  else api.release();
  return null;
}

export function withMessages(page: ScriptablePage): DevicePage {
  return { ...page, send: (message) => page.evaluate(`(${answerInPage})(${JSON.stringify(message)})`) };
}
