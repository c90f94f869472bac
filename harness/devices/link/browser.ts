import { oneLine } from '../../probes/shell-text.ts';
import type { Pairing } from './pairing.ts';
import { describeUserAgent } from './user-agent.ts';
import type { Command, Order, Poll, PollReply, Status } from './wire.ts';

/** Longer polls are cut by some proxies. */
const HOLD_MS = 15_000;
/** A page polls again at once, so one that has been quiet this long has gone, or is busy with a command. */
const QUIET_MS = 5000;

export const RELOADED = 'it was reloaded, opened in another tab, or killed for want of memory';

interface Pending {
  command: Command;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** One admitted browser, as seen through its polls. It has one command at a time, which is repeated until it is answered. */
export class LinkedBrowser {
  readonly id: string;
  readonly userAgent: string;
  name?: string;
  run?: Status['run'];
  /** While it has a page open, the port that its requests are relayed to. */
  pagePort?: number;
  onRename?: () => void;
  #tab?: string;
  #isHidden = false;
  #heardMs = -Infinity;
  #pending?: Pending;
  #release?: () => void;
  #nextId = Date.now();

  constructor({ id, name }: Pairing, userAgent: string) {
    this.id = id;
    this.name = name;
    this.userAgent = userAgent;
  }

  get label(): string {
    return this.name ?? describeUserAgent(this.userAgent).name;
  }

  /** Its page is open and in view. */
  get isPresent(): boolean {
    return !this.#isHidden && (this.#release !== undefined || performance.now() - this.#heardMs < QUIET_MS);
  }

  /** Only the answer to one of these can be large. */
  get expectsPicture(): boolean {
    return this.#pending?.command.type === 'send';
  }

  /** It takes the place of any command that is still unanswered. */
  order(order: Order): Promise<unknown> {
    this.cancel('a later command took its place');
    return new Promise((resolve, reject) => {
      this.#pending = { command: { ...order, id: this.#nextId++ }, resolve, reject };
      this.#release?.();
    });
  }

  cancel(reason: string): void {
    this.#pending?.reject(new Error(reason));
    this.#pending = undefined;
  }

  /** Resolves once there is something to say, or to undefined for a tab that another has replaced. */
  async poll(
    { tab, isFirst, isHidden, answer, busyWith }: Poll,
    left: AbortSignal,
  ): Promise<PollReply | undefined> {
    if (tab !== this.#tab && (isFirst || this.#tab === undefined)) {
      if (this.#tab !== undefined && this.#pending?.command.type === 'send') this.cancel(RELOADED);
      this.#tab = tab;
    }
    if (tab !== this.#tab) return undefined;
    this.#isHidden = isHidden;
    this.#release?.();
    const pending = this.#pending;
    if (answer && answer.id === pending?.command.id) {
      this.#pending = undefined;
      if (answer.error === undefined) pending.resolve(answer.value ?? null);
      else pending.reject(new Error(oneLine(answer.error)));
    }
    const news = (): Command | undefined =>
      this.#pending?.command.id === busyWith ? undefined : this.#pending?.command;
    if (!news() && !isFirst) await this.#hold(left);
    this.#heardMs = left.aborted ? -Infinity : performance.now();
    return tab === this.#tab ? { status: { name: this.label, run: this.run }, command: news() } : undefined;
  }

  /** Shows the status now, and not with the next command. */
  wake(): void {
    this.#release?.();
  }

  #hold(left: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const release = (): void => {
        clearTimeout(timer);
        if (this.#release === release) this.#release = undefined;
        resolve();
      };
      const timer = setTimeout(release, HOLD_MS).unref();
      left.addEventListener('abort', release);
      this.#release = release;
    });
  }
}
