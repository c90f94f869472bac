import type { DeviceInfo, Run, Telemetry } from '../../results/record/format.ts';
import type { Document } from '../../results/reports/document.ts';
import type { DeviceNotes, Probe, RunScript } from '../probes/probe.ts';
import { EnvironmentError } from '../../system/errors.ts';
import type { DevicePage } from './messages.ts';

/** The device cannot be reached: a pulled cable, say. It is no fault of the page or of the config. */
export class DeviceGoneError extends EnvironmentError {}

/** Another process has claimed the device. */
export class DeviceBusyError extends EnvironmentError {}

const UPDATED = 'The device was updated from';

/** The browser or the system was updated since the device was connected. It ends the run, and is never retried. */
export class DeviceUpdatedError extends EnvironmentError {
  constructor(from: string, to: string, advice = '') {
    const effect = 'Trials on the two must not mix, so the run ends here and cannot be resumed.';
    super(`${UPDATED} ${from} to ${to} during the run. ${effect} ${advice}`.trim());
  }

  static ended({ incidents = [] }: Run): boolean {
    return incidents.some(({ reason }) => reason.startsWith(UPDATED));
  }
}

/** What a subject may need and a device may have. */
export type Capability = 'browser' | 'shell';

/** What a suite is estimated to take on a device. */
export interface Footprint {
  storageMb: number;
  /** The GPU memory of `largestConfig`, which on a phone comes out of RAM. */
  memoryMb: number;
  largestConfig: string;
}

/** How a phone is set up for measuring. Null or false leaves a setting as the owner has it. */
export interface PhoneProtocol {
  /** From 1 to 255, with auto-brightness off. */
  brightness: number | null;
  keepScreenOn: boolean;
  doNotDisturb: boolean;
  /** The panel is held at its nearest rate. */
  refreshHz: number | null;
  orientation: 'portrait' | 'landscape' | null;
  /** Android's fixed-performance mode: steady clocks, below their peak. */
  fixedPerformance: boolean;
}

export const DEFAULT_PROTOCOL: PhoneProtocol = {
  brightness: 1,
  keepScreenOn: true,
  doNotDisturb: true,
  refreshHz: 60,
  orientation: 'landscape',
  fixedPerformance: false,
};

/** By the key of `PhoneProtocol`, for each setting that was asked for. `refused` is null where it took effect. */
export type AppliedProtocol = Record<string, { value: string; refused: string | null }>;

/** What it takes to measure a native app on a phone. */
export interface AppHost {
  /** Waits for the phone if it has gone, and wakes it. */
  ready(): Promise<void>;
  read: RunScript;
  /** Runs adb against the phone, and gives all that it printed. */
  adb(words: string[], timeoutMs?: number): Promise<string>;
  /** Call it before a change. The script runs as the device closes, or at the next contact after a kill. */
  undoWith(what: string, script: string): Promise<void>;
}

/** A connected device, whose browser can reach the harness's page server. */
export interface Device {
  readonly info: DeviceInfo;
  /** What a reader of the results should know, such as a fall-back to chromedriver. It can grow during a run. */
  readonly warnings: readonly string[];
  readonly notes: DeviceNotes;
  /** How many pages may be open at once while none is being timed. One by default. */
  readonly untimedPages?: number;
  /**
   * `path` is on the page server, whose origin as the device sees it stays the same throughout. It first starts
   * again whatever has been closed or has died, and calls `reconnect` if the device has gone.
   */
  open(path: string): Promise<DevicePage>;
  /** Lets a phone cool. A desktop's browser stays, since its caches would go with it. Never throws. */
  closeBrowser(): Promise<void>;
  /**
   * Returns at once if the device answers. Otherwise waits for it, for a minute by default, and applies the protocol
   * again, or rejects with `DeviceGoneError`.
   */
  reconnect(timeoutMs?: number): Promise<void>;
  /** Holds until `close`. A refusal is not an error, and a second call costs little. A desktop applies nothing. */
  applyProtocol(protocol: PhoneProtocol): Promise<AppliedProtocol>;
  /** Temperatures, clocks, charge and the like. It never throws, needs no browser and is light enough for timed frames. */
  sample(): Promise<Telemetry>;
  /** Where heat cannot be read: times a short fixed workload. It needs the device to itself. */
  gauge?(): Promise<Telemetry>;
  /** What a trial starts and stops, besides calling `sample` periodically. */
  readonly probes: readonly Probe[];
  /** Only on a phone. Rejects if the suite cannot fit, and adds a warning if RAM is tight. */
  requireRoom?(footprint: Footprint): Promise<void>;
  /** The browser started without our flags, so it rounds GPU timers and the heap's size. */
  ignoresFlags?(): boolean;
  /** Only on a phone: its shell, for the library's probes. */
  runScript?: RunScript;
  /** Only on a phone that adb reaches. */
  readonly apps?: AppHost;
  /** Only on a phone with hub commands. Resolves once the phone reports the change; `close` turns the power on. */
  setPower?(state: 'on' | 'off'): Promise<void>;
  /** Where the device's owner is watching it. */
  showProgress?(progress: NonNullable<Run['progress']>): void;
  showReport?(report: Document): Promise<void>;
  /** Puts back what was changed and ends every process it started. Safe to call twice, and while a call is pending. */
  close(): Promise<void>;
}

export interface DeviceOptions {
  /** The page server's port on this machine's loopback. */
  serverPort: number;
  /** For downloads and generated files that outlive a run. */
  cacheDir: string;
  /** Aborts a connection that is still being set up, and a wait for the device to come back. */
  signal: AbortSignal;
  log(message: string): void;
  /** With `shell`, a phone needs no browser and starts none. */
  needs?: Capability;
}
