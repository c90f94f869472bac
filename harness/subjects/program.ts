/** What is launched on a device to measure one cell: a page or an app. */
import type { Trial } from '../../results/record/format.ts';
import type { Job, JobKind, Jobs } from '../../runtime/measure/protocol.ts';
import { EnvironmentError } from '../../system/errors.ts';
import type { Device } from '../devices/device.ts';
import type { Probe } from '../probes/probe.ts';
import type { ProbeSession } from '../probes/session.ts';
import type { PageServer } from './server.ts';

/** The page could not do its job. */
export class PageError extends EnvironmentError {}

/** The page did not load at all, which points at the device rather than the job. */
export class LoadError extends PageError {}

/** The page says that this device can never do the job. */
export class UnsupportedError extends PageError {}

/** The page says that its own code is at fault, and not the device. */
export class BrokenPageError extends PageError {}

export interface Timeouts {
  /** How long a loaded page may take to announce itself. */
  startMs: number;
  /** Long, so that polling costs the timed frames next to nothing. */
  pollMs: number;
  /** Without progress. It is under the four minutes that Appium allows a script. */
  stallMs: number;
}

export function timeoutsFor(stallMs = 180_000): Timeouts {
  return { startMs: 30_000, pollMs: Math.min(10_000, stallMs / 4), stallMs };
}

export interface LaunchOptions {
  device: Device;
  server: PageServer;
  timeouts: Timeouts;
  signal: AbortSignal;
}

export interface Program<Launched extends Instance = Instance> {
  launch(options: LaunchOptions): Promise<Launched>;
}

export interface TrialHooks {
  /** For a job with `hold`: the trial has loaded, and idles until this resolves. */
  whileHeld?(): Promise<void>;
  /** Started and stopped with the timed frames. An older page starts them before its warm-up, and never stops them. */
  probes?: Pick<ProbeSession, 'start' | 'stop'>;
}

export type AppFindings = Partial<Pick<Trial, 'appFigures' | 'capHz' | 'marks' | 'gpuMsByPass'>>;

/** One fresh launch, which can run one job. */
export interface Instance {
  /** In place of the device's, which watch its browser. */
  readonly probes?: readonly Probe[];
  /** What more is known of a trial, once the probes have been read. */
  finish?(): Promise<AppFindings>;
  canHold(): Promise<boolean>;
  run<Kind extends JobKind>(job: Job<Kind>, hooks?: TrialHooks): Promise<Jobs[Kind]['result']>;
  /** The clock that a trial's `startedAtMs` is on. */
  clockMs(): Promise<number>;
  close(): Promise<void>;
}
