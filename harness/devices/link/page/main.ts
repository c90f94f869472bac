import { answerInPage } from '../../messages.ts';
import { type Command, LINK_PATH, SUPERSEDED, type Poll, type PollReply } from '../wire.ts';
import { part, say, showIdle, showReport, showStatus } from './view.ts';
import { runGauge } from './workload.ts';

/** Runs on the phone. It stays open through a run, and loads each trial afresh in a frame. */

const RETRY_MS = 2000;
/** A poll that is neither answered nor refused, as when the Wi-Fi drops, is given up after this. */
const POLL_LIMIT_MS = 25_000;
/** The slowest upload that an answer may be. */
const BYTES_PER_MS = 100;

const tab = crypto.getRandomValues(new Uint32Array(4)).join('-');
let frame: HTMLIFrameElement | undefined;
let wakeLock: WakeLockSentinel | undefined;
let isMeasuring = false;
/** What the next poll tells. */
const news: Omit<Poll, 'tab' | 'isHidden'> = { isFirst: true };
/** Ends the poll that is being held, since there is something to tell. */
let hurry = (): void => {};

/** The meter's script looks for this in the top window. */
Object.assign(window, {
  terralabAttach: (inner: Window) => Reflect.get(Object(frame?.contentWindow), 'terralabAttach')(inner),
});

async function stayAwake(): Promise<void> {
  if (wakeLock?.released !== false)
    wakeLock = await navigator.wakeLock?.request('screen').catch(() => undefined);
  part('awake').hidden = wakeLock !== undefined;
}

function closeFrame(): void {
  frame?.remove();
  frame = undefined;
}

async function carryOut(command: Command): Promise<unknown> {
  if (command.type === 'gauge') return runGauge(wakeLock !== undefined);
  if (command.type === 'send') {
    if (!frame?.contentWindow)
      throw new Error('it was reloaded, opened in another tab, or killed for want of memory');
    return answerInPage(command.message, frame.contentWindow);
  }
  closeFrame();
  if (command.type === 'result') {
    showReport(command.report);
    showIdle();
  }
  if (command.type !== 'open') return null;
  const opened = (frame = Object.assign(document.createElement('iframe'), {
    src: command.path,
    title: 'The measured page',
  }));
  await new Promise((loaded) => {
    opened.onload = loaded;
    part('stage').append(opened);
  });
  return null;
}

function start(command: Command): void {
  const { id } = command;
  const answer = (outcome: object): void => {
    if (news.busyWith !== id) return;
    news.answer = { id, ...outcome };
    hurry();
  };
  Object.assign(news, { busyWith: id, answer: undefined });
  carryOut(command).then(
    (value) => answer({ value }),
    (error: Error) => answer({ error: String(error?.message ?? error).slice(0, 1000) }),
  );
}

/** False once there is no use in asking again. */
async function poll(): Promise<boolean> {
  const told = { ...news };
  const body = JSON.stringify({ ...told, tab, isHidden: document.hidden } satisfies Poll);
  const ended = new AbortController();
  const timer = setTimeout(() => ended.abort(), POLL_LIMIT_MS + body.length / BYTES_PER_MS);
  let isHurried = false;
  hurry = () => ((isHurried = true), ended.abort());
  try {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(`${LINK_PATH}/poll`, {
      method: 'POST',
      headers,
      body,
      signal: ended.signal,
    });
    if (response.status === SUPERSEDED || response.status === 403) {
      closeFrame();
      part('again').hidden = response.status === 403;
      say(
        'Stopped',
        response.status === 403 ? await response.text() : 'The link is open in another tab of this browser.',
      );
      return false;
    }
    // An answer that is refused for its size or shape would be refused again.
    if (told.answer && (response.status === 413 || response.status === 400) && news.answer === told.answer)
      news.answer = { id: told.answer.id, error: 'its answer was too large' };
    const { status, command }: PollReply = await response.json();
    for (const key of ['isFirst', 'answer', 'name'] as const)
      if (news[key] === told[key]) news[key] = undefined;
    isMeasuring = status.run !== undefined;
    if (!isMeasuring) closeFrame();
    showStatus(status);
    if (command) start(command);
  } catch {
    if (isHurried) return true;
    if (isMeasuring) say('Reconnecting', 'The computer does not answer. Finished trials are safe.');
    else showIdle();
    await new Promise((wake) => setTimeout(wake, RETRY_MS));
  } finally {
    clearTimeout(timer);
  }
  return true;
}

part('again').onclick = () => location.reload();
part('naming').onsubmit = (event) => {
  event.preventDefault();
  news.name = part<HTMLInputElement>('name').value;
  part('name').blur();
  hurry();
};
// Safari grants the lock only after a tap, and every browser drops it when the page is hidden.
addEventListener('click', stayAwake);
document.addEventListener('visibilitychange', () => (hurry(), stayAwake()));
await stayAwake();
while (await poll());
