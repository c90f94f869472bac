/**
 * How the harness drives a page. It loads the page, checks `window.terralab.version`, calls `start` once,
 * then calls `next` until the job ends. Everything that crosses is JSON, and no call outlasts its timeout,
 * because Appium gives up on a script after four minutes.
 */
import type { Adapter } from '../gpu/adapter.ts';
import type { Scene } from '../world/scene.ts';

export type { Adapter } from '../gpu/adapter.ts';
export * from '../world/scene.ts';

export const PROTOCOL_VERSION = 1;

/** Raise it with any change to how frames are timed that can move a figure. Series are not compared across it. */
export const TIMING_METHOD = 2;

export const MODES = ['paced', 'saturated'] as const;
export type Mode = (typeof MODES)[number];

export type SwitchValues = Record<string, string | string[]>;

export interface FenceCheck {
  /** The time of 2N saturated frames over that of N. Near 1 if the GPU drops frames that are never read. */
  doublingRatio: number;
  passed: boolean;
  /** What a frame of the check's fixed load costs at best. Older builds do not give it. */
  frameMs?: number;
}

/** One of the operations that terrain depends on, and that some drivers get wrong. */
export interface DriverCheck {
  name: string;
  /** What was drawn wrongly, or null. */
  fault: string | null;
}

export type ApiSupport =
  { adapter: Adapter; fence: FenceCheck; checks: DriverCheck[] } | { adapter: null; reason: string };

export interface SelfTestResult {
  apis: Record<string, ApiSupport>;
  userAgent: string;
  crossOriginIsolated: boolean;
}

/** Something that went wrong in a user's page. One entry stands for all its repeats. */
export interface ErrorReport {
  kind: 'uncaught' | 'shader' | 'gpu';
  message: string;
}

export interface TrialResult {
  /** The page's `TIMING_METHOD`. Older builds, which used method 1, do not give it. */
  method?: number;
  adapter: Adapter;
  /** Paced: the interval that followed each frame. Saturated: each frame's share of its batch's time. */
  frameMs: number[];
  /** Main-thread time spent on each frame. */
  cpuMs: number[];
  /** Work that differs from frame to frame, such as `pagesRendered`; `gpuUs.PASS` too for a pass timed in every frame. */
  countsByFrame: Record<string, number[]>;
  /** Mean GPU time per frame by pass in a second play, or null without a timer. Passes overlap, so never sum them. */
  gpuMsByPass: Record<string, number> | null;
  /** The display's rate, measured while idle. Null in saturated mode, which draws offscreen. */
  refreshHz: number | null;
  /** The rate that a paced trial held itself to: the whole fraction of `refreshHz` nearest the target. */
  pacedHz: number | null;
  /** The display's rate, measured again after the timed frames. */
  refreshHzAfter: number | null;
  /** When the first timed frame began, as the page's `performance.now()`. Frames follow it with no gaps but `waitsMs`. */
  startedAtMs: number;
  /** Each time that a long route's tiles came late. These stand between frames, and are in no frame's time. */
  waitsMs?: number[];
  /** The page was hidden at some time since the warm-up began. */
  lostForeground: boolean;
  /** After the timed frames; null where the browser does not tell. */
  jsHeapBytes: number | null;
  /** Of a user's page. Any error fails a job of the built-in runtime. */
  errors?: ErrorReport[];
}

/** Exact, and per frame unless the name says otherwise. Features add their own. */
export interface Counters extends Record<string, number> {
  drawCalls: number;
  triangles: number;
  fetchesPerPixel: number;
  gpuBytes: number;
}

export interface Correctness {
  passed: boolean;
  samples: number;
  wrongSamples: number;
  /** In 8-bit steps. */
  meanError: number;
  /** Where no pixel was sampled: what `quality.psnrDb` had to reach instead. */
  leastPsnrDb?: number;
}

/** Both are null when no terrain is in view. */
export interface Quality {
  psnrDb: number | null;
  ssim: number | null;
}

export interface ShotResult {
  adapter: Adapter;
  counters: Counters;
  /** Base64. */
  png: string;
}

export interface ReferencePicture {
  png: string;
  maskPng: string;
}

export interface ReplayResult extends ShotResult {
  correctness: Correctness | null;
  quality: Quality;
  /** The config of the `reference` job that it is scored against. Older builds have no such job. */
  look?: SwitchValues;
  /** Base64: each of `scoredFrames`, with null for the one that `png` is. */
  framePngs?: (string | null)[];
  /** Base64: its own reference picture, which `quality` is against, and one that is white where terrain is. Older builds return neither. */
  reference?: ReferencePicture;
  /** Of a user's page. Any error fails a job of the built-in runtime. */
  errors?: ErrorReport[];
  /** Small pictures of the frames around `png`, where a user's page runs its own loop. */
  nearbyPngs?: string[];
}

export interface Jobs {
  /** What the device can run. */
  'self-test': { request: object; result: SelfTestResult };
  /** The timed run of a scene. With `hold`, the page idles between loading and the warm-up. Older builds ignore it. */
  trial: {
    request: { config: SwitchValues; scene: Scene; mode: Mode; targetHz: number; hold?: boolean };
    result: TrialResult;
  };
  /** Plays the scene untimed up to `frame`. The counters are that frame's. */
  shot: { request: { config: SwitchValues; scene: Scene; frame: number }; result: ShotResult };
  /**
   * Plays the whole scene untimed. Counters are means over it, and the picture is its middle frame. `load` seeds the
   * random numbers of a user's page, and is 0 by default. A `quick` one neither checks its picture nor draws its own reference.
   */
  replay: {
    request: { config: SwitchValues; scene: Scene; load?: number; quick?: boolean };
    result: ReplayResult;
  };
  /** The best picture of a replay's `look` in each frame that is scored, and a mask that is white where terrain is. */
  reference: { request: { config: SwitchValues; scene: Scene }; result: ReferencePicture[] };
  /** The text of every shader that the config can draw with, by file name. Older builds lack this job. */
  shaders: { request: { config: SwitchValues; worldId: string }; result: Record<string, string> };
}

export type JobKind = keyof Jobs;
export type Job<Kind extends JobKind = JobKind> = { [K in Kind]: { kind: K } & Jobs[K]['request'] }[Kind];

export type PageEvent<Kind extends JobKind = JobKind> =
  /** Nothing happened within the timeout. `progress` rises for as long as the job is alive. */
  | { type: 'waiting'; progress: number }
  /** Loading and compiling are over. The page idles, and `progress` stands still, until `release` is called. */
  | { type: 'held' }
  /** The timed frames begin. Older builds send it before the warm-up. */
  | { type: 'measuring' }
  /** The last timed frame is done. Older builds do not send it. */
  | { type: 'measured' }
  | { type: 'done'; result: Jobs[Kind]['result'] }
  /** `unsupported` means that this device can never run the job, and `broken` that the page is at fault. */
  | { type: 'failed'; reason: string; unsupported: boolean; broken?: boolean };

export interface PageApi {
  version: number;
  start(job: Job): void;
  next(timeoutMs: number): Promise<PageEvent>;
  /** Lets a held trial go on. Call it only after a `held` event, since older builds lack it. */
  release(): void;
}
