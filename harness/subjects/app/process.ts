/** One launch of an app: its start, its log and how it ended. */
import { pause } from '../../../system/pause.ts';
import type { AppHost } from '../../devices/device.ts';
import { parseLaunch } from '../../probes/parsers/am-start.ts';
import { parseExits } from '../../probes/parsers/exit-info.ts';
import { parseLog } from '../../probes/parsers/logcat.ts';
import { lines } from '../../probes/parsers/text.ts';
import { QUICK_DUMPSYS } from '../../probes/probe.ts';
import { command, oneLine } from '../../probes/shell-text.ts';
import { BrokenPageError, PageError } from '../program.ts';
import { type Ask, PHONE_CLOCK } from './compositor.ts';
import { GAME_LOOP } from './intent.ts';

const START_LIMIT_MS = 120_000;
const LOG_LINES = 12;
/** By `ApplicationExitInfo`'s reason: the endings that are the app's own doing. */
const FAULTS: Record<number, string> = {
  3: 'was killed for want of memory',
  4: 'crashed with a Java exception',
  5: 'crashed in native code',
  6: 'stopped responding (ANR)',
  7: 'failed to start',
  9: 'was killed for using too much of the phone',
};
const [EXITED, SIGNALLED] = [1, 2];

export class AppProcess {
  startUpMs: number | null = null;
  readonly #host: AppHost;
  readonly #ask: Ask;
  readonly #name: string;
  #pid?: number;
  #logcat = '';
  #earlierPids: (number | null)[] = [];

  constructor(host: AppHost, ask: Ask, name: string) {
    this.#host = host;
    this.#ask = ask;
    this.#name = name;
  }

  async start(words: string[], activity?: string): Promise<void> {
    const name = this.#name;
    await this.#host.undoWith(`the running ${name}`, `am force-stop ${name}`);
    const [, clock, exits, resolved] = await this.#ask([
      `am force-stop ${name}`,
      PHONE_CLOCK,
      this.#exitsScript,
      `cmd package resolve-activity --brief -c android.intent.category.LAUNCHER ${name}`,
    ]);
    this.#logcat = `logcat -d -v epoch -T ${Number(clock).toFixed(3)}`;
    this.#earlierPids = parseExits(exits).exits.map(({ pid }) => pid);
    const component = activity
      ? `${name}/${activity}`
      : lines(resolved).find((row) => row.startsWith(`${name}/`));
    const isLoop = words[1] === GAME_LOOP && !activity;
    if (!component && !isLoop)
      throw new BrokenPageError(`${name} has no launcher activity. Name one with "activity".`);

    const script = command(
      'am',
      'start',
      '-W',
      ...words,
      ...(isLoop ? ['-p', name] : ['-n', String(component)]),
    );
    const { totalMs, error } = parseLaunch(await this.#host.adb(['shell', script], START_LIMIT_MS));
    if (error) throw new BrokenPageError(`The app did not start: ${oneLine(error)}`);
    this.startUpMs = totalMs;
    this.#pid = (await this.#pids())[0];
  }

  get #exitsScript(): string {
    return `${QUICK_DUMPSYS} activity exit-info ${this.#name}`;
  }

  async #pids(): Promise<number[]> {
    const [pids] = await this.#ask([`pidof ${this.#name}`]);
    return (pids.match(/\d+/g) ?? []).map(Number);
  }

  /** When the app logged this text, in milliseconds of the phone's clock. */
  async timesOf(text: string): Promise<number[]> {
    const [log] = await this.#ask([
      `${this.#logcat} --pid=${this.#pid ?? 0} | ${command('grep', '-F', '-e', text)}`,
    ]);
    return parseLog(log).entries.map(({ atS }) => 1000 * atS);
  }

  /** False once it has exited in good order. Any other ending is thrown: the app's own fault is final, and the rest is tried again. */
  async isRunning(signal: AbortSignal): Promise<boolean> {
    // An ANR is not listed as an exit while its dialog is up.
    const [pids, events] = await this.#ask([
      `pidof ${this.#name}`,
      `${this.#logcat} -b events -s am_anr am_crash`,
    ]);
    const own = parseLog(events)
      .entries.map(({ text }) => text)
      .filter((text) => text.includes(`,${this.#name},`));
    const anr = own.find((text) => text.startsWith('am_anr'));
    if (anr) throw await this.fault(`${FAULTS[6]}: ${anr.split(',').slice(4).join().replace(/\]$/, '')}`);
    if (own.length === 0 && pids.split(/\s+/).includes(String(this.#pid))) return true;

    // The record is written a moment after the death.
    await pause(500, signal);
    const exit = parseExits((await this.#ask([this.#exitsScript]))[0]).exits.find(({ pid, process }) =>
      this.#pid ? pid === this.#pid : process === this.#name && !this.#earlierPids.includes(pid),
    );
    const { reason, status, description } = exit ?? {};
    const fault = FAULTS[Number(reason)];
    if (fault) throw await this.fault(reason === 5 ? `${fault} (signal ${status})` : fault);
    if (own.length > 0) throw await this.fault('crashed');
    // Where Android cannot tell that memory was the cause, it says only that the process got SIGKILL.
    if (reason === SIGNALLED && status !== 9) throw await this.fault(`was ended by signal ${status}`);
    if (reason === EXITED && status !== 0) throw await this.fault(`exited with code ${status}`);
    if (!exit || reason === EXITED || reason === SIGNALLED) return false;
    throw new PageError(`The system ended the app: ${oneLine(description ?? `reason ${reason}`)}.`);
  }

  /** An outcome of the app's, with its last words. */
  async fault(what: string): Promise<Error> {
    const [crash, own] = await this.#ask([
      `${this.#logcat} -b crash`,
      `${this.#logcat} --pid=${this.#pid ?? 0} | tail -n ${LOG_LINES}`,
    ]);
    const entries = crash.includes(this.#name)
      ? parseLog(crash).entries.slice(0, 2 * LOG_LINES)
      : parseLog(own).entries;
    const log = entries.map(({ text }) => oneLine(text).slice(0, 300));
    return new BrokenPageError(
      `The app ${oneLine(what)}.${log.length > 0 ? ` Its log: ${log.join(' | ')}` : ''}`,
    );
  }
}
