import { SCRIPT_HZ, type Adapter, type Scene } from '../../../../../runtime/measure/protocol.ts';
import { BrokenPageError } from '../../../../../runtime/measure/serve-jobs.ts';
import type { PageHooks } from '../api.ts';
import type { MeterSettings } from '../settings.ts';
import { type Calls, type ReplayState, Thread } from '../thread/thread.ts';
import { describeThrown } from '../thread/uncaught.ts';
import { PageWorkers } from '../workers/page-workers.ts';
import type { Realm } from '../wrap.ts';
import { ErrorLog, scrub } from './errors.ts';
import { watchFrames } from './frames.ts';
import { Loading } from './loading.ts';

export const UNSUPPORTED = 'Frames from other origins, shared workers and 2D canvases cannot be measured.';

/** The measured page, in a frame of the scene's size, with its graphics calls and its loops wrapped. */
export class MeasuredPage {
  readonly frame = document.createElement('iframe');
  readonly errors = new ErrorLog(location.origin);
  readonly settings: MeterSettings;
  readonly main: Thread;
  readonly workers: PageWorkers;
  readonly loading: Loading;
  hooks: PageHooks = {};
  /** Its `ready` has yet to resolve. */
  waiting = false;
  readyError?: Error;
  /** Called for each of its frames before that frame's own scripts. */
  onRealm?: (realm: Realm) => void;
  readonly #scene: Scene;
  /** Keyed by each realm's `Window` class, since a frame's `window` stays the same object from one document to the next. */
  readonly #listeners = new WeakMap<object, () => void>();
  #drew = false;
  #gpu = { granted: false, refused: false };

  constructor(settings: MeterSettings, scene: Scene, replay?: ReplayState) {
    this.settings = settings;
    this.#scene = scene;
    this.loading = new Loading(settings.drawLimitMs);
    this.main = new Thread(
      {
        onError: (kind, message) => this.errors.add(kind, message),
        onOpen: (granted) => (this.#gpu[granted ? 'granted' : 'refused'] = true),
        onDraws() {},
      },
      replay,
    );
    this.workers = new PageWorkers(this.main, settings.drawLimitMs, () => this.loading.markBusy());
    this.main.animation.start();

    Object.assign(window, { terralabAttach: (realm: Realm) => this.#attach(realm) });
    const scale = Math.min(innerWidth / scene.widthPx, innerHeight / scene.heightPx, 1);
    // Each load gets empty storage and cookies of its own, and cannot reach those of the device's owner.
    // Under a link it needs the link's cookie, and the meter empties the storage instead.
    if (window === top) this.frame.setAttribute('credentialless', '');
    Object.assign(this.frame, { width: scene.widthPx, height: scene.heightPx, src: settings.address });
    this.frame.style.transform = `scale(${scale})`;
    document.body.append(this.frame);
  }

  /** In every thread, since the page began. */
  get drawCalls(): number {
    return this.main.activity.drawCalls + this.workers.drawCalls;
  }

  /** It is ready, and has either drawn or offered `drawFrame`. */
  get started(): boolean {
    const { activity } = this.main;
    this.#drew ||=
      this.workers.drawCalls > 0 || (activity.drawCalls > 0 && activity.contextsThatDrew().length > 0);
    return !this.waiting && (this.#drew || this.hooks.drawFrame !== undefined);
  }

  /** The least time between two turns of each of its loops. */
  pace(dueAfterMs: number): void {
    this.main.animation.dueAfterMs = dueAfterMs;
    this.workers.children.send({ type: 'pace', dueAfterMs });
  }

  setHeld(isHeld: boolean): void {
    this.main.setHeld(isHeld);
    this.workers.children.send({ type: 'hold', isHeld });
  }

  /** Asks the main thread, and then each worker. */
  async ask<Name extends keyof Calls>(name: Name): Promise<Awaited<ReturnType<Calls[Name]>>[]> {
    const answers = await Promise.all([this.main[name](), this.workers.ask(name)]);
    return [answers[0], ...answers[1]] as Awaited<ReturnType<Calls[Name]>>[];
  }

  /** Collects the last errors, and throws unless the frames since the mark were really drawn. */
  async adapter(isTimed: boolean): Promise<Adapter> {
    const status = await this.ask('status');
    const [lost] = status.flatMap(({ lost }) => lost);
    if (lost) throw new Error(lost);
    const [skipped] = status.flatMap(({ skipped }) => skipped);
    if (skipped && isTimed) throw this.failure(skipped);
    const adapters = status.flatMap(({ adapters }) => adapters);
    if (adapters.length === 0) throw this.failure("The page's frames drew nothing to a canvas.", UNSUPPORTED);
    return adapters.find(({ software }) => software) ?? adapters[0];
  }

  /** An error that gives the page's own errors as the cause, or `advice` if it has had none. */
  failure(what: string, advice = ''): Error {
    const errors = this.errors.describe();
    return errors ? this.pageError(`${what} ${errors}`) : new Error(`${what} ${advice}`.trim());
  }

  /** Marks the page as broken, unless its context was lost or the device refused it a GPU. */
  pageError(message: string): Error {
    const wasLost = this.main.activity.contextsThatDrew().some((context) => context.lost());
    const hasNoGpu = this.#gpu.refused && !this.#gpu.granted;
    return new (wasLost || hasNoGpu ? Error : BrokenPageError)(message);
  }

  /** For an exception from one of the page's hooks. */
  hookError(what: string, thrown: unknown): Error {
    const message = scrub(describeThrown(thrown), location.origin);
    return this.pageError([`${what}: ${message}`, this.errors.describe()].filter(Boolean).join('. '));
  }

  #attach(realm: Realm): void {
    const listen = this.#listeners.get(realm.Window) ?? this.#wrap(realm);
    this.#listeners.set(realm.Window, listen);
    listen();
  }

  /** Returns a function that adds the event listeners, which each new document needs again. */
  #wrap(realm: Realm): () => void {
    // With a frame of the scene's size, this gives a canvas that fills it the same pixels on every device.
    Object.defineProperty(realm, 'devicePixelRatio', { value: 1, configurable: true, writable: true });
    const parts = [this.main, this.workers.children, this.loading];
    for (const part of parts) part.attach(realm);
    this.onRealm?.(realm);
    const { frames, widthPx, heightPx } = this.#scene;
    realm.terralabPage = {
      scene: { frames, framesPerSecond: SCRIPT_HZ, widthPx, heightPx },
      register: (hooks): void => {
        [this.hooks, this.waiting] = [hooks, true];
        Promise.resolve(hooks.ready).then(
          () => (this.waiting = false),
          (error: unknown) => (this.readyError = this.hookError("The page's ready was rejected", error)),
        );
      },
    };

    const findFrames = watchFrames(realm, (inner) => this.#attach(inner));
    const detach = (): void => parts.forEach((part) => part.detach(realm));
    return () => {
      this.main.listen(realm);
      realm.addEventListener('pagehide', detach);
      findFrames();
    };
  }
}
