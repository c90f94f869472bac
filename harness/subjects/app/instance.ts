import { capOf, COMMON_CAPS_HZ, fractionsOf } from '../../../results/measures/cap.ts';
import { mean } from '../../../results/statistics/describe.ts';
import { isSoftware, type Adapter } from '../../../runtime/gpu/adapter.ts';
import type { Job, JobKind, Jobs, TrialResult } from '../../../runtime/measure/protocol.ts';
import { SCRIPT_HZ } from '../../../runtime/world/scene.ts';
import type { OwnApp } from '../../../scenarios/app.ts';
import { DeviceGoneError, type AppHost, type Device } from '../../devices/device.ts';
import { runTogether } from '../../probes/batch.ts';
import { foreground } from '../../probes/foreground.ts';
import { gpuMemoryOf } from '../../probes/gpu-memory.ts';
import { memoryOf } from '../../probes/memory.ts';
import { memoryProbe } from '../../probes/periodic.ts';
import type { Probe } from '../../probes/probe.ts';
import { readSources } from '../../probes/readings.ts';
import { refreshRateOf } from '../../probes/refresh-rate.ts';
import {
  BrokenPageError,
  PageError,
  type AppFindings,
  type Instance,
  type LaunchOptions,
  type TrialHooks,
} from '../program.ts';
import type { Replayed } from '../subject.ts';
import { type Ask, Compositor } from './compositor.ts';
import { listResults, pullResults, screenshot } from './files.ts';
import { type AppPackage, install } from './install.ts';
import { GAME_LOOP } from './intent.ts';
import { play } from './play.ts';
import { AppProcess } from './process.ts';

const ASK_LIMIT_MS = 15_000;
/** An installation empties the shader cache, so this much of the scenario is played before one that counts. */
const REHEARSAL_MS = 10_000;
/** A trial with less of its window seen is tried again. */
const LEAST_SEEN = 0.5;

/** One job of an app on a phone. It idles before it starts the app, since an app cannot be told to. */
export class AppInstance implements Instance {
  readonly probes: Probe[];
  readonly #app: AppPackage;
  readonly #words: string[];
  readonly #settings: OwnApp;
  readonly #device: Device;
  readonly #host: AppHost;
  readonly #signal: AbortSignal;
  #process?: AppProcess;
  #compositor?: Compositor;
  #isShowing = true;
  #resultsBefore: string[] = [];
  #findings: AppFindings = {};

  constructor(app: AppPackage, words: string[], settings: OwnApp, { device, signal }: LaunchOptions) {
    this.#app = app;
    this.#words = words;
    this.#settings = settings;
    this.#device = device;
    this.#host = device.apps as AppHost;
    this.#signal = signal;
    const front = foreground(this.#host.read, app.name);
    const memory = [...memoryOf(app.name), ...gpuMemoryOf(app.name)];
    this.probes = [
      { readAfter: async () => (this.#isShowing && (await front.readAfter?.())) || {} },
      memoryProbe(() => readSources(this.#host.read, memory, ASK_LIMIT_MS)),
    ];
  }

  readonly #ask: Ask = async (scripts) => {
    const answers = await runTogether(this.#host.read, scripts, ASK_LIMIT_MS);
    this.#signal.throwIfAborted();
    return answers.map((answer) => {
      if ('failure' in answer) throw new DeviceGoneError(`The phone did not answer: ${answer.failure}`);
      return answer.output;
    });
  };

  async canHold(): Promise<boolean> {
    return true;
  }

  async clockMs(): Promise<number> {
    return performance.now();
  }

  async run<Kind extends JobKind>(given: Job<Kind>, hooks: TrialHooks = {}): Promise<Jobs[Kind]['result']> {
    const job = given as Job<'self-test'> | Job<'replay'> | Job<'trial'>;
    await this.#host.ready();
    if (job.kind === 'self-test') return { apis: {}, userAgent: '', crossOriginIsolated: false } as never;
    const isFresh = await install(this.#host, this.#app, this.#settings.reinstall);
    const lengthMs = (1000 * job.scene.frames) / SCRIPT_HZ;
    if (job.kind === 'replay') return (await this.#replay()) as never;
    if (isFresh) await this.#rehearse(Math.min(lengthMs, REHEARSAL_MS));
    if (job.hold) await hooks.whileHeld?.();
    return (await this.#trial(lengthMs, hooks)) as never;
  }

  async #play(lengthMs: number, settings: OwnApp, onOpen?: () => void): ReturnType<typeof play> {
    const { name } = this.#app;
    if (settings.clearData) await this.#ask([`pm clear ${name}`]);
    const process = (this.#process = new AppProcess(this.#host, this.#ask, name));
    const compositor = (this.#compositor = new Compositor(this.#host, this.#ask, name));
    await process.start(this.#words, settings.activity);
    const mayFinish = this.#words[1] === GAME_LOOP;
    return play({ process, compositor, settings, lengthMs, mayFinish, signal: this.#signal }, onOpen);
  }

  async #rehearse(lengthMs: number): Promise<void> {
    const { marks } = this.#settings;
    await this.#play(lengthMs, { ...this.#settings, marks: marks && { from: marks.from } });
    if (lengthMs > 0) await this.close();
  }

  get #adapter(): Adapter {
    const { driver, soc } = this.#device.info;
    const name = driver ?? soc ?? 'unknown';
    return { name, software: isSoftware(name), blockFormat: 'unknown', timer: false };
  }

  /** The picture is the screen as the window opens. Two more show how much of it moves. */
  async #replay(): Promise<Omit<Replayed, 'picture'> & { adapter: Adapter }> {
    await this.#rehearse(0);
    const [png, ...nearbyPngs] = [
      await screenshot(this.#host),
      await screenshot(this.#host),
      await screenshot(this.#host),
    ];
    await this.#process?.isRunning(this.#signal);
    const quality = { psnrDb: null, ssim: null };
    return { adapter: this.#adapter, counters: {}, correctness: null, quality, png, nearbyPngs };
  }

  async #trial(lengthMs: number, { probes }: TrialHooks): Promise<TrialResult> {
    const { results } = this.#settings;
    await this.#host.ready();
    if (results) this.#resultsBefore = await listResults(this.#ask, results);
    let phoneAheadMs = NaN;
    const { fromMs, toMs, isShowing } = await this.#play(lengthMs, this.#settings, () => {
      phoneAheadMs = Number(this.#compositor?.nowMs) - performance.now();
      probes?.start();
    });
    await probes?.stop();
    this.#isShowing = isShowing;

    const compositor = this.#compositor as Compositor;
    const { frameMs, missingMs } = compositor.between(fromMs, toMs);
    const gap = `${missingMs} of the window's ${Math.round(toMs - fromMs)} ms fell between two reads of SurfaceFlinger, and are in no frame's time`;
    if (missingMs > (1 - LEAST_SEEN) * (toMs - fromMs))
      throw new PageError(`${gap}. Use a cable, or a less busy host.`);
    const { displayHz } = await readSources(this.#host.read, refreshRateOf(this.#app.name), ASK_LIMIT_MS);
    const refreshHz = Math.round(1e10 / compositor.periodNs) / 10 || displayHz.value;
    // The system can hold a game below the display's rate.
    const pacedHz = refreshHz && Math.min(refreshHz, displayHz.value ?? Infinity);
    const startUpMs = this.#process?.startUpMs;
    this.#findings = {
      appFigures: startUpMs ? { 'appMs.startUp': startUpMs } : {},
      capHz: capOf(frameMs, refreshHz ? [Number(pacedHz), ...fractionsOf(refreshHz)] : COMMON_CAPS_HZ),
      marks: [
        ...(missingMs > 0 ? [{ kind: 'missing-frames', detail: gap } as const] : []),
        ...(compositor.usesTimeStats
          ? [
              {
                kind: 'mean-only',
                detail: 'SurfaceFlinger listed no frames, so --timestats counted them',
              } as const,
            ]
          : []),
      ],
    };
    return {
      ...{ adapter: this.#adapter, frameMs, cpuMs: [], countsByFrame: {}, gpuMsByPass: null },
      ...{ refreshHz, pacedHz, refreshHzAfter: null, lostForeground: false, jsHeapBytes: null },
      startedAtMs: fromMs - phoneAheadMs,
    };
  }

  /** The engine's frames are not SurfaceFlinger's, so only its means are taken. */
  async finish(): Promise<AppFindings> {
    const { results: pattern, drawLimitS } = this.#settings;
    const [findings, signal] = [this.#findings, this.#signal];
    const wanted = { before: this.#resultsBefore, limitMs: 1000 * drawLimitS, signal };
    const pulling =
      pattern === undefined ? undefined : pullResults(this.#host, this.#ask, { pattern, ...wanted });
    // A crash explains a missing file better than the file does.
    const engine = await Promise.resolve(pulling).finally(() => this.#process?.isRunning(signal));
    if (!engine) return findings;
    if (engine.failure) throw new BrokenPageError(engine.failure);
    const engineMs = engine.frameMs.length > 0 && { 'appMs.frame': mean(engine.frameMs) };
    return {
      ...findings,
      gpuMsByPass: engine.gpuMsByPass,
      appFigures: { ...engine.appFigures, ...engineMs, ...findings.appFigures },
      marks: [...(findings.marks ?? []), ...(engine.marks ?? []).filter(({ kind }) => kind === 'cut-short')],
    };
  }

  async close(): Promise<void> {
    await this.#compositor?.close();
    if (this.#process) await this.#ask([`am force-stop ${this.#app.name}`]);
  }
}
